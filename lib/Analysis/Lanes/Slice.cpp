#include "Lanes/Slice.h"

#include "llvm/IR/Instructions.h"

namespace kernlint {

using namespace llvm;

Slice::Slice(const ControlFlow &Flow, const Inventory &Sites, bool StoredValues) {
  std::vector<const Instruction *> Pending;
  const auto Need = [&](std::initializer_list<const Value *> Needed) {
    for (const Value *Each : Needed)
      if (isa_and_nonnull<Instruction>(Each) && Values.insert(Each).second)
        Pending.push_back(cast<Instruction>(Each));
  };
  for (const BasicBlock *Block : Flow.Blocks)
    Need({conditionOf(*Block)});
  for (const AccessSite &Site : Sites.Accesses)
    if (Site.Memory != Space::Image)
      Need({Site.Pointer, Site.Index, Site.Count, Site.Step, StoredValues ? Site.Stored : nullptr});

  DenseMap<const Instruction *, const AccessSite *> PrivateLoads;
  std::vector<std::vector<const AccessSite *>> Writers(Sites.Objects.size());
  for (const AccessSite &Site : Sites.PrivateAccesses) {
    if (Site.Kind == AccessKind::Load)
      PrivateLoads[Site.At] = &Site;
    else
      Writers[Site.Object].push_back(&Site);
  }

  while (!Pending.empty()) {
    const Instruction *Next = Pending.back();
    Pending.pop_back();
    for (const Value *Operand : Next->operands())
      Need({Operand});
    const AccessSite *Load = PrivateLoads.lookup(Next);
    if (Load && !Load->Ambiguous && Followed.insert(Load->Object).second)
      for (const AccessSite *Writer : Writers[Load->Object])
        Need({Writer->Pointer, Writer->Index, Writer->Stored});
  }
}

} // namespace kernlint
