// The words that a work-item holds at once. As in linear-scan allocation, a value lives from its
// definition to its last use, or to the end of a loop that uses it on every trip. That is exact for
// a warp, which runs both arms of a branch.
#include "Listing.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include "kernlint/Kernel/Chains.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

bool startsVarying(const Instruction &Subject) {
  if (!isa<CallBase>(Subject))
    return isa<AllocaInst>(Subject);
  const Builtin Called = classify(Subject);
  return Called.Is == Builtin::Kind::WorkItem ? scopeOfQuery(Called.Asks) == Scope::Item
                                              : !isPure(Subject);
}

/// Its users can do its work on the way, so it is its operand that lives on.
bool isFoldedIntoUse(const Instruction &Subject) {
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&Subject))
    return Address->hasAllConstantIndices();
  // A conversion of a vector is really one for each component, done where that is used.
  if (const auto *Component = dyn_cast<ExtractElementInst>(&Subject))
    return isa<CallBase>(Component->getVectorOperand()) &&
           isFoldedIntoUse(*cast<Instruction>(Component->getVectorOperand()));
  if (isa<CallBase>(Subject))
    return Subject.getType()->isVectorTy() && classify(Subject).has(Builtin::Converts);
  return isa<InsertElementInst, SExtInst, ZExtInst, TruncInst, BitCastInst, AddrSpaceCastInst,
             FreezeInst>(Subject) ||
         Subject.getOpcode() == Instruction::FNeg;
}

/// A scheduler does arithmetic as soon as it can, if that frees a register for the one it takes, or
/// starts a sum that will.
bool movesUp(const Instruction &Subject) {
  const auto *Fused = dyn_cast<IntrinsicInst>(&Subject);
  if (Fused && Fused->getIntrinsicID() == Intrinsic::fmuladd &&
      isa<Constant>(Fused->getArgOperand(2)))
    return true;
  return Subject.getType()->isFloatingPointTy() &&
         any_of(Subject.operand_values(),
                [](const Value *Each) { return isa<Instruction>(Each) && Each->hasOneUse(); }) &&
         isPure(Subject);
}

double wordsOf(const Instruction &Subject) {
  Type *Held = Subject.getType();
  // Truth values have registers of their own, and sizes are computed in 32 bits where they can be.
  if (!Held->isSized() || Held->isIntOrIntVectorTy(1) || Held->isTargetExtTy() ||
      isa<AllocaInst>(Subject))
    return 0;
  if (Held->isPointerTy())
    return is_contained({LocalSpace, PrivateSpace}, Held->getPointerAddressSpace()) ? 1 : 2;
  if (classify(Subject).Is == Builtin::Kind::WorkItem)
    return 1;
  const uint64_t Bytes = Subject.getDataLayout().getTypeStoreSize(Held);
  return Held->isHalfTy() ? 0.5 : static_cast<double>(divideCeil(Bytes, RegisterWordBytes));
}

/// A precise sine or power is more than one polynomial, and needs registers of its own.
double temporariesOf(const Instruction &Subject) {
  constexpr double LongFunction = 26;
  constexpr double Words = 8;
  return isa<CallBase>(Subject) &&
                 operationsOf(Subject).total() >= LongFunction * componentsOf(Subject.getType())
             ? Words
             : 0;
}

} // namespace

Varying findVarying(const Listing &Code) {
  SmallVector<const Instruction *> Sources;
  for (const Placed &Next : Code.Steps)
    if (startsVarying(*Next.At))
      Sources.push_back(Next.At);
  return dependentsOf(std::move(Sources));
}

void countLiveWords(StaticCosts &Costs, const Listing &Code, const Varying &Differs,
                    ArrayRef<HeldArray> Arrays) {
  DenseMap<const Value *, unsigned> Places(Code.Steps.size());
  DenseMap<const Loop *, unsigned> LoopEnds;
  unsigned BlockStart = 0;
  for (const auto [Number, Next] : enumerate(Code.Steps)) {
    unsigned Place = Number;
    if (movesUp(*Next.At)) {
      Place = BlockStart;
      for (const Value *Operand : Next.At->operands())
        Place = std::max(Place, Places.lookup(Operand));
    }
    Places[Next.At] = Place;
    if (!Next.At->isTerminator())
      continue;
    BlockStart = Number + 1;
    for (const Loop *Each = Code.Flow.loopOf(*Next.At); Each; Each = Each->getParentLoop())
      LoopEnds[Each] = Place;
  }

  DenseMap<const Value *, unsigned> Ends;
  std::vector<double> Changes(Code.Steps.size() + 1);
  for (const Placed &Next : reverse(Code.Steps)) {
    const Instruction &Defined = *Next.At;
    const unsigned Place = Places[&Defined];
    // Scalar units do little but integer arithmetic.
    if (!Differs.contains(&Defined) && !Defined.getType()->isFPOrFPVectorTy())
      continue;
    unsigned End = Place;
    for (const Use &Each : Defined.uses()) {
      const auto *Reader = cast<Instruction>(Each.getUser());
      if (const auto *Phi = dyn_cast<PHINode>(Reader))
        Reader = Phi->getIncomingBlock(Each)->getTerminator();
      End = std::max({End, Places.lookup(Reader), Ends.lookup(Reader)});
      for (const Loop *Around = Code.Flow.loopOf(*Reader); Around && !Around->contains(&Defined);
           Around = Around->getParentLoop())
        End = std::max(End, LoopEnds[Around]);
    }
    if (isFoldedIntoUse(Defined)) {
      Ends[&Defined] = End;
    } else {
      const double Words = wordsOf(Defined);
      Changes[Place] += Words;
      Changes[End] -= Words;
    }
  }
  for (const auto &[First, Last, Words] : Arrays) {
    Changes[First] += Words;
    Changes[Last] -= Words;
  }
  double Live = 0;
  for (const auto [Next, Change] : zip(Code.Steps, Changes)) {
    double &Most = Costs.Blocks[Next.Block].LiveWords;
    Most = std::max(Most, (Live += Change) + (Costs.Optimised ? temporariesOf(*Next.At) : 0));
  }
}

} // namespace kernlint
