// Fixes that make code say what its author meant, and so change its results.
#include "Makers.h"

#include "clang/AST/ASTContext.h"

namespace kernlint {
namespace {

using namespace clang;

constexpr const char *Caution = "this changes what the kernel computes";

/// The nearest node above it that is no pair of brackets.
const Stmt *aroundBrackets(const Editor &Source, const Stmt *Node) {
  do
    Node = Source.parentOf(Node);
  while (isa_and_nonnull<ParenExpr>(Node));
  return Node;
}

unsigned componentsIn(const Expr *List) {
  if (const auto *Comma = dyn_cast<BinaryOperator>(List); Comma && Comma->isCommaOp())
    return componentsIn(Comma->getLHS()) + componentsIn(Comma->getRHS());
  const auto *Vector = List->getType()->getAs<VectorType>();
  return Vector ? Vector->getNumElements() : 1;
}

} // namespace

Fix typeLiteral(Editor &Source, const FixPlan &Plan) {
  const auto *List = Source.at<ParenExpr>(Plan.At);
  const Stmt *Above = List;
  do
    Above = required(dyn_cast_or_null<ImplicitCastExpr>(Source.parentOf(Above)));
  while (!cast<Expr>(Above)->getType()->isVectorType());
  const QualType Type = cast<Expr>(Above)->getType();
  require(componentsIn(List->getSubExpr()) == Type->castAs<VectorType>()->getNumElements());
  Source.before(List->getSourceRange(), fmt::format("({})", vectorName(Type)));
  return Source.unsafe(fmt::format("make the list a {}", vectorName(Type)), Caution);
}

Fix compareMask(Editor &Source, const FixPlan &Plan) {
  const Expr *Use = Source.at<Expr>(Plan.At)->IgnoreParenImpCasts();
  const auto *Choice = dyn_cast<ConditionalOperator>(Use);
  const Expr *Condition =
      Choice ? Choice->getCond() : required(dyn_cast<CallExpr>(Use))->arguments().end()[-1];
  const QualType Element =
      required(Condition->IgnoreImpCasts()->getType()->getAs<VectorType>())->getElementType();
  // Clang ends the range of `(int4)(1)` before its last bracket.
  const std::string Text = Source.textOf(Condition->getSourceRange());
  require(llvm::count(Text, '(') == llvm::count(Text, ')'));
  // A scalar may not be wider than the vector's components.
  const bool Narrow =
      Source.Context.getTypeSize(Element) < Source.Context.getTypeSize(Source.Context.IntTy);
  Source.extend(Condition, Narrow ? " != (char)0" : " != 0");
  return Source.unsafe("compare the condition with 0", Caution);
}

Fix signValue(Editor &Source, const FixPlan &Plan) {
  const Expr *Value = Source.at<Expr>(Plan.At)->IgnoreImpCasts();
  const auto *Use = required(dyn_cast_or_null<CastExpr>(aroundBrackets(Source, Value)));
  require(Use->getCastKind() == CK_IntegralToFloating && Value->getType()->isUnsignedIntegerType());
  const auto *Bracketed = dyn_cast<ParenExpr>(Source.parentOf(Value));
  // An id is as wide as the device's addresses.
  const char *Type =
      Source.Context.getTypeSize(Value->getType()) == 32 ? "int"
      : llvm::any_of(nodesIn<Expr>(Value),
                     [](const Expr *Each) {
                       const auto *Call = dyn_cast<CallExpr>(Each);
                       return Each->getType().getAsString().ends_with("size_t") ||
                              (Call && calleeOf(*Call).Is == Builtin::Kind::WorkItem);
                     })
          ? "ptrdiff_t"
          : "long";
  if (Bracketed) {
    Source.before(Bracketed->getSourceRange(), fmt::format("({})", Type));
  } else {
    Source.before(Value->getSourceRange(), fmt::format("({})(", Type));
    Source.after(Value->getSourceRange(), ")");
  }
  return Source.unsafe(fmt::format("cast the value to {}", Type), Caution);
}

} // namespace kernlint
