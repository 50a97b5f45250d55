#include "Reach.h"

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
    const clang::Stmt *Next = Pending.back();
    Pending.pop_back();
    if (Next && Visit)
      Visit(*Next);
    if (const auto *Reference = llvm::dyn_cast_or_null<clang::DeclRefExpr>(Next))
      Reach(Reference->getDecl());
    else if (Next)
      llvm::append_range(Pending, Next->children());
  }
  return Reached;
}

} // namespace kernlint
