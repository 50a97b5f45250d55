#include "Garbage.h"

#include "llvm/IR/Instructions.h"

#include <bit>

namespace kernlint {
namespace {

using namespace llvm;

Shadow rearranged(const Instruction &Step, function_ref<Shadow(const Value *)> Of) {
  Shadow Result(componentsOf(Step.getType()));
  Shadow Parts = Of(Step.getOperand(0));
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Step)) {
    append_range(Parts, Of(Step.getOperand(1)));
    for (const auto [Part, From] : zip(Result, Shuffle->getShuffleMask()))
      Part = From < 0 ? Garbage() : Parts[From];
    return Result;
  }
  const auto *Place = dyn_cast<ConstantInt>(Step.operands().end()[-1]);
  if (!Place || Place->getZExtValue() >= Parts.size())
    return Result;
  if (isa<ExtractElementInst>(Step))
    return {Parts[Place->getZExtValue()]};
  Parts[Place->getZExtValue()] = Of(Step.getOperand(1)).front();
  return Parts;
}

/// As in `x & 0xff00`, by which a field is set in a word; `x << 1`, and `x * 0`.
bool masksOperand(const Instruction &Step) {
  return any_of(Step.operand_values(), [&](const Value *Each) {
    const auto *Fixed = dyn_cast<Constant>(Each);
    return Step.getOpcode() == Instruction::And || Step.getOpcode() == Instruction::Shl ||
           (Step.getOpcode() == Instruction::Mul && Fixed && Fixed->isNullValue());
  });
}

} // namespace

void Garbage::add(const Garbage &More) {
  const uint64_t Both = Lanes | More.Lanes;
  if (std::countr_zero(More.Lanes) < std::countr_zero(Lanes))
    *this = More;
  Lanes = Both;
}

Shadow passOn(const Instruction &Step, function_ref<Shadow(const Value *)> Of) {
  if (isa<ShuffleVectorInst, ExtractElementInst, InsertElementInst>(Step))
    return rearranged(Step, Of);
  Shadow Result(componentsOf(Step.getType()));
  const Builtin Called = classify(Step);
  const bool Computes =
      isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, GetElementPtrInst>(Step) ||
      (Called.Is == Builtin::Kind::Pure && !Called.has(Builtin::Selects) &&
       Called.Operation != "#shuffle");
  if (!Computes || masksOperand(Step))
    return Result;
  for (const Value *Operand : Step.operand_values()) {
    const Shadow Parts = Of(Operand);
    // A cast between shapes is how three components are moved as four.
    if (Parts.size() != Result.size() && isa<CastInst>(Step))
      return Result;
    for (size_t I = 0; I < std::max(Parts.size(), Result.size()); ++I)
      Result[I % Result.size()].add(Parts[I % Parts.size()]);
  }
  for (Garbage &Part : Result)
    Part.Reader = Part.Reader ? Part.Reader : &Step;
  return Result;
}

} // namespace kernlint
