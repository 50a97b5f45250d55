#include "AstSourceMap.h"

#include "Emit.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instruction.h"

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

/// A variable is read and written in place, unless it is an array or lives in shared memory.
bool mayBeMemory(const Expr *Target) {
  const auto *Reference = dyn_cast<clang::DeclRefExpr>(Target);
  return !Reference || Reference->getType().getAddressSpace() != clang::LangAS::opencl_private;
}

bool isDouble(clang::QualType Type) {
  return Type->isSpecificBuiltinType(clang::BuiltinType::Double);
}

/// The unsuffixed literal or double constant in a constant expression, unless a cast asks for it.
const Expr *doubleConstantIn(const Expr *Operand) {
  Operand = Operand->IgnoreParenImpCasts();
  if (!isDouble(Operand->getType()) || isa<clang::ExplicitCastExpr>(Operand))
    return nullptr;
  if (isa<clang::FloatingLiteral>(Operand))
    return Operand;
  if (const auto *Reference = dyn_cast<clang::DeclRefExpr>(Operand)) {
    const auto *Variable = dyn_cast<clang::VarDecl>(Reference->getDecl());
    return Variable && Variable->isFileVarDecl() && Variable->hasInit() ? Operand : nullptr;
  }
  if (isa<clang::UnaryOperator, clang::BinaryOperator, clang::ConditionalOperator>(Operand))
    for (const clang::Stmt *Child : Operand->children())
      if (const Expr *Found = doubleConstantIn(llvm::cast<Expr>(Child)))
        return Found;
  return nullptr;
}

/// The double constant that an operator joins with a float or an integer that is not constant.
const Expr *promotingOperand(const Expr *Operation) {
  const auto *Binary = dyn_cast<clang::BinaryOperator>(Operation);
  if (!Binary)
    return nullptr;
  const Expr *Sides[] = {Binary->getLHS(), Binary->getRHS()};
  for (const unsigned Side : {0, 1})
    if (!isDouble(Sides[1 - Side]->IgnoreParenImpCasts()->getType()))
      if (const Expr *Constant = doubleConstantIn(Sides[Side]))
        return Constant;
  return nullptr;
}

/// The expressions and loops of one function, by the line and column that its IR gives them.
class FunctionIndex {
public:
  struct Entry {
    Role Is;
    const clang::Stmt *Node;
    bool Negated = false;
  };
  struct Place {
    clang::SourceLocation Location;
    llvm::SmallVector<Entry, 1> Entries;
    const Expr *DoubleConstant = nullptr;
  };

  explicit FunctionIndex(const clang::FunctionDecl &Function)
      : Sources(Function.getASTContext().getSourceManager()) {
    std::vector<const clang::Stmt *> Pending = {Function.getBody()};
    while (!Pending.empty()) {
      const clang::Stmt *Next = Pending.back();
      Pending.pop_back();
      if (!Next)
        continue;
      visit(Next);
      llvm::append_range(Pending, Next->children());
    }
  }

  const Place *find(const llvm::DILocation &At) const {
    const auto Found = Places.find({At.getLine(), At.getColumn()});
    return Found == Places.end() ? nullptr : &Found->second;
  }

private:
  Place &placeAt(clang::SourceLocation Location) {
    const clang::PresumedLoc Presumed = Sources.getPresumedLoc(Location);
    const unsigned Column = Presumed.getColumn();
    // LLVM keeps 16 bits of a column, and 0 for any larger.
    Place &Found = Places[{Presumed.getLine(), Column < 1U << 16 ? Column : 0}];
    Found.Location = Location;
    return Found;
  }

  void add(clang::SourceLocation Location, Role Is, const clang::Stmt *Node, bool Negated = false) {
    if (Location.isValid())
      placeAt(Location).Entries.push_back({Is, Node, Negated});
  }

  void addAccess(clang::SourceLocation Location, Role Is, const Expr *Target) {
    if (mayBeMemory(Target->IgnoreParens()))
      add(Location, Is, Target->IgnoreParens());
  }

  /// Each operand of && and || gets a branch of its own.
  void addCondition(const Expr *Whole) {
    std::vector<std::pair<const Expr *, const Expr *>> Pending = {{Whole, nullptr}};
    while (Whole && !Pending.empty()) {
      const auto [Written, Negation] = Pending.back();
      Pending.pop_back();
      const Expr *Test = Written->IgnoreParenImpCasts();
      const auto *Binary = dyn_cast<clang::BinaryOperator>(Test);
      const auto *Unary = dyn_cast<clang::UnaryOperator>(Test);
      if (Binary && Binary->isLogicalOp()) {
        Pending.insert(Pending.end(), {{Binary->getLHS(), nullptr}, {Binary->getRHS(), nullptr}});
        continue;
      }
      if (Unary && Unary->getOpcode() == clang::UO_LNot)
        Pending.emplace_back(Unary->getSubExpr(), Negation ? nullptr : Test);
      add(Test->getExprLoc(), Role::Condition, Negation ? Negation : Test, Negation != nullptr);
    }
  }

  void visitOperator(const clang::BinaryOperator &Binary) {
    if (Binary.isLogicalOp())
      addCondition(&Binary);
    if (Binary.isAssignmentOp())
      addAccess(Binary.getExprLoc(), Role::Store, Binary.getLHS());
    if (Binary.isCompoundAssignmentOp())
      addAccess(Binary.getExprLoc(), Role::Load, Binary.getLHS());
    if (Binary.getOpcode() == clang::BO_Assign || !isDouble(Binary.getRHS()->getType()))
      return;
    // Clang fuses a multiplication into the addition that uses it, and keeps only that location.
    for (const Expr *Part :
         std::array<const Expr *, 3>{&Binary, Binary.getLHS(), Binary.getRHS()}) {
      if (const Expr *Constant = promotingOperand(Part->IgnoreParenImpCasts())) {
        placeAt(Binary.getExprLoc()).DoubleConstant = Constant;
        return;
      }
    }
  }

  void visitLoop(const clang::Stmt *Loop, const Expr *Test) {
    add(Loop->getBeginLoc(), Role::Loop, Loop);
    addCondition(Test);
  }

  void visit(const clang::Stmt *Node) {
    if (const auto *Cast = dyn_cast<clang::ImplicitCastExpr>(Node)) {
      if (Cast->getCastKind() == clang::CK_LValueToRValue)
        addAccess(Cast->getSubExpr()->IgnoreParens()->getExprLoc(), Role::Load, Cast->getSubExpr());
    } else if (const auto *Binary = dyn_cast<clang::BinaryOperator>(Node)) {
      visitOperator(*Binary);
      // A struct is copied in one step, which is placed at its source.
      if (Binary->isAssignmentOp() && Binary->getType()->isRecordType())
        addAccess(Binary->getRHS()->IgnoreParenImpCasts()->getExprLoc(), Role::Store,
                  Binary->getLHS());
    } else if (const auto *Unary = dyn_cast<clang::UnaryOperator>(Node)) {
      if (Unary->isIncrementDecrementOp())
        for (const Role Is : {Role::Load, Role::Store})
          addAccess(Unary->getExprLoc(), Is, Unary->getSubExpr());
    } else if (const auto *Call = dyn_cast<clang::CallExpr>(Node)) {
      add(Call->getExprLoc(), Role::Call, Call);
    } else if (const auto *If = dyn_cast<clang::IfStmt>(Node)) {
      addCondition(If->getCond());
    } else if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(Node)) {
      addCondition(Choice->getCond());
    } else if (const auto *Switch = dyn_cast<clang::SwitchStmt>(Node)) {
      addCondition(Switch->getCond());
    } else if (const auto *For = dyn_cast<clang::ForStmt>(Node)) {
      visitLoop(For, For->getCond());
    } else if (const auto *While = dyn_cast<clang::WhileStmt>(Node)) {
      visitLoop(While, While->getCond());
    } else if (const auto *Do = dyn_cast<clang::DoStmt>(Node)) {
      visitLoop(Do, Do->getCond());
    }
  }

  const clang::SourceManager &Sources;
  llvm::DenseMap<std::pair<unsigned, unsigned>, Place> Places;
};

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
    if (!Tag)
      return std::nullopt;
    const auto *Declaration = std::bit_cast<const clang::NamedDecl *>(
        llvm::mdconst::extract<llvm::ConstantInt>(Tag->getOperand(0))->getZExtValue());
    return Variable{Declaration->getNameAsString(), Places.range(Declaration->getLocation())};
  }

private:
  const clang::FunctionDecl *functionOf(const llvm::DILocation *At) const {
    return At ? Code.Functions.lookup(At->getScope()->getSubprogram()) : nullptr;
  }

  const FunctionIndex::Place *placeOf(const llvm::DILocation *At) const {
    const clang::FunctionDecl *Function = functionOf(At);
    return Function ? Indexes.try_emplace(Function, *Function).first->second.find(*At) : nullptr;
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
    const FunctionIndex::Place *Found = placeOf(At);
    if (!Found)
      return {bareSite(At)};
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
};

} // namespace

std::unique_ptr<SourceMap> mapToSource(const ParsedFile &Parsed, const EmittedCode &Code) {
  return std::make_unique<AstSourceMap>(Parsed, Code);
}

} // namespace kernlint
