#include "kernlint/Codegen/Costs.h"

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

/// One operation with a constant that a float holds exactly gives the same result in float, and
/// compilers know it.
bool narrowsForFree(ArrayRef<const Instruction *> Group) {
  const auto Arithmetic =
      to_vector(make_filter_range(Group, [](auto *Each) { return !isa<CastInst>(Each); }));
  return Arithmetic.size() == 1 && !isa<CallBase>(Arithmetic.front()) &&
         all_of(Arithmetic.front()->operands(), [](const Value *Operand) {
           const auto *Number = dyn_cast<ConstantFP>(Operand);
           return Number ? ConstantFP::isValueValidForType(Type::getFloatTy(Number->getContext()),
                                                           Number->getValueAPF())
                         : isa<FPExtInst>(Operand);
         });
}

} // namespace

std::vector<PromotedCode> findPromotions(const ControlFlow &Flow, const SourceMap &Sources) {
  std::vector<PromotedCode> Found;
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
        Found.push_back({std::move(*Constant),
                         {Group.begin(), Group.end()},
                         narrowsForFree(Group.getArrayRef())});
        break;
      }
    }
  }
  return Found;
}

} // namespace kernlint
