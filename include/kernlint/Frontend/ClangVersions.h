// What differs between the versions of Clang that kernlint builds with. Nothing else asks for one.
#pragma once

#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class CompilerInstance;
class DiagnosticConsumer;
class Expr;
class FunctionDecl;
} // namespace clang
namespace llvm {
class Module;
namespace vfs {
class FileSystem;
} // namespace vfs
} // namespace llvm

namespace kernlint {

/// Takes the options from `Words`, and makes the diagnostics and the file and source managers.
/// `Messages` is called twice, since options change how diagnostics work, and its results are
/// owned.
void configure(clang::CompilerInstance &Clang, const std::vector<std::string> &Words,
               const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
               const std::function<clang::DiagnosticConsumer *()> &Messages);

bool isKernel(const clang::FunctionDecl &Function);

/// An argument of reqd_work_group_size or work_group_size_hint, in either form.
inline int64_t sizeArgument(unsigned Size, const clang::ASTContext &) { return Size; }
int64_t sizeArgument(const clang::Expr *Size, const clang::ASTContext &Tree);

/// Keeps a vector of three from being accessed as one of four, and places all of a macro's code,
/// its arguments too, where the macro is used.
void emitAsWritten(clang::CompilerInstance &Clang);

/// From Clang 21, a kernel only calls a function that has its body. This makes them one again.
void mergeKernelsWithBodies(llvm::Module &Code);

/// Optimises and compiles `Code` for the diagnostics that this gives, and drops the assembly.
void runBackend(clang::CompilerInstance &Clang, llvm::Module &Code);

/// Each version's optimiser gives other estimates, so this ends a model's name. LLVM 19 has none.
std::string optimiserSuffix();

} // namespace kernlint
