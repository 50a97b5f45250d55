// Work that Clang does in vain for a linter, and has no switch for. The linker sends its calls here
// (see lib/CMakeLists.txt). It cannot in a shared Clang, which gives the same results more slowly.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class IdentifierInfo;
class NamedDecl;
class Preprocessor;
} // namespace clang

namespace kernlint {

/// Clang declares all the overloads of a built-in again at each use of its name, and some have
/// hundreds. While this exists, it does so once between one directive and the next.
class SharedBuiltins {
public:
  using Overloads =
      llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<clang::NamedDecl *, 0>>;

  explicit SharedBuiltins(clang::Preprocessor &Lexer);
  SharedBuiltins(const SharedBuiltins &) = delete;
  ~SharedBuiltins();

private:
  Overloads *Outer;
};

} // namespace kernlint
