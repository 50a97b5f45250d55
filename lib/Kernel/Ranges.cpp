#include "kernlint/Kernel/Ranges.h"

#include "kernlint/Frontend/Calls.h"
#include "kernlint/Kernel/ControlFlow.h"

namespace kernlint {
namespace {

using namespace llvm;

ConstantRange rangeWithin(unsigned Depth, const Value &Integer,
                          function_ref<std::optional<int64_t>(const Value &)> Given) {
  const unsigned Bits = Integer.getType()->getIntegerBitWidth();
  if (const auto *Fixed = dyn_cast<ConstantInt>(&Integer))
    return {Fixed->getValue()};
  if (const std::optional<int64_t> Said = Given ? Given(Integer) : std::nullopt)
    return {APInt(64, *Said).sextOrTrunc(Bits)};
  const auto Of = [&](unsigned Operand) {
    return rangeWithin(Depth - 1, *cast<User>(Integer).getOperand(Operand), Given);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Integer); Binary && Depth > 0)
    return Of(0).binaryOp(Binary->getOpcode(), Of(1));
  if (isa<SExtInst, ZExtInst, TruncInst>(Integer) && Depth > 0)
    return Of(0).castOp(cast<CastInst>(Integer).getOpcode(), Bits);
  const Builtin Called = classify(Integer);
  if (!Called.has(Builtin::Floors | Builtin::Caps) || Depth == 0 ||
      !all_of(cast<CallBase>(Integer).args(),
              [&](const Value *Each) { return Each->getType() == Integer.getType(); }))
    return ConstantRange::getFull(Bits);
  ConstantRange Kept = Of(0);
  if (Called.has(Builtin::Floors))
    Kept = Called.Signed ? Kept.smax(Of(1)) : Kept.umax(Of(1));
  if (const unsigned Last = cast<CallBase>(Integer).arg_size() - 1; Called.has(Builtin::Caps))
    Kept = Called.Signed ? Kept.smin(Of(Last)) : Kept.umin(Of(Last));
  return Kept;
}

} // namespace

ConstantRange rangeOf(const Value &Integer,
                      function_ref<std::optional<int64_t>(const Value &)> Given) {
  // Nothing is remembered, so the work may double with each step.
  constexpr unsigned Deepest = 10;
  return rangeWithin(Deepest, Integer, Given);
}

const Value *withoutCasts(const Value *Integer) {
  while (isa<SExtInst, ZExtInst, TruncInst>(Integer))
    Integer = cast<CastInst>(Integer)->getOperand(0);
  return Integer;
}

std::optional<Ordering> orderingIn(const BasicBlock &Block, bool OrPointers) {
  const auto *Test = dyn_cast_or_null<ICmpInst>(conditionOf(Block));
  if (!Test || Test->isEquality() ||
      !(OrPointers || Test->getOperand(0)->getType()->isIntegerTy()) ||
      !isa<BranchInst>(Block.getTerminator()))
    return std::nullopt;
  const bool Falls = ICmpInst::isGT(Test->getPredicate()) || ICmpInst::isGE(Test->getPredicate());
  return Ordering{Test->getOperand(Falls ? 1 : 0),
                  Test->getOperand(Falls ? 0 : 1),
                  Test->isStrictPredicate(),
                  Test->isSigned(),
                  Block.getTerminator()->getSuccessor(0),
                  Block.getTerminator()->getSuccessor(1)};
}

} // namespace kernlint
