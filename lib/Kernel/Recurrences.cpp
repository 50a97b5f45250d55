#include "kernlint/Kernel/Recurrences.h"

#include "kernlint/Kernel/Inventory.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;
using Change = Recurrences::Change;

bool keepsValue(const Instruction &Subject) {
  return isa<SExtInst, ZExtInst, TruncInst, AddrSpaceCastInst, PtrToIntInst, IntToPtrInst>(Subject);
}

} // namespace

User::const_op_range inputsOf(const Instruction &Subject) {
  const auto *Call = dyn_cast<CallBase>(&Subject);
  return Call ? Call->args() : Subject.operands();
}

bool isPure(const Instruction &Subject) {
  if (const auto *Call = dyn_cast<CallBase>(&Subject)) {
    const Builtin::Kind Is = classify(*Call).Is;
    return Is == Builtin::Kind::WorkItem || Is == Builtin::Kind::ImageQuery ||
           (Is == Builtin::Kind::Pure && none_of(Call->args(), [](const Value *Each) {
              return Each->getType()->isPointerTy();
            }));
  }
  return !isa<PHINode, AllocaInst>(Subject) && !Subject.isTerminator() &&
         (!Subject.mayReadOrWriteMemory() || loadsArgument(Subject));
}

Recurrences::Recurrences(const ControlFlow &Flow) : Flow(Flow), Trips(Flow.Loops.size()) {
  countTrips();
  foldUnrolledLoops();
}

Change Recurrences::of(const Value *Subject, const Loop &Loop) const {
  const auto *Inside = dyn_cast<Instruction>(Subject);
  if (!Inside || !Loop.contains(Inside))
    return Change::None;
  const auto [Entry, New] = Known.try_emplace({Subject, &Loop}, Change::Other);
  if (!New)
    return Entry->second;
  const Change Found = classify(*Inside, Loop);
  return Known[{Subject, &Loop}] = Found;
}

Change Recurrences::classify(const Instruction &Subject, const Loop &Loop) const {
  if (const auto *Phi = dyn_cast<PHINode>(&Subject)) {
    const bool Counts =
        Phi->getParent() == Loop.getHeader() && Loop.getLoopLatch() &&
        Phi->getType()->getScalarType()->isIntOrPtrTy() &&
        addsInvariant(Phi->getIncomingValueForBlock(Loop.getLoopLatch()), *Phi, Loop);
    return Counts ? Change::Linear : Change::Other;
  }
  // The evaluator gives one address of shared memory one value, so such a load is as a function.
  const auto *Load = dyn_cast<LoadInst>(&Subject);
  if (!isPure(Subject) && (!Load || Load->getPointerAddressSpace() == PrivateSpace))
    return Change::Other;

  SmallVector<Change, 3> Inputs;
  for (const Value *Operand : inputsOf(Subject))
    Inputs.push_back(of(Operand, Loop));
  if (is_contained(Inputs, Change::Other))
    return Change::Other;
  if (!is_contained(Inputs, Change::Linear))
    return Change::None;
  const unsigned Opcode = Subject.getOpcode();
  if (keepsValue(Subject) || Opcode == Instruction::Add || Opcode == Instruction::Sub ||
      Opcode == Instruction::GetElementPtr)
    return Change::Linear;
  if (Opcode == Instruction::Mul || kernlint::classify(Subject).has(Builtin::ShortProduct))
    return Inputs[0] == Change::None || Inputs[1] == Change::None ? Change::Linear : Change::Other;
  return Opcode == Instruction::Shl && Inputs[1] == Change::None ? Change::Linear : Change::Other;
}

unsigned Recurrences::carriedOperand(const Instruction &Link, const Loop &Loop) const {
  return Link.getOpcode() == Instruction::Add && of(Link.getOperand(0), Loop) == Change::None ? 1
                                                                                              : 0;
}

bool Recurrences::addsInvariant(const Value *Next, const PHINode &Phi, const Loop &Loop) const {
  while (Next != &Phi) {
    const auto *Step = dyn_cast<Instruction>(Next);
    if (!Step || !(keepsValue(*Step) || isa<GetElementPtrInst>(Step) ||
                   is_contained({Instruction::Add, Instruction::Sub}, Step->getOpcode())))
      return false;
    const unsigned Carried = carriedOperand(*Step, Loop);
    Next = Step->getOperand(Carried);
    for (const Use &Other : Step->operands())
      if (Other.getOperandNo() != Carried && of(Other, Loop) != Change::None)
        return false;
  }
  return true;
}

const ICmpInst *Recurrences::closedExit(const BasicBlock &Block, const Loop &Loop) const {
  const auto *Test = dyn_cast_or_null<ICmpInst>(conditionOf(Block));
  if (!Test || Flow.LoopTree.getLoopFor(&Block) != &Loop || !Loop.isLoopExiting(&Block) ||
      !Loop.getLoopLatch() || !Flow.Dominators.dominates(&Block, Loop.getLoopLatch()))
    return nullptr;
  const Change Left = of(Test->getOperand(0), Loop);
  const Change Right = of(Test->getOperand(1), Loop);
  return std::max(Left, Right) == Change::Linear ? Test : nullptr;
}

bool Recurrences::isCountable(const Loop &Loop) const {
  return any_of(Loop.blocks(), [&](const BasicBlock *Block) { return closedExit(*Block, Loop); });
}

} // namespace kernlint
