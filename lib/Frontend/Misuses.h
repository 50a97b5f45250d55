#pragma once

#include "kernlint/Core/Misuses.h"

#include <map>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace kernlint {

struct ParsedFile;

/// Finds what only the syntax tree shows, since the IR has lost the commas and the variables.
class MisuseFinder {
public:
  explicit MisuseFinder(const ParsedFile &Parsed) : Parsed(Parsed) {}

  /// In the kernel, and in the functions that it calls.
  WrittenMisuses in(const clang::FunctionDecl &Kernel);

private:
  struct Body {
    WrittenMisuses Found;
    std::vector<const clang::FunctionDecl *> Helpers;
  };
  Body read(const clang::FunctionDecl &Function) const;

  const ParsedFile &Parsed;
  std::map<const clang::FunctionDecl *, Body> Known;
};

} // namespace kernlint
