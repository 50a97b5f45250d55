#include "Finders.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Module.h"

namespace kernlint {
namespace {

using namespace llvm;
using Endless = Endlessness::Cause;

/// Whether the types alone keep work-items from taking this way out, as in `unsigned i >= 0`.
bool neverLeaves(BasicBlock &Block, const Loop &Subject) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || !Branch->isConditional())
    return false;
  Value *Test = Branch->getCondition();
  if (auto *Compare = dyn_cast<ICmpInst>(Test)) {
    // With flags ignored, wrapping stays as defined as it is on any device.
    const SimplifyQuery Query(Block.getDataLayout(), nullptr, nullptr, nullptr, nullptr,
                              /*UseInstrInfo=*/false, /*CanUseUndef=*/false);
    Test = simplifyICmpInst(Compare->getPredicate(), Compare->getOperand(0), Compare->getOperand(1),
                            Query);
  }
  const auto *Known = dyn_cast_or_null<ConstantInt>(Test);
  return Known && Subject.contains(Branch->getSuccessor(Known->isOne() ? 0 : 1));
}

/// Loads are left out: another work-item may change what they read.
bool neverChanges(const BasicBlock &Block, const Loop &Subject) {
  const Value *Test = conditionOf(Block);
  const auto *Compare = dyn_cast_or_null<CmpInst>(Test);
  return Compare ? all_of(Compare->operands(),
                          [&](const Value *Each) { return Subject.isLoopInvariant(Each); })
                 : Test && Subject.isLoopInvariant(Test);
}

std::optional<Endless> judge(const Loop &Subject, const LoopNotes &Notes) {
  SmallVector<BasicBlock *> Exits;
  Subject.getExitingBlocks(Exits);
  if (Exits.empty())
    return Endless::NoExit;
  if (all_of(Exits, [&](BasicBlock *Block) { return neverChanges(*Block, Subject); }))
    return Endless::NeverChanges;
  if (all_of(Exits, [&](BasicBlock *Block) { return neverLeaves(*Block, Subject); }))
    return Endless::AlwaysTrue;
  return Notes.Stalls ? std::optional(Endless::Stalls) : std::nullopt;
}

} // namespace

std::vector<Endlessness> findEndlessLoops(const Inquiry &In) {
  std::vector<Endlessness> Found;
  const Counter &Seen = In.Counted.Seen;
  for (const auto [Subject, Notes] : zip(In.Model.Flow.Loops, Seen.Loops)) {
    // The witness is a work-item that came round.
    const unsigned Latch = In.Model.Flow.indexOf(Subject->getLoopLatch());
    const std::optional<Endless> Why =
        Subject->getLoopLatch() && Seen.Visited[Latch] ? judge(*Subject, Notes) : std::nullopt;
    if (Why)
      Found.push_back({In.Model.Flow.indexOf(Subject), *Why,
                       Why == Endless::Stalls || Why == Endless::NeverChanges
                           ? In.Setting.behind(Notes.Stalls.value_or(0) | Seen.Controls[Latch])
                           : Assumptions{}});
  }
  return Found;
}

} // namespace kernlint
