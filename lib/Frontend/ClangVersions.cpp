#include "kernlint/Frontend/ClangVersions.h"

#include "kernlint/Core/Error.h"

#include "clang/AST/Attr.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace kernlint {

void configure(clang::CompilerInstance &Clang, const std::vector<std::string> &Words,
               const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
               const std::function<clang::DiagnosticConsumer *()> &Messages) {
  const auto CreateDiagnostics = [&] {
#if LLVM_VERSION_MAJOR == 20 || LLVM_VERSION_MAJOR == 21
    Clang.createDiagnostics(*Files, Messages());
#else
    Clang.createDiagnostics(Messages());
#endif
  };
#if LLVM_VERSION_MAJOR >= 22
  Clang.setVirtualFileSystem(Files);
#endif
  CreateDiagnostics();
  clang::CompilerInvocation::CreateFromArgs(
      Clang.getInvocation(), llvm::map_to_vector(Words, [](auto &Word) { return Word.c_str(); }),
      Clang.getDiagnostics());
  CreateDiagnostics();
#if LLVM_VERSION_MAJOR >= 22
  Clang.createFileManager();
  Clang.createSourceManager();
#else
  Clang.createSourceManager(*Clang.createFileManager(Files));
#endif
}

bool isKernel(const clang::FunctionDecl &Function) {
#if LLVM_VERSION_MAJOR >= 21
  return Function.hasAttr<clang::DeviceKernelAttr>();
#else
  return Function.hasAttr<clang::OpenCLKernelAttr>();
#endif
}

int64_t sizeArgument(const clang::Expr *Size, const clang::ASTContext &Tree) {
  return Size->EvaluateKnownConstInt(Tree).getExtValue();
}

void emitAsWritten(clang::CompilerInstance &Clang) {
#if LLVM_VERSION_MAJOR >= 20
  Clang.getLangOpts().PreserveVec3Type = true;
#else
  Clang.getCodeGenOpts().PreserveVec3Type = true;
#endif
#if LLVM_VERSION_MAJOR >= 22
  Clang.getCodeGenOpts().DebugInfoMacroExpansionLoc = true;
#endif
}

void mergeKernelsWithBodies(llvm::Module &Code) {
  constexpr llvm::StringLiteral Prefix = "__clang_ocl_kern_imp_";
  std::vector<std::pair<llvm::Function *, llvm::Function *>> Pairs;
  for (llvm::Function &Body : Code) {
    if (!Body.getName().contains(Prefix))
      continue;
    // A kernel that is called, and defined elsewhere.
    if (Body.isDeclaration() && Body.getName().starts_with(Prefix))
      Body.setName(Body.getName().drop_front(Prefix.size()).str());
    for (llvm::User *Each : Body.users())
      if (auto *Call = llvm::dyn_cast<llvm::CallBase>(Each);
          Call && Call->getFunction()->getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
        Pairs.emplace_back(Call->getFunction(), &Body);
  }
  for (const auto &[Kernel, Body] : Pairs) {
    KERNLINT_ASSERT(Kernel->getFunctionType() == Body->getFunctionType());
    Body->setAttributes(Kernel->getAttributes());
    Body->takeName(Kernel);
    Kernel->replaceAllUsesWith(Body);
    Kernel->eraseFromParent();
  }
}

void runBackend(clang::CompilerInstance &Clang, llvm::Module &Code) {
  auto Nowhere = std::make_unique<llvm::raw_null_ostream>();
#if LLVM_VERSION_MAJOR >= 20
  clang::emitBackendOutput(Clang, Clang.getCodeGenOpts(), Code.getDataLayoutStr(), &Code,
                           clang::Backend_EmitAssembly, &Clang.getVirtualFileSystem(),
                           std::move(Nowhere));
#else
  clang::EmitBackendOutput(Clang.getDiagnostics(), Clang.getHeaderSearchOpts(),
                           Clang.getCodeGenOpts(), Clang.getTargetOpts(), Clang.getLangOpts(),
                           Code.getDataLayoutStr(), &Code, clang::Backend_EmitAssembly,
                           &Clang.getVirtualFileSystem(), std::move(Nowhere));
#endif
}

std::string optimiserSuffix() {
  return LLVM_VERSION_MAJOR == 19 ? "" : fmt::format("-llvm{}", LLVM_VERSION_MAJOR);
}

} // namespace kernlint
