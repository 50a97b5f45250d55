// Holds an element that a loop keeps changing in a variable, and stores it once.
#include "Makers.h"

#include "clang/AST/ASTContext.h"

namespace kernlint {
namespace {

using namespace clang;

bool declaresHere(const Stmt *Loop, const VarDecl *Variable) {
  return llvm::any_of(nodesIn<DeclStmt>(Loop), [&](const DeclStmt *Group) {
    return llvm::is_contained(Group->decls(), Variable);
  });
}

/// It means the same before the loop, on each trip, and after it.
void requireSettled(const Editor &Source, const ArraySubscriptExpr &Element, const Stmt *Loop) {
  for (const Stmt *Node : nodesIn<Stmt>(&Element)) {
    const auto *Call = dyn_cast<CallExpr>(Node);
    const auto *Unary = dyn_cast<UnaryOperator>(Node);
    const auto *Member = dyn_cast<MemberExpr>(Node);
    require((!Call || calleeOf(*Call).Is == Builtin::Kind::WorkItem) &&
            (Node == &Element || !isa<ArraySubscriptExpr>(Node)) &&
            (!Unary || Unary->getOpcode() != UO_Deref) && (!Member || !Member->isArrow()));
    const VarDecl *Variable = isa<DeclRefExpr>(Node) ? variableIn(cast<Expr>(Node)) : nullptr;
    if (!Variable)
      continue;
    require(!declaresHere(Loop, Variable) && !Source.hasAddressTaken(Variable));
    for (const DeclRefExpr *Use : nodesIn<DeclRefExpr>(Loop))
      require(variableIn(Use) != Variable || Variable->getType()->isArrayType() ||
              Source.isRead(Use));
  }
}

/// The loop ends at its foot, and nothing in it can show the element to anybody else.
void requireSelfContained(const Stmt *Loop) {
  for (const Stmt *Node : nodesIn<Stmt>(Loop)) {
    require(!isa<ReturnStmt, GotoStmt, LabelStmt, SwitchCase>(Node));
    if (const auto *Call = dyn_cast<CallExpr>(Node)) {
      using enum Builtin::Kind;
      require(llvm::is_contained({Pure, WorkItem, VectorLoad, ImageRead, ImageQuery},
                                 calleeOf(*Call).Is));
    }
  }
}

} // namespace

Fix holdSumInRegister(Editor &Source, const FixPlan &Plan) {
  const auto *Element = Source.at<ArraySubscriptExpr>(Plan.At);
  const std::vector<const Stmt *> Path = Source.pathFrom(Element);
  const auto Around = llvm::find_if(Path, isLoop);
  // Under a condition, the element may not exist for those that never get to it.
  require(Around != Path.end() && Source.inKernel(Element) &&
          std::all_of(Path.begin() + 1, Around, [](const Stmt *Each) {
            const auto *Binary = dyn_cast<BinaryOperator>(Each);
            return isa<CompoundStmt, ParenExpr>(Each) || (Binary && Binary->isAssignmentOp());
          }));
  const Stmt *Loop = *Around;
  const Stmt *Whole = isa<AttributedStmt>(Source.parentOf(Loop)) ? Source.parentOf(Loop) : Loop;
  const QualType Type = Element->getType();
  require(isa<CompoundStmt>(Source.parentOf(Whole)) && !Type.isVolatileQualified() &&
          (Type->isArithmeticType() || Type->isVectorType()) && Source.Facts.Hazards.empty());
  requireSettled(Source, *Element, Loop);
  requireSelfContained(Loop);

  const VarDecl *Array = required(variableIn(Element->getBase()));
  const std::string Text = Source.textOf(Element->getSourceRange());
  const std::string Sum = Source.freshName("sum");
  for (const DeclRefExpr *Use : nodesIn<DeclRefExpr>(Loop)) {
    if (variableIn(Use) != Array)
      continue;
    const auto *Own =
        required(dyn_cast<ArraySubscriptExpr>(required(Source.parentOf(Source.parentOf(Use)))));
    require(Source.textOf(Own->getSourceRange()) == Text && !takesAddress(Source.parentOf(Own)));
    Source.replace(Own->getSourceRange(), Sum);
  }
  const std::string Held =
      Source.Context.removeAddrSpaceQualType(Type).getUnqualifiedType().getAsString(
          Source.Context.getPrintingPolicy());
  Source.lineBefore(Whole, fmt::format("{} {} = {};", Held, Sum, Text));
  Source.lineAfter(Whole, fmt::format("{} = {};", Text, Sum));
  return Source.unsafe(fmt::format("keep '{}' in a register during its loop", Text),
                       fmt::format("no other pointer may lead into '{}', and the element has to "
                                   "exist even where the loop makes no trip",
                                   Array->getNameAsString()));
}

} // namespace kernlint
