#include "Reach.h"

#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/Nodes.h"

#include "clang/AST/Expr.h"

namespace kernlint {

llvm::DenseSet<const clang::Decl *>
reachedFrom(llvm::ArrayRef<const clang::FunctionDecl *> Kernels,
            llvm::function_ref<void(const clang::Stmt &)> Visit) {
  llvm::DenseSet<const clang::Decl *> Reached;
  std::vector<const clang::Stmt *> Pending;
  const auto Reach = [&](const clang::ValueDecl *Named) {
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Named)) {
      if (Reached.insert(Function->getCanonicalDecl()).second)
        Pending.push_back(Function->getBody());
    } else if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(Named)) {
      if (Variable->isFileVarDecl() && Reached.insert(Variable->getCanonicalDecl()).second)
        Pending.push_back(Variable->getAnyInitializer());
    }
  };
  for (const clang::FunctionDecl *Kernel : Kernels)
    Reach(Kernel);
  while (!Pending.empty()) {
    const clang::Stmt *Root = Pending.back();
    Pending.pop_back();
    forEachNode<Siblings::LastFirst>(Root, [&](const clang::Stmt *Next) {
      if (Visit)
        Visit(*Next);
      if (const auto *Reference = llvm::dyn_cast<clang::DeclRefExpr>(Next))
        Reach(Reference->getDecl());
    });
  }
  return Reached;
}

std::vector<const clang::FunctionDecl *> kernelsAmong(llvm::ArrayRef<clang::Decl *> Declarations) {
  std::vector<const clang::FunctionDecl *> Kernels;
  for (const clang::Decl *Each : Declarations)
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Each))
      if (isKernel(*Function) && Function->doesThisDeclarationHaveABody())
        Kernels.push_back(Function);
  return Kernels;
}

} // namespace kernlint
