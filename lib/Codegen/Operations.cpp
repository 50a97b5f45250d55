// The operations behind each instruction, as a typical GPU expands them.
#include "Listing.h"

#include "kernlint/Language/Exchanges.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Operator.h"

namespace kernlint {
namespace {

using namespace llvm;

constexpr Expansion Division{7, 1};
/// Under relaxed math, a function is its special operations and a scaling for each.
Expansion relaxed(Expansion Precise) {
  return Precise.Special > 0 ? Expansion{std::min(Precise.Plain, Precise.Special), Precise.Special}
                             : Precise;
}
/// A reduction or a scan is a tree, with a shuffle and an operation on each of five levels.
constexpr double StepsOfTree = 10;
/// Without special units for doubles, they are iterated to full precision.
constexpr double DoubleStepsPerSpecial = 10;

/// Integer units are 32 bits wide.
double wordsOf(const Type &Number) { return Number.isIntOrIntVectorTy(64) ? 2 : 1; }

Operations arithmetic(const Type &Number, Expansion Steps) {
  Operations Cost;
  const double Count = componentsOf(&Number);
  (Number.isFPOrFPVectorTy() ? Cost.Float : Cost.Integer) = Count * wordsOf(Number) * Steps.Plain;
  Cost.Special = Count * Steps.Special;
  return Cost;
}

Operations conversion(const Type &From, const Type &To) {
  Operations Cost;
  if (From.getScalarType()->isDoubleTy() != To.getScalarType()->isDoubleTy())
    Cost.DoubleConversion = componentsOf(&To);
  else if (From.isFPOrFPVectorTy() && !To.isFPOrFPVectorTy())
    Cost.Rounding = componentsOf(&To);
  else if (To.isFPOrFPVectorTy())
    Cost.Float = componentsOf(&To);
  return Cost;
}

/// A multiplication that feeds one addition is fused with it.
bool fuses(const Instruction &Product) {
  return Product.hasOneUse() && is_contained<unsigned>({Instruction::Add, Instruction::Or,
                                                        Instruction::FAdd, Instruction::FSub},
                                                       Product.user_back()->getOpcode());
}

/// An address takes one instruction, which scales its index and adds to it.
bool onlyIndexes(const Instruction &Sum) {
  return Sum.hasOneUse() &&
         (isa<GetElementPtrInst>(Sum.user_back()) ||
          (isa<SExtInst, ZExtInst>(Sum.user_back()) && onlyIndexes(*Sum.user_back())));
}

Operations operationsOfCall(const CallBase &Call) {
  const Builtin Called = classify(Call);
  if (Called.Is == Builtin::Kind::Helper || Called.touchesMemory() || Call.arg_empty() ||
      isAssumeLikeIntrinsic(&Call))
    return {};
  const Type &First = *Call.getArgOperand(0)->getType();
  if (folds(Called.Shares) && !Called.has(Builtin::Votes))
    return arithmetic(First, {StepsOfTree});
  if (Called.Is != Builtin::Kind::Pure)
    return {.Integer = 1};
  if (Called.has(Builtin::Converts))
    return conversion(First, *Call.getType());
  if (First.getScalarType()->isFloatTy()) {
    const double Count = componentsOf(&First) * Called.Cost.Plain;
    if (is_contained<StringRef>({"floor", "ceil", "trunc", "rint", "round"}, Called.Name))
      return {.Rounding = Count};
    if (Called.has(Builtin::Floors | Builtin::Caps) ||
        is_contained<StringRef>({"fmin", "fmax", "minnum", "maxnum"}, Called.Name))
      return {.Comparison = Count};
  }
  const bool Relaxed =
      isa<FPMathOperator>(Call) && Call.hasApproxFunc() && !First.getScalarType()->isDoubleTy();
  return First.isPointerTy() ? Operations{}
                             : arithmetic(First, Relaxed ? relaxed(Called.Cost) : Called.Cost);
}

/// Arithmetic on doubles counts as on floats here.
Operations stepsOf(const Instruction &Subject) {
  if (const auto *Call = dyn_cast<CallBase>(&Subject))
    return operationsOfCall(*Call);
  if (Subject.isTerminator())
    return {.Control = Subject.getNumSuccessors() > 1 ? 1.0 : 0.0};
  if (const auto *Cast = dyn_cast<CastInst>(&Subject))
    return isa<BitCastInst>(Cast) ? Operations{}
                                  : conversion(*Cast->getSrcTy(), *Cast->getDestTy());
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&Subject))
    return {.Integer = Address->hasAllConstantIndices() ? 0.0 : 1.0};
  if (isa<SelectInst>(Subject))
    return {.Integer = static_cast<double>(componentsOf(Subject.getType()))};
  if (!isa<BinaryOperator, CmpInst>(Subject))
    return {};

  const Type &Number = *Subject.getOperand(0)->getType();
  if (isa<FCmpInst>(Subject) && Number.getScalarType()->isFloatTy())
    return {.Comparison = static_cast<double>(componentsOf(&Number))};
  const auto *Divisor = dyn_cast<Constant>(Subject.getOperand(1));
  // Each half of a wide product or quotient depends on both halves of its operands.
  const double Halves = wordsOf(Number);
  if (Subject.isIntDivRem()) {
    const auto *Known = dyn_cast_or_null<ConstantInt>(Divisor);
    return arithmetic(Number, !Divisor                                  ? Expansion{16 * Halves, 1}
                              : Known && Known->getValue().isPowerOf2() ? Expansion{1, 0}
                                                                        : Expansion{4 * Halves, 0});
  }
  if (Subject.getOpcode() == Instruction::FDiv)
    return arithmetic(Number, Subject.hasAllowReciprocal() && !Number.getScalarType()->isDoubleTy()
                                  ? relaxed(Division)
                                  : Division);
  if (onlyIndexes(Subject))
    return {};
  const bool Multiplies =
      is_contained<unsigned>({Instruction::Mul, Instruction::FMul}, Subject.getOpcode());
  if (Subject.getOpcode() == Instruction::Shl && Divisor && fuses(Subject))
    return {};
  return arithmetic(Number, {Multiplies ? Halves - (fuses(Subject) ? 1 : 0) : 1});
}

} // namespace

Operations operationsOf(const Instruction &Subject, const Loop *Around) {
  Operations Cost = stepsOf(Subject);
  // The other half of the work is the divisor's reciprocal, which leaves the loop.
  if (Around && Cost.Special > 0 && Subject.isIntDivRem() &&
      Subject.getType()->getScalarSizeInBits() <= 32 &&
      Around->isLoopInvariant(Subject.getOperand(1)))
    return {.Integer = Cost.Integer / 2};
  const Type *Number = Cost.Float > 0 ? Subject.getOperand(0)->getType()->getScalarType() : nullptr;
  if (Number && Number->isDoubleTy())
    Cost.Double =
        std::exchange(Cost.Float, 0) + std::exchange(Cost.Special, 0) * DoubleStepsPerSpecial;
  else if (Number && Number->isHalfTy() && Cost.Special == 0 && !isa<CastInst>(Subject))
    Cost.Half = std::exchange(Cost.Float, 0);
  return Cost;
}

Operations operationsInFloat(const Instruction &Subject) {
  Operations Cost = stepsOf(Subject);
  Cost.DoubleConversion = 0;
  return Cost;
}

} // namespace kernlint
