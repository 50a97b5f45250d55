#include "Slice.h"

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {

using namespace llvm;

Slice::Slice(const ControlFlow &Flow, const Inventory &Sites, bool StoredValues, bool Replays,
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

  DenseMap<const Instruction *, const AccessSite *> Loads;
  std::vector<std::vector<const AccessSite *>> Writers(Sites.Objects.size());
  for (const AccessSite &Site : Sites.PrivateAccesses) {
    if (Site.Kind != AccessKind::Load)
      Writers[Site.Object].push_back(&Site);
    else if (!Site.Ambiguous)
      Loads[Site.At] = &Site;
  }
  for (const AccessSite &Site : Replays ? ArrayRef(Sites.Accesses) : ArrayRef<AccessSite>()) {
    if (Site.Kind == AccessKind::Load && !Site.Atomic)
      Loads[Site.At] = &Site;
    else
      for (const unsigned Object : Sites.objectsBehind(Site.Pointer))
        Writers[Object].push_back(&Site);
  }

  while (const Instruction *Next = Walk.next()) {
    Values.insert(Next);
    Walk.through(*Next);
    const AccessSite *Load = Loads.lookup(Next);
    if (!Load)
      continue;
    for (const unsigned Object : Sites.objectsBehind(Load->Pointer))
      if ((Load->Memory == Space::Private ||
           none_of(Writers[Object], std::mem_fn(&AccessSite::Atomic))) &&
          Followed.insert(Object).second)
        for (const AccessSite *Writer : Writers[Object])
          Walk.add({Writer->Pointer, Writer->Index, Writer->Stored});
  }
}

} // namespace kernlint
