#pragma once

#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"

namespace kernlint {

/// The functions and variables that the kernels name, directly or not, as canonical declarations.
/// `Visit` sees each of their statements before its parts.
llvm::DenseSet<const clang::Decl *>
reachedFrom(llvm::ArrayRef<const clang::FunctionDecl *> Kernels,
            llvm::function_ref<void(const clang::Stmt &)> Visit = {});

/// Those that have a body.
std::vector<const clang::FunctionDecl *> kernelsAmong(llvm::ArrayRef<clang::Decl *> Declarations);

} // namespace kernlint
