#include "Slice.h"

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {

using namespace llvm;

Slice::Slice(const ControlFlow &Flow, const Inventory &Sites, bool StoredValues,
             ArrayRef<Watch> Watches) {
  BackwardWalk Walk;
  for (const Watch &Each : Watches)
    Walk.add(Each.Values);
  for (const BasicBlock *Block : Flow.Blocks)
    Walk.add({conditionOf(*Block)});
  for (const AccessSite &Site : Sites.Accesses)
    if (Site.Memory != Space::Image)
      Walk.add(
          {Site.Pointer, Site.Index, Site.Count, Site.Step, StoredValues ? Site.Stored : nullptr});

  DenseMap<const Instruction *, const AccessSite *> PrivateLoads;
  std::vector<std::vector<const AccessSite *>> Writers(Sites.Objects.size());
  for (const AccessSite &Site : Sites.PrivateAccesses) {
    if (Site.Kind == AccessKind::Load)
      PrivateLoads[Site.At] = &Site;
    else
      Writers[Site.Object].push_back(&Site);
  }

  while (const Instruction *Next = Walk.next()) {
    Values.insert(Next);
    Walk.through(*Next);
    const AccessSite *Load = PrivateLoads.lookup(Next);
    if (Load && !Load->Ambiguous && Followed.insert(Load->Object).second)
      for (const AccessSite *Writer : Writers[Load->Object])
        Walk.add({Writer->Pointer, Writer->Index, Writer->Stored});
  }
}

} // namespace kernlint
