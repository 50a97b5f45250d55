#include "Sums.h"

#include "clang/AST/ASTContext.h"

#include <algorithm>

namespace kernlint {

using namespace clang;

namespace {

constexpr size_t MostTerms = 32;
constexpr unsigned MostSteps = 2000;
constexpr int64_t LargestCoefficient = int64_t{1} << 31;

class Expander {
public:
  explicit Expander(const Editor &Source) : Source(Source) {}

  Sum expand(const Expr *Value) {
    require(++Steps < MostSteps);
    Value = Value->IgnoreParens();
    if (const auto Number = Value->getIntegerConstantExpr(Source.Context))
      return Number->getExtValue();
    if (const auto *Cast = dyn_cast<CastExpr>(Value); Cast && keepsValue(*Cast))
      return expand(Cast->getSubExpr());
    if (dimensionAsked(Value, Query::GlobalId, Source.Context) == 0)
      return Sum::of(Sum::FirstId);
    if (const VarDecl *Variable = isa<DeclRefExpr>(Value) ? variableIn(Value) : nullptr)
      return Variable->hasInit() && !Source.changes(Variable) && isSteady(Variable->getInit())
                 ? expand(Variable->getInit())
                 : Sum::of(Variable);
    const auto *Binary = dyn_cast<BinaryOperator>(Value);
    if (!Binary ||
        (!Binary->isAdditiveOp() && Binary->getOpcode() != BO_Mul && Binary->getOpcode() != BO_Shl))
      return Sum::of(Value);
    const Sum Left = expand(Binary->getLHS());
    const Sum Right = expand(Binary->getRHS());
    if (Binary->getOpcode() == BO_Shl)
      return Right == Right.constantPart() % 31 && Right.constantPart() >= 0
                 ? Left * (int64_t{1} << Right.constantPart())
                 : Sum::of(Value);
    return Binary->getOpcode() == BO_Mul   ? Left * Right
           : Binary->getOpcode() == BO_Add ? Left + Right
                                           : Left - Right;
  }

private:
  bool keepsValue(const CastExpr &Cast) const {
    return Cast.getType()->isIntegerType() && Cast.getSubExpr()->getType()->isIntegerType() &&
           (Cast.getCastKind() == CK_LValueToRValue ||
            Source.Context.getIntWidth(Cast.getType()) >= 32);
  }

  /// An initialiser means the same later on only if nothing in it changes.
  bool isSteady(const Expr *Value) const {
    return llvm::none_of(nodesIn<DeclRefExpr>(Value), [&](const DeclRefExpr *Each) {
      return variableIn(Each) && Source.changes(variableIn(Each));
    });
  }

  const Editor &Source;
  unsigned Steps = 0;
};

} // namespace

std::optional<int64_t> dimensionAsked(const Stmt *Node, Query Asked, const ASTContext &Context) {
  const auto *Call = dyn_cast<CallExpr>(Node);
  if (!Call || !calleeOf(*Call).asks(Asked))
    return std::nullopt;
  const auto Number = Call->getArg(0)->getIntegerConstantExpr(Context);
  require(Number.has_value());
  return Number->getExtValue();
}

Sum::Sum(int64_t Constant) {
  require(Constant >= -LargestCoefficient && Constant <= LargestCoefficient);
  if (Constant)
    Terms[{}] = Constant;
}

Sum::Sum(const Editor &Source, const Expr *Value) : Sum(Expander(Source).expand(Value)) {}

Sum Sum::of(Factor Alone) {
  Sum Result;
  Result.Terms[{Alone}] = 1;
  return Result;
}

Sum Sum::operator+(const Sum &Other) const {
  Sum Result = *this;
  for (const auto &[Factors, Coefficient] : Other.Terms) {
    require(std::abs(Result.Terms[Factors] += Coefficient) <= LargestCoefficient &&
            Result.Terms.size() <= MostTerms);
    if (Result.Terms[Factors] == 0)
      Result.Terms.erase(Factors);
  }
  return Result;
}

Sum Sum::operator*(const Sum &Other) const {
  Sum Result;
  for (const auto &[Left, A] : Terms) {
    for (const auto &[Right, B] : Other.Terms) {
      std::vector<Factor> Both;
      std::ranges::merge(Left, Right, std::back_inserter(Both));
      require(Both.size() <= MostTerms);
      Sum Product;
      Product.Terms[Both] = A * B;
      Result = Result + Product;
    }
  }
  return Result;
}

int64_t Sum::constantPart() const { return Terms.contains({}) ? Terms.at({}) : 0; }

bool Sum::isMultipleOf(int64_t Divisor) const {
  return llvm::all_of(Terms, [&](const auto &Term) { return Term.second % Divisor == 0; });
}

bool Sum::isFixed(const Editor &Source) const {
  return llvm::all_of(Terms, [&](const auto &Term) {
    return llvm::all_of(Term.first, [&](Factor Each) {
      return llvm::any_of(Source.Kernel.parameters(), [&](const VarDecl *Formal) {
        return Formal == Each && !Source.changes(Formal);
      });
    });
  });
}

} // namespace kernlint
