// Which loops a compiler replaces by copies of their bodies, and which values are constants then.
#include "kernlint/Kernel/Recurrences.h"

#include "kernlint/Kernel/BackwardWalk.h"
#include "kernlint/Kernel/Inventory.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/TargetParser/Triple.h"

#include <algorithm>
#include <climits>

namespace kernlint {
namespace {

using namespace llvm;

/// To keep a private array in registers, compilers go further: up to this many instructions.
constexpr uint64_t LargestUnrolledCode = 4096;

/// The block with the loop's own condition.
const BasicBlock *testerOf(const Loop &Subject) {
  return Subject.isRotatedForm() ? Subject.getLoopLatch() : Subject.getHeader();
}

/// The trips of `for (i = y - 1; i < y + 2; ++i)`, which scalar evolution leaves open for fear
/// that `y + 2` wraps.
std::optional<unsigned> windowTrips(const ICmpInst &Test, const Loop &Subject,
                                    ScalarEvolution &Evolution) {
  const bool Strict = ICmpInst::isLT(Test.getPredicate());
  const auto *Gap = dyn_cast<SCEVAddRecExpr>(Evolution.getMinusSCEV(
      Evolution.getSCEV(Test.getOperand(0)), Evolution.getSCEV(Test.getOperand(1))));
  if (!Gap || Gap->getLoop() != &Subject || !Gap->isAffine() ||
      !(Strict || ICmpInst::isLE(Test.getPredicate())))
    return std::nullopt;
  const auto *Start = dyn_cast<SCEVConstant>(Gap->getStart());
  const auto *Step = dyn_cast<SCEVConstant>(Gap->getOperand(1));
  if (!Start || !Step || !Start->getAPInt().isNegative() || !Start->getAPInt().isSignedIntN(31) ||
      !Step->getAPInt().isStrictlyPositive())
    return std::nullopt;
  return (-Start->getAPInt().getSExtValue() - (Strict ? 1 : 0)) / Step->getAPInt().getSExtValue() +
         1;
}

/// The arguments, calls and loads that a value is made from.
SmallPtrSet<const Value *, 4> unknownsIn(const Value *Subject, const Loop &Around) {
  SmallPtrSet<const Value *, 4> Found;
  const auto Note = [&](const Value *Each) {
    return isa<Argument>(Each) && Found.insert(Each).second;
  };
  Note(Subject);
  for (BackwardWalk Walk({Subject}); const Instruction *Next = Walk.next();) {
    if (isa<CallBase, LoadInst>(Next)) {
      Found.insert(Next);
    } else if (!isa<PHINode>(Next) || Around.contains(Next)) {
      for_each(Next->operand_values(), Note);
      Walk.through(*Next);
    }
  }
  return Found;
}

/// As where both arms of a branch step a counter.
bool armsAgree(const Instruction &Phi) {
  const auto *First = dyn_cast<Instruction>(Phi.getOperand(0));
  return First && Phi.getNumOperands() > 1 && isPure(*First) &&
         all_of(Phi.operands(), [&](const Value *Each) {
           return isa<Instruction>(Each) && First->isIdenticalTo(cast<Instruction>(Each));
         });
}

bool isWorthUnrolling(const Loop &Subject, unsigned Trips) {
  if (Trips <= LongestUnrolledLoop)
    return true;
  uint64_t Size = 0;
  for (const BasicBlock *Block : Subject.blocks())
    Size += Block->size();
  return Size * Trips <= LargestUnrolledCode && usesPrivateMemory(Subject);
}

} // namespace

bool usesPrivateMemory(const Loop &Subject) {
  return any_of(Subject.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &Next) {
      const Value *Pointer = getLoadStorePointerOperand(&Next);
      return Pointer && isa<AllocaInst>(getUnderlyingObject(Pointer));
    });
  });
}

std::optional<unsigned> unrollRequest(const Loop &Loop) {
  if (getBooleanLoopAttribute(&Loop, "llvm.loop.unroll.disable"))
    return 1;
  if (getBooleanLoopAttribute(&Loop, "llvm.loop.unroll.enable") ||
      getBooleanLoopAttribute(&Loop, "llvm.loop.unroll.full"))
    return 0;
  return getOptionalIntLoopAttribute(&Loop, "llvm.loop.unroll.count");
}

void Recurrences::countTrips() {
  if (Flow.Loops.empty())
    return;
  static const TargetLibraryInfoImpl NoLibrary{Triple("spir64")};
  TargetLibraryInfo Library(NoLibrary);
  AssumptionCache Assumptions(Flow.Code);
  // Scalar evolution only reads these two, though its interface does not say so.
  ScalarEvolution Evolution(Flow.Code, Library, Assumptions,
                            const_cast<DominatorTree &>(Flow.Dominators),
                            const_cast<LoopInfo &>(Flow.LoopTree));
  for (const auto [Index, Loop] : enumerate(Flow.Loops)) {
    const BasicBlock *Tester = testerOf(*Loop);
    const auto *Test = dyn_cast_or_null<ICmpInst>(conditionOf(*Tester));
    // To count up to an unknown, scalar evolution looks at every condition before the loop, which
    // takes cubic time in all. Such a count is constant only if the unknowns cancel.
    if (!Test || !Loop->isLoopExiting(Tester) ||
        (unknownsIn(Test->getOperand(0), *Loop).empty() !=
         unknownsIn(Test->getOperand(1), *Loop).empty()))
      continue;
    if (const auto *Count = dyn_cast<SCEVConstant>(Evolution.getExitCount(Loop, Tester)))
      Trips[Index] = Count->getAPInt().getLimitedValue(INT_MAX) + (Loop->isRotatedForm() ? 1 : 0);
    else if (!Loop->isRotatedForm() && Loop->contains(Tester->getTerminator()->getSuccessor(0)))
      Trips[Index] = windowTrips(*Test, *Loop, Evolution);
  }
}

bool Recurrences::isFolded(const Value *Subject) const {
  return isa<Constant>(Subject) || Folded.contains(Subject);
}

bool Recurrences::isDecided(const BasicBlock &Block) const {
  const Loop *Around = Flow.LoopTree.getLoopFor(&Block);
  return isFolded(conditionOf(Block)) ||
         (Around && isUnrolled(*Around) && constantTrips(*Around) && &Block == testerOf(*Around));
}

bool Recurrences::mayFold(const Instruction &Subject) const {
  if (isa<PHINode>(Subject)) {
    if (!all_of(inputsOf(Subject), [&](const Value *Operand) { return isFolded(Operand); }))
      return false;
    if (Flow.LoopTree.isLoopHeader(Subject.getParent()))
      return isUnrolled(*Flow.loopOf(Subject));
    return armsAgree(Subject) ||
           all_of(Flow.decidersOf(Flow.indexOf(Subject.getParent())),
                  [&](unsigned Decider) { return isDecided(*Flow.Blocks[Decider]); });
  } else if (const auto *Load = dyn_cast<LoadInst>(&Subject)) {
    if (Load->getPointerAddressSpace() != ConstantSpace)
      return false;
  } else if (!isPure(Subject) || is_contained({Builtin::Kind::WorkItem, Builtin::Kind::ImageQuery},
                                              kernlint::classify(Subject).Is)) {
    return false;
  }
  return all_of(inputsOf(Subject), [&](const Value *Operand) { return isFolded(Operand); });
}

bool Recurrences::mayUnroll(const Loop &Loop) const {
  const std::optional<unsigned> Asked = unrollRequest(Loop);
  const unsigned Count = constantTrips(Loop).value_or(0);
  if (Asked ? *Asked != 0 && *Asked < std::max(Count, 2U) : !isWorthUnrolling(Loop, Count))
    return false;
  const BasicBlock *Tester = testerOf(Loop);
  return Count > 0 ||
         (Loop.isLoopExiting(Tester) && conditionOf(*Tester) && isFolded(conditionOf(*Tester)));
}

/// A counter is constant only if its loop unrolls, and the reverse, so this starts from "all are"
/// and takes away what cannot be.
void Recurrences::foldUnrolledLoops() {
  std::vector<const Instruction *> Candidates;
  for (const BasicBlock *Block : Flow.Blocks) {
    for (const Instruction &Next : *Block) {
      if ((isa<PHINode>(Next) && Flow.LoopTree.isLoopHeader(Block)) || mayFold(Next)) {
        Folded.insert(&Next);
        Candidates.push_back(&Next);
      }
    }
  }
  for (bool Changed = true; Changed;) {
    const size_t Before = Candidates.size() - Rolled.size();
    llvm::erase_if(Candidates,
                   [&](const Instruction *Next) { return !mayFold(*Next) && Folded.erase(Next); });
    for (const Loop *Each : Flow.Loops)
      if (isUnrolled(*Each) && !mayUnroll(*Each))
        Rolled.insert(Each);
    Changed = Candidates.size() - Rolled.size() != Before;
  }
}

} // namespace kernlint
