// Turns double constants into floats.
#include "Makers.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

#include <cfloat>
#include <cmath>
#include <set>

namespace kernlint {
namespace {

using namespace clang;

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

} // namespace kernlint
