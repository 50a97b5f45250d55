#pragma once

#include "kernlint/Core/Facts.h"

#include "llvm/ADT/DenseMap.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace kernlint {

class Locator;

/// Finds optional features and vendors' own in the source, where the IR could not tell a double
/// that was asked for from a literal that a compiler without doubles reads as a float.
class FeatureFinder {
public:
  explicit FeatureFinder(const Locator &Places) : Places(Places) {}

  /// In the function, and in those that it calls.
  std::vector<FeatureUse> usedBy(const clang::FunctionDecl &Function);

private:
  const Locator &Places;
  /// The language is the whole file's, so it is placed here for every kernel.
  const clang::FunctionDecl *FirstKernel = nullptr;
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<FeatureUse>> Known;
};

} // namespace kernlint
