// What a kernel takes and needs, read from its AST.
#pragma once

#include "kernlint/Frontend/Lookups.h"
#include "kernlint/Instrument/Instrument.h"
#include "kernlint/Language/Builtins.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"

namespace kernlint {

struct Survey {
  explicit Survey(const clang::FunctionDecl &Kernel);

  /// Definitions, the kernel's first.
  llvm::SmallSetVector<const clang::FunctionDecl *, 8> Functions;
  /// Pointer variables that are assigned to, and so may point anywhere.
  llvm::DenseSet<const clang::Decl *> Reassigned;
  /// Something private has its address taken and no name, so private accesses cannot be checked.
  bool HasNamelessObject = false;
  /// The largest value that a collective passes.
  uint64_t SharedBytes = 0;
  std::vector<ParameterType> Parameters;
  std::vector<Need> Needs;
};

/// Empty for the generic address space.
std::optional<Space> spaceOf(clang::QualType Type);

/// A scalar is its own only component.
clang::QualType componentOf(clang::QualType Type);
unsigned componentCount(clang::QualType Type);
/// The "4" of half4.
std::string widthOf(clang::QualType Type);

/// Whether it is a half, or a vector of them.
bool holdsHalves(clang::QualType Type);

/// The statement with which a stand-in for a collective sets its result; see StandIns.cl. It is
/// empty for one that only the work-item's own value can stand in for, and absent if not even that.
std::optional<std::string> exchangeFor(const clang::CallExpr &Call, const Builtin &Called);

/// For a dot product of packed bytes: the body of a macro over `a`, `b` and any sum.
std::optional<std::string> packedDotProduct(llvm::StringRef Name);

} // namespace kernlint
