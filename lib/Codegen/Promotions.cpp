#include "Listing.h"

#include "kernlint/Frontend/SourceMap.h"

#include "llvm/ADT/SetVector.h"

namespace kernlint {
namespace {

using namespace llvm;

bool isDouble(const Value *Subject) { return Subject->getType()->getScalarType()->isDoubleTy(); }

/// The instructions that double values connect with `Seed`.
SmallSetVector<const Instruction *, 8> connectedTo(const Instruction &Seed) {
  SmallSetVector<const Instruction *, 8> Group;
  Group.insert(&Seed);
  for (size_t I = 0; I < Group.size(); ++I) {
    for (const Value *Operand : Group[I]->operands())
      if (isa<Instruction>(Operand) && isDouble(Operand))
        Group.insert(cast<Instruction>(Operand));
    if (isDouble(Group[I]))
      for (const User *Reader : Group[I]->users())
        Group.insert(cast<Instruction>(Reader));
  }
  return Group;
}

/// Doubles in memory, in arguments or in variables are meant.
bool isIntended(const Instruction &Member, const SourceMap &Sources) {
  return isa<LoadInst, StoreInst>(Member) || (isDouble(&Member) && Sources.variableOf(Member)) ||
         (isa<CallBase>(Member) && !isPure(Member)) ||
         any_of(Member.operands(),
                [](const Value *Each) { return isa<Argument>(Each) && isDouble(Each); });
}

} // namespace

std::vector<Promotion> findPromotions(const Listing &Code) {
  const ControlFlow &Flow = Code.Of.Flow;
  const SourceMap &Sources = Code.Of.Sources;
  std::vector<Promotion> Found;
  DenseMap<const DILocation *, size_t> ByPlace;
  DenseSet<const Instruction *> Seen;
  for (const BasicBlock *Block : Flow.Blocks) {
    for (const Instruction &Next : *Block) {
      if (!isa<FPExtInst, SIToFPInst, UIToFPInst>(Next) || !isDouble(&Next) || Seen.contains(&Next))
        continue;
      const auto Group = connectedTo(Next);
      Seen.insert(Group.begin(), Group.end());
      if (any_of(Group, [&](auto *Member) { return isIntended(*Member, Sources); }))
        continue;
      for (const Instruction *Member : Group) {
        std::optional<Site> Constant = Sources.promotingConstant(Member->getDebugLoc());
        if (!Constant)
          continue;
        for (const Instruction *Each : Group)
          ByPlace.try_emplace(Each->getDebugLoc().get(), Found.size());
        Found.push_back({std::move(*Constant)});
        break;
      }
    }
  }
  // Where a float would give the same result, the optimiser has left no double to charge for.
  for (const Placed &Next : Code.Steps) {
    const auto Entry =
        Next.At->getDebugLoc() ? ByPlace.find(Next.At->getDebugLoc().get()) : ByPlace.end();
    if (Entry == ByPlace.end())
      continue;
    if (const Operations Cost = operationsOf(*Next.At); Cost.Double + Cost.DoubleConversion > 0) {
      Found[Entry->second].Cost[Next.Block].add(Cost, Next.Times);
      Found[Entry->second].InFloat[Next.Block].add(operationsInFloat(*Next.At), Next.Times);
    }
  }
  return Found;
}

} // namespace kernlint
