// Fixes that change a declaration or a constant, and no flow.
#include "Sums.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

#include <cfloat>
#include <cmath>
#include <set>

namespace kernlint {
namespace {

using namespace clang;

/// The array is only ever indexed down to an element, so nothing can depend on its layout.
bool isOnlyIndexed(const Editor &Source, const Expr *Part) {
  const Stmt *Above = Source.parentOf(Part);
  if (!Part->getType()->isArrayType()) {
    while (isa_and_nonnull<ParenExpr, MemberExpr>(Above))
      Above = Source.parentOf(Above);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(Above);
    return !Unary || Unary->getOpcode() != UO_AddrOf;
  }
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

bool isDouble(const Expr *Value) {
  return Value->getType()->isSpecificBuiltinType(BuiltinType::Double);
}

void makeFloat(Editor &Source, const Expr *Constant) {
  const std::string Text = Source.textOf(Constant->getSourceRange());
  const SourceManager &Sources = Source.Context.getSourceManager();
  if (isa<FloatingLiteral>(Constant) && Constant->getBeginLoc().isFileID())
    Source.after(Constant->getSourceRange(), "f");
  else if (Text.starts_with("M_") &&
           Sources.isInSystemHeader(Sources.getSpellingLoc(Constant->getBeginLoc())))
    Source.after(Constant->getSourceRange(), "_F");
  else
    Source.before(Constant->getSourceRange(), "(float)");
}

std::optional<double> constantIn(const Editor &Source, const Expr *Value) {
  if (const VarDecl *Variable = variableIn(Value);
      Variable && Variable->isFileVarDecl() && Variable->hasInit())
    Value = Variable->getInit();
  llvm::APFloat Number(0.0);
  return isDouble(Value) && Value->EvaluateAsFloat(Number, Source.Context)
             ? std::optional(Number.convertToDouble())
             : std::nullopt;
}

/// How many powers of two its constants may move a value by, all together, in either direction.
double scalingBy(const Editor &Source, const Expr *Value) {
  const std::optional<double> Number = constantIn(Source, Value);
  const double Own = Number && *Number != 0 ? std::abs(std::log2(std::abs(*Number))) : 0;
  const auto *Binary = dyn_cast<BinaryOperator>(Value);
  const bool Compounds = isa<CallExpr>(Value) || (Binary && Binary->isMultiplicativeOp());
  // The value of a call on constants, such as exp(100.0), is not known here.
  require(
      !isa<CallExpr>(Value) || Number ||
      llvm::any_of(nodesIn<DeclRefExpr>(Value), [](const Expr *Use) { return variableIn(Use); }) ||
      llvm::all_of(cast<CallExpr>(Value)->arguments(), [&](const Expr *Each) {
        return std::abs(constantIn(Source, Each).value_or(0)) <= 16;
      }));
  double Parts = 0;
  for (const Stmt *Child : Value->children()) {
    const auto *Part = dyn_cast_or_null<Expr>(Child);
    const double Each = Part && isDouble(Part) ? scalingBy(Source, Part) : 0;
    Parts = Compounds ? Parts + Each : std::max(Parts, Each);
  }
  // Constants that nearly cancel leave a float none of its digits.
  if (Number && *Number != 0 && Binary && Binary->isAdditiveOp())
    require(std::abs(*Number) > 1e-3 * std::abs(constantIn(Source, Binary->getLHS()).value_or(0)));
  return std::max(Own, Parts);
}

/// The doubles in this arithmetic all come from constants, each of which becomes a float.
void makeLeavesFloat(Editor &Source, const Expr *Value) {
  Value = Value->IgnoreImpCasts();
  const auto *Variable = variableIn(Value);
  const bool WholeMacro = isa<ParenExpr>(Value) && Value->getBeginLoc().isMacroID() &&
                          Value->isEvaluatable(Source.Context);
  if (!isDouble(Value))
    return;
  if (isa<FloatingLiteral>(Value) || WholeMacro || (Variable && Variable->isFileVarDecl())) {
    require(!Variable || (Variable->hasInit() && Variable->getType().isConstant(Source.Context) &&
                          constantIn(Source, Variable->getInit())));
    return makeFloat(Source, Value);
  }
  require(isa<ParenExpr, UnaryOperator, BinaryOperator, ConditionalOperator, CallExpr>(Value));
  for (const Stmt *Child : Value->children())
    makeLeavesFloat(Source, cast<Expr>(Child));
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

Fix makeConstantsFloat(Editor &Source, const FixPlan &) {
  std::set<kernlint::SourceRange> Wanted;
  for (const Promotion &Each : Source.Facts.Promotions)
    Wanted.insert(Each.Constant.Range);
  std::set<const Expr *> Done;
  for (const Expr *Each : Source.all<Expr>()) {
    if (!isa<FloatingLiteral, DeclRefExpr>(Each) || !isDouble(Each) ||
        !Wanted.contains(Source.rangeOf(Each->getSourceRange())))
      continue;
    const Expr *Top = Each;
    for (const Expr *Above = nullptr;
         (Above = dyn_cast_or_null<Expr>(Source.parentOf(Top))) && isDouble(Above) &&
         !(isa<BinaryOperator>(Above) && cast<BinaryOperator>(Above)->isAssignmentOp());)
      Top = Above;
    if (!Done.insert(Top).second)
      continue;
    require(scalingBy(Source, Top) < -FLT_MIN_EXP);
    makeLeavesFloat(Source, Top);
  }
  return Source.unsafe("make the constants float", "the results may differ in their last digits");
}

Fix requireLocalSize(Editor &Source, const FixPlan &Plan) {
  require(!Source.Facts.Declared.RequiredLocal && !Source.hasOtherUsers());
  Source.before(
      Source.Kernel.getReturnTypeSourceRange(),
      fmt::format("__attribute__((reqd_work_group_size({}))) ", fmt::join(Plan.Local.Size, ", ")));
  return Source.unsafe(fmt::format("require groups of {}", toString(Plan.Local)),
                       "the host must launch groups of exactly that size", {.Local = Plan.Local});
}

Fix addFpgaSimd(Editor &Source, const FixPlan &Plan) {
  constexpr int64_t UsualGroup = 64;
  const KernelFacts &Facts = Source.Facts;
  const Extent Local = Facts.Run.localIsFixed() || Facts.BoundToLocalSize
                           ? Facts.Run.Local
                           : Extent{{UsualGroup, 1, 1}, Facts.Run.Local.Dimensions};
  require(Local[0] % Plan.Amount == 0 && Facts.Run.Global[0] % Local[0] == 0 &&
          !Facts.Declared.SimdWorkItems && !Source.hasOtherUsers());
  const std::string Size = Facts.Declared.RequiredLocal ? ""
                                                        : fmt::format(", reqd_work_group_size({})",
                                                                      fmt::join(Local.Size, ", "));
  Source.before(Source.Kernel.getReturnTypeSourceRange(),
                fmt::format("__attribute__((num_simd_work_items({}){})) ", Plan.Amount, Size));
  return Source.unsafe(fmt::format("run {} work-items side by side", Plan.Amount),
                       Size.empty()
                           ? "the kernel takes more of the FPGA's area"
                           : fmt::format("the host must launch groups of {}", toString(Local)),
                       {.Local = Local});
}

} // namespace kernlint
