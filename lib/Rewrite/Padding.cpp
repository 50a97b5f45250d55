// Lengthens the rows of a local array.
#include "Makers.h"
#include "Sums.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"

namespace kernlint {
namespace {

using namespace clang;

/// The array is only ever indexed down to an element, so nothing can depend on its layout.
bool isOnlyIndexed(const Editor &Source, const Expr *Part) {
  if (!Part->getType()->isArrayType())
    return !Source.isAddressed(Part);
  const Stmt *Above = Source.parentOf(Part);
  if (isa_and_nonnull<ParenExpr>(Above))
    return isOnlyIndexed(Source, cast<Expr>(Above));
  const auto *Index = isa_and_nonnull<ImplicitCastExpr>(Above)
                          ? dyn_cast_or_null<ArraySubscriptExpr>(Source.parentOf(Above))
                          : nullptr;
  return Index && isOnlyIndexed(Source, Index);
}

/// `tile[0][i]` is a way to run through all the rows, unless `i` is a column of other rows too.
bool staysInRows(const Editor &Source, const VarDecl *Array) {
  std::vector<const Expr *> OfFirstRow;
  std::vector<const Expr *> OfAnyRow;
  for (const ArraySubscriptExpr *Element : Source.all<ArraySubscriptExpr>()) {
    const auto *Row = dyn_cast<ArraySubscriptExpr>(Element->getBase()->IgnoreParenImpCasts());
    if (!Row || Element->getType()->isArrayType() ||
        llvm::none_of(nodesIn<DeclRefExpr>(Row->getBase()),
                      [&](const Expr *Use) { return variableIn(Use) == Array; }) ||
        Element->getIdx()->isIntegerConstantExpr(Source.Context))
      continue;
    const auto Number = Row->getIdx()->getIntegerConstantExpr(Source.Context);
    (Number && Number->isZero() ? OfFirstRow : OfAnyRow).push_back(Element->getIdx());
  }
  return llvm::all_of(OfFirstRow, [&](const Expr *Index) {
    return llvm::any_of(
        OfAnyRow, [&](const Expr *Column) { return Sum(Source, Column) == Sum(Source, Index); });
  });
}

} // namespace

Fix padRows(Editor &Source, const FixPlan &Plan) {
  const VarDecl *Array = nullptr;
  for (const DeclRefExpr *Each : Source.all<DeclRefExpr>())
    if (Each->getType()->isArrayType() && Source.rangeOf(Each->getDecl()->getLocation()) == Plan.At)
      Array = dyn_cast<VarDecl>(Each->getDecl());
  require(Array && llvm::all_of(Source.usesOf(Array),
                                [&](const Expr *Use) { return isOnlyIndexed(Source, Use); }));
  require(staysInRows(Source, Array));
  ArrayTypeLoc Row;
  for (TypeLoc Type = Array->getTypeSourceInfo()->getTypeLoc(); Type; Type = Type.getNextTypeLoc())
    Row = Type.getAs<ArrayTypeLoc>() ? Type.getAs<ArrayTypeLoc>() : Row;
  require(Row && !Row.getElementLoc().getType()->isArrayType() && Row.getRBracketLoc().isFileID());
  const Expr *Length = required(Row.getSizeExpr());
  if (const auto *Number = dyn_cast<IntegerLiteral>(Length->IgnoreImpCasts());
      Number && Number->getLocation().isFileID())
    Source.replace(Length->getSourceRange(),
                   fmt::to_string(Number->getValue().getSExtValue() + Plan.Amount));
  else
    Source.extend(Length, fmt::format(" + {}", Plan.Amount));
  Source.restsOnlyOn({Array});
  return Source.safe(
      fmt::format("pad each row of '{}' by {}", Array->getNameAsString(), Plan.Amount));
}

} // namespace kernlint
