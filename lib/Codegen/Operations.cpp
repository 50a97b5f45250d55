// The operations behind each instruction, as a typical GPU expands them.
#include "kernlint/Codegen/Costs.h"

namespace kernlint {
namespace {

using namespace llvm;

constexpr Expansion Division{7, 1};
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
  else if (From.isFPOrFPVectorTy() || To.isFPOrFPVectorTy())
    Cost.Float = componentsOf(&To);
  return Cost;
}

/// A multiplication that feeds one addition is fused with it.
bool fuses(const Instruction &Product) {
  return Product.hasOneUse() &&
         is_contained<unsigned>({Instruction::Add, Instruction::FAdd, Instruction::FSub},
                                Product.user_back()->getOpcode());
}

Operations operationsOfCall(const CallBase &Call) {
  const Builtin Called = classify(Call);
  if (Called.Is == Builtin::Kind::Helper || Called.touchesMemory() || Call.arg_empty())
    return {};
  const Type &First = *Call.getArgOperand(0)->getType();
  if (Called.Is != Builtin::Kind::Pure)
    return {.Integer = 1};
  if (Called.has(Builtin::Converts))
    return conversion(First, *Call.getType());
  return First.isPointerTy() ? Operations{} : arithmetic(First, Called.Cost);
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
    return arithmetic(Number, Division);
  const bool Multiplies =
      is_contained<unsigned>({Instruction::Mul, Instruction::FMul}, Subject.getOpcode());
  return arithmetic(Number, {Multiplies ? Halves - (fuses(Subject) ? 1 : 0) : 1});
}

} // namespace

Operations operationsOf(const Instruction &Subject) {
  Operations Cost = stepsOf(Subject);
  if (Cost.Float > 0 && Subject.getOperand(0)->getType()->getScalarType()->isDoubleTy())
    Cost.Double =
        std::exchange(Cost.Float, 0) + std::exchange(Cost.Special, 0) * DoubleStepsPerSpecial;
  return Cost;
}

Operations operationsInFloat(const Instruction &Subject) {
  Operations Cost = stepsOf(Subject);
  Cost.DoubleConversion = 0;
  return Cost;
}

} // namespace kernlint
