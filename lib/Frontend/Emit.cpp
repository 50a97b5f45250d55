#include "Emit.h"

#include "Reach.h"
#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/Expr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

namespace kernlint {
namespace {

/// Clang crashes on a struct that is passed as a variadic argument, to printf or to a guessed
/// function. Neither body is seen, so the struct is only evaluated, and 0 is passed.
void dropVariadicStructs(clang::CallExpr &Call, const clang::ASTContext &Tree) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->isVariadic())
    return;
  for (unsigned I = Callee->getNumParams(); I < Call.getNumArgs(); ++I) {
    clang::Expr *Argument = Call.getArg(I);
    if (!Argument->getType()->isRecordType())
      continue;
    auto *Zero = clang::IntegerLiteral::Create(Tree, llvm::APInt(Tree.getIntWidth(Tree.IntTy), 0),
                                               Tree.IntTy, Argument->getEndLoc());
    Call.setArg(I, clang::BinaryOperator::Create(Tree, Argument, Zero, clang::BO_Comma, Tree.IntTy,
                                                 clang::VK_PRValue, clang::OK_Ordinary,
                                                 Argument->getExprLoc(), {}));
  }
}

/// Clang lists the declarations of globals in one table; each global gets its own instead.
void attachDeclarations(llvm::Module &Module) {
  llvm::NamedMDNode *Table = Module.getNamedMetadata("clang.global.decl.ptrs");
  if (!Table)
    return;
  for (const llvm::MDNode *Row : Table->operands())
    if (auto *Global = llvm::mdconst::dyn_extract_or_null<llvm::GlobalVariable>(Row->getOperand(0)))
      Global->setMetadata(DeclarationMetadata,
                          llvm::MDNode::get(Module.getContext(), Row->getOperand(1).get()));
  Module.eraseNamedMetadata(Table);
}

/// An error in one function's body leaves the kernels that do not call it as they are.
void dropBrokenKernels(std::vector<const clang::FunctionDecl *> &Kernels,
                       const ParsedFile &Parsed) {
  const clang::SourceManager &Sources = Parsed.Compiler->getSourceManager();
  std::vector<const clang::Decl *> Broken;
  for (const Clue &Error : Parsed.Clues) {
    const auto Around = llvm::find_if(Parsed.Declarations, [&](const clang::Decl *Each) {
      const clang::Stmt *Body = Each->getBody();
      return Body && Error.At.isValid() && Body->getEndLoc().isValid() &&
             Sources.isPointWithin(Sources.getExpansionLoc(Error.At),
                                   Sources.getExpansionLoc(Body->getBeginLoc()),
                                   Sources.getExpansionLoc(Body->getEndLoc()));
    });
    // C++ calls functions without naming them.
    if (Around == Parsed.Declarations.end() || Parsed.Compiler->getLangOpts().CPlusPlus)
      return Kernels.clear();
    Broken.push_back((*Around)->getCanonicalDecl());
  }
  std::erase_if(Kernels, [&](const clang::FunctionDecl *Each) {
    const auto Reached = reachedFrom({Each});
    return llvm::any_of(Broken, [&](const clang::Decl *One) { return Reached.contains(One); });
  });
}

} // namespace

EmittedCode emitKernels(ParsedFile &Parsed, llvm::LLVMContext &Context) {
  std::vector<const clang::FunctionDecl *> Kernels = kernelsAmong(Parsed.Declarations);
  const size_t Errors = Parsed.Clues.size();
  if (Errors > 0)
    dropBrokenKernels(Kernels, Parsed);
  if (Kernels.empty())
    return EmittedCode();

  clang::CompilerInstance &Clang = *Parsed.Compiler;
  // Clang emits nothing once it has counted an error.
  Clang.getDiagnostics().Reset(/*soft=*/true);
  clang::CodeGenOptions &Options = Clang.getCodeGenOpts();
  Options.EmitDeclMetadata = true;
  Options.DebugColumnInfo = true;
  Context.setDiscardValueNames(true);
  const std::unique_ptr<clang::CodeGenerator> Generator(clang::CreateLLVMCodeGen(
      Clang.getDiagnostics(), "kernels", &Clang.getVirtualFileSystem(), Clang.getHeaderSearchOpts(),
      Clang.getPreprocessorOpts(), Options, Context));
  Generator->Initialize(Clang.getASTContext());
  const auto Reached = reachedFrom(Kernels, [&](const clang::Stmt &Each) {
    if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(&Each))
      dropVariadicStructs(const_cast<clang::CallExpr &>(*Call), Clang.getASTContext());
  });
  // C++ calls functions without naming them, but Clang emits only the ones it needs.
  const bool EmitAll = Clang.getLangOpts().CPlusPlus;
  for (clang::Decl *Declaration : Parsed.Declarations)
    if (EmitAll || Reached.contains(Declaration->getCanonicalDecl()))
      Generator->HandleTopLevelDecl(clang::DeclGroupRef(Declaration));
  Generator->HandleTranslationUnit(Clang.getASTContext());
  if (Parsed.Clues.size() > Errors)
    return EmittedCode();

  mergeKernelsWithBodies(*Generator->GetModule());
  EmittedCode Code;
  llvm::DenseMap<const clang::Decl *, llvm::Function *> Bodies;
  for (llvm::Function &Function : *Generator->GetModule()) {
    const auto *Declaration = llvm::dyn_cast_or_null<clang::FunctionDecl>(
        Function.isDeclaration() ? nullptr : Generator->GetDeclForMangledName(Function.getName()));
    if (!Declaration)
      continue;
    Code.Functions[Function.getSubprogram()] = Declaration;
    Bodies[Declaration->getCanonicalDecl()] = &Function;
  }
  for (const clang::FunctionDecl *Kernel : Kernels)
    if (llvm::Function *Body = Bodies.lookup(Kernel->getCanonicalDecl()))
      Code.Kernels.emplace_back(Kernel, Body);
  Code.Module = std::unique_ptr<llvm::Module>(Generator->ReleaseModule());
  attachDeclarations(*Code.Module);
  return Code;
}

} // namespace kernlint
