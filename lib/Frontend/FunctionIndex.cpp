#include "FunctionIndex.h"

#include "kernlint/Frontend/Nodes.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace kernlint {
namespace {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;
using Role = SourceMap::Role;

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

class Indexer {
public:
  Indexer(const clang::SourceManager &Sources, FunctionIndex::PlacesByPosition &Places)
      : Sources(Sources), Places(Places) {}

  void visit(const clang::Stmt *Node) {
    if (const auto *Cast = dyn_cast<clang::ImplicitCastExpr>(Node)) {
      if (Cast->getCastKind() == clang::CK_LValueToRValue)
        addAccess(Cast->getSubExpr()->IgnoreParens()->getExprLoc(), Role::Load, Cast->getSubExpr());
    } else if (const auto *Bits = dyn_cast<clang::AsTypeExpr>(Node)) {
      // It loads its operand with no cast to say so.
      if (const Expr *From = Bits->getSrcExpr(); From->isLValue())
        addAccess(From->IgnoreParens()->getExprLoc(), Role::Load, From);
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

private:
  FunctionIndex::Place &placeAt(clang::SourceLocation Location) {
    const clang::PresumedLoc Presumed = Sources.getPresumedLoc(Location);
    const unsigned Column = Presumed.getColumn();
    // LLVM keeps 16 bits of a column, and 0 for any larger.
    FunctionIndex::Place &Found = Places[{Presumed.getLine(), Column < 1U << 16 ? Column : 0}];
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

  const clang::SourceManager &Sources;
  FunctionIndex::PlacesByPosition &Places;
};

} // namespace

FunctionIndex::FunctionIndex(const clang::FunctionDecl &Function) {
  Indexer Adder(Function.getASTContext().getSourceManager(), Places);
  forEachNode<Siblings::LastFirst>(Function.getBody(),
                                   [&](const clang::Stmt *Next) { Adder.visit(Next); });
}

const FunctionIndex::Place *FunctionIndex::find(unsigned Line, unsigned Column) const {
  const auto Found = Places.find({Line, Column});
  return Found == Places.end() ? nullptr : &Found->second;
}

} // namespace kernlint
