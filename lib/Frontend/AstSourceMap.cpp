#include "AstSourceMap.h"

#include "Emit.h"
#include "FunctionIndex.h"
#include "UnseenCode.h"
#include "kernlint/Frontend/Nodes.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

#include <bit>

namespace kernlint {
namespace {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;
using Role = SourceMap::Role;

/// The expression that a subscript, member or dereference applies to, or null.
const Expr *baseOf(const Expr *Access) {
  if (const auto *Subscript = dyn_cast<clang::ArraySubscriptExpr>(Access))
    return Subscript->getBase()->IgnoreParenCasts();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(Access))
    return Member->getBase()->IgnoreParenCasts();
  if (const auto *Component = dyn_cast<clang::ExtVectorElementExpr>(Access))
    return Component->getBase()->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(Access))
    return Unary->getSubExpr()->IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<clang::BinaryOperator>(Access))
    return Sum->getLHS()->IgnoreParenCasts();
  return nullptr;
}

bool startsFrom(const clang::Stmt *Node, llvm::StringRef Array) {
  const auto *Access = dyn_cast<Expr>(Node);
  while (Access && !isa<clang::DeclRefExpr>(Access))
    Access = baseOf(Access);
  return Access && llvm::cast<clang::DeclRefExpr>(Access)->getDecl()->getNameAsString() == Array;
}

std::string fieldOf(const clang::Stmt *Node) {
  for (const auto *Access = dyn_cast<Expr>(Node); Access; Access = baseOf(Access)) {
    if (const auto *Member = dyn_cast<clang::MemberExpr>(Access))
      return Member->getMemberDecl()->getNameAsString();
    if (const auto *Component = dyn_cast<clang::ExtVectorElementExpr>(Access))
      return Component->getAccessor().getName().str();
  }
  return "";
}

/// A loop is shown by its head, without its body.
clang::SourceRange shownRange(const clang::Stmt *Node) {
  if (const auto *For = dyn_cast<clang::ForStmt>(Node))
    return {For->getForLoc(), For->getRParenLoc()};
  if (const auto *While = dyn_cast<clang::WhileStmt>(Node))
    return {While->getWhileLoc(), While->getRParenLoc()};
  if (const auto *Do = dyn_cast<clang::DoStmt>(Node))
    return {Do->getWhileLoc(), Do->getRParenLoc()};
  return Node->getSourceRange();
}

const clang::NamedDecl &declarationIn(const llvm::MDNode &Tag) {
  return *std::bit_cast<const clang::NamedDecl *>(
      llvm::mdconst::extract<llvm::ConstantInt>(Tag.getOperand(0))->getZExtValue());
}

class AstSourceMap : public SourceMap {
public:
  AstSourceMap(const ParsedFile &Parsed, const EmittedCode &Code)
      : Parsed(Parsed), Places(*Parsed.Places), Code(Code) {}

  Match find(const llvm::DILocation *At, Role Wanted, std::string_view Array) const override {
    Match Result = findInFunction(At, Wanted, Array);
    for (const auto *Call = At ? At->getInlinedAt() : nullptr; Call; Call = Call->getInlinedAt())
      Result.Where.Calls.push_back(findInFunction(Call, Role::Call, {}).Where.Range);
    return Result;
  }

  std::optional<Site> promotingConstant(const llvm::DILocation *At) const override {
    const FunctionIndex::Place *Found = placeOf(At);
    if (!Found || !Found->DoubleConstant)
      return std::nullopt;
    return Places.site(Found->DoubleConstant->getSourceRange());
  }

  std::optional<Variable> variableOf(const llvm::Value &Value) const override {
    const llvm::MDNode *Tag = nullptr;
    if (const auto *Instruction = dyn_cast<llvm::Instruction>(&Value))
      Tag = Instruction->getMetadata(DeclarationMetadata);
    else if (const auto *Global = dyn_cast<llvm::GlobalVariable>(&Value))
      Tag = Global->getMetadata(DeclarationMetadata);
    return Tag ? std::optional(describe(declarationIn(*Tag))) : std::nullopt;
  }

  std::optional<Variable> unsetVariable(const llvm::Instruction &User) const override {
    const llvm::MDNode *Tag =
        User.getMetadata(isa<llvm::AllocaInst>(User) ? DeclarationMetadata : UnsetMetadata);
    const auto *Declared = Tag ? dyn_cast<clang::VarDecl>(&declarationIn(*Tag)) : nullptr;
    if (!Declared || !startsUnset(*Declared) || Unseen.maySet(*Declared))
      return std::nullopt;
    return describe(*Declared);
  }

private:
  Variable describe(const clang::NamedDecl &Declared) const {
    return {Declared.getNameAsString(), Places.range(Declared.getLocation())};
  }

  /// The outermost expression that Clang places here. Few are asked for, so they have no index.
  Site operationAt(const llvm::DILocation *At) const {
    if (const clang::FunctionDecl *Function = functionOf(At))
      for (const Expr *Each : nodesIn<Expr>(Function->getBody()))
        if (const clang::PresumedLoc Place =
                Function->getASTContext().getSourceManager().getPresumedLoc(Each->getExprLoc());
            Place.isValid() && Place.getLine() == At->getLine() &&
            Place.getColumn() == At->getColumn())
          return Places.site(Each->IgnoreParenImpCasts()->getSourceRange());
    return bareSite(At);
  }

  const clang::FunctionDecl *functionOf(const llvm::DILocation *At) const {
    return At ? Code.Functions.lookup(At->getScope()->getSubprogram()) : nullptr;
  }

  const FunctionIndex::Place *placeOf(const llvm::DILocation *At) const {
    const clang::FunctionDecl *Function = functionOf(At);
    if (!Function)
      return nullptr;
    const FunctionIndex &Index = Indexes.try_emplace(Function, *Function).first->second;
    return Index.find(At->getLine(), At->getColumn());
  }

  /// For code that no expression accounts for, such as the copy of an argument.
  Site bareSite(const llvm::DILocation *At) const {
    const clang::FunctionDecl *Function = functionOf(At);
    if (!Function)
      return Places.site({});
    const clang::SourceManager &Sources = Function->getASTContext().getSourceManager();
    const clang::SourceLocation Start = Sources.getExpansionLoc(Function->getLocation());
    if (!At->getLine() || !At->getColumn() ||
        Sources.getPresumedLineNumber(Start) != Sources.getExpansionLineNumber(Start))
      return Places.site(Function->getLocation());
    return Places.site(
        Sources.translateLineCol(Sources.getFileID(Start), At->getLine(), At->getColumn()));
  }

  Match findInFunction(const llvm::DILocation *At, Role Wanted, std::string_view Array) const {
    if (Wanted == Role::Operation)
      return {operationAt(At)};
    const FunctionIndex::Place *Found = placeOf(At);
    if (!Found)
      return {bareSite(At)};
    const auto [Known, New] = Matches.try_emplace({Found, Wanted, std::string(Array)});
    if (New)
      Known->second = choose(At, Found, Wanted, Array);
    return Known->second;
  }

  Match choose(const llvm::DILocation *At, const FunctionIndex::Place *Found, Role Wanted,
               std::string_view Array) const {
    auto Entries = Found->Entries;
    const auto Narrow = [&](auto Keep) {
      if (llvm::any_of(Entries, Keep))
        llvm::erase_if(Entries, [&](const auto &Entry) { return !Keep(Entry); });
    };
    Narrow([&](const auto &Entry) { return Entry.Is == Wanted; });
    if (Entries.size() > 1 && !Array.empty())
      Narrow([&](const auto &Entry) { return startsFrom(Entry.Node, Array); });

    const auto SameCode = [&](const auto &Entry) {
      return Entry.Node == Entries.front().Node ||
             Places.range(shownRange(Entry.Node)) == Places.range(shownRange(Entries.front().Node));
    };
    if (Entries.empty() || (Found->Location.isMacroID() && !llvm::all_of(Entries, SameCode)))
      return {macroUse(At, Found->Location)};

    const FunctionIndex::Entry &Best = Entries.front();
    Match Result{Places.site(shownRange(Best.Node)), fieldOf(Best.Node), Best.Negated};
    for (const LoopPragma &Pragma : Parsed.Pragmas)
      if (Pragma.Loop == Best.Node->getBeginLoc())
        Result.Pragmas.push_back(Pragma.Text);
    return Result;
  }

  Site macroUse(const llvm::DILocation *At, clang::SourceLocation Inside) const {
    const clang::SourceManager &Sources = functionOf(At)->getASTContext().getSourceManager();
    return Places.site(Sources.getExpansionRange(Inside).getAsRange());
  }

  const ParsedFile &Parsed;
  const Locator &Places;
  const EmittedCode &Code;
  mutable std::map<const clang::FunctionDecl *, FunctionIndex> Indexes;
  mutable UnseenCode Unseen{Parsed};
  /// Inlined copies share a place, and so does all the code of a macro.
  mutable std::map<std::tuple<const FunctionIndex::Place *, Role, std::string>, Match> Matches;
};

} // namespace

std::unique_ptr<SourceMap> mapToSource(const ParsedFile &Parsed, const EmittedCode &Code) {
  return std::make_unique<AstSourceMap>(Parsed, Code);
}

} // namespace kernlint
