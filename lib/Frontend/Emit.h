#pragma once

#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang
namespace llvm {
class DISubprogram;
class Function;
class LLVMContext;
class Module;
} // namespace llvm

namespace kernlint {

struct ParsedFile;

/// Arrays, and values that were assigned to a variable, carry the address of its declaration.
inline constexpr const char *DeclarationMetadata = "clang.decl.ptr";
/// Likewise, for the variable that an instruction's undefined operand was read from.
inline constexpr const char *UnsetMetadata = "kernlint.unset";

struct EmittedCode {
  std::unique_ptr<llvm::Module> Module;
  std::vector<std::pair<const clang::FunctionDecl *, llvm::Function *>> Kernels;
  llvm::DenseMap<const llvm::DISubprogram *, const clang::FunctionDecl *> Functions;
};

/// Unoptimised IR for the kernels and what they reach. `Module` is null if there are no kernels,
/// or if that adds to the file's errors.
EmittedCode emitKernels(ParsedFile &Parsed, llvm::LLVMContext &Context);

} // namespace kernlint
