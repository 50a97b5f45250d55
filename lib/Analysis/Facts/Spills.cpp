#include "Facts/Finders.h"

#include "kernlint/Frontend/SourceMap.h"

#include "llvm/IR/Operator.h"

#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;

/// Registers have no addresses, so every index must be known when the kernel is compiled.
bool hasDynamicIndex(const AccessSite &Site, const Recurrences &Changes) {
  if (Site.Index && !Changes.isFolded(Site.Index))
    return true;
  const Value *Pointer = Site.Pointer->stripPointerCasts();
  for (; const auto *Element = dyn_cast<GEPOperator>(Pointer);
       Pointer = Element->getPointerOperand()->stripPointerCasts())
    if (!all_of(Element->indices(), [&](const Value *Index) { return Changes.isFolded(Index); }))
      return true;
  return false;
}

/// Spilled words are interleaved by lane, so lanes that use one index are coalesced.
AccessWork spillTraffic(const AccessSite &Site, const Executions &Runs, const KernelModel &Model) {
  const Profile &Target = Model.Target;
  const double Words = std::ceil(Site.Shape.bytes() / double{BankBytes});
  const double Bytes = Runs.Warps * Words * Target.Lanes * BankBytes;
  AccessWork Work{Space::Private, Site.Kind, Site.Block, Site.Object};
  Work.Issued = {
      Runs.Warps * std::ceil(Site.Shape.bytes() / static_cast<double>(Target.RequestBytes)),
      Bytes / Target.GranuleBytes, Bytes / Target.GranuleBytes, Bytes / Target.LineBytes, Bytes};
  return Work;
}

} // namespace

std::vector<SpilledArray> addSpills(Workload &Work, const KernelModel &Model) {
  std::map<unsigned, std::vector<const AccessSite *>> ByObject;
  for (const AccessSite &Site : Model.Sites.PrivateAccesses)
    if (isa_and_nonnull<AllocaInst>(Model.Sites.Objects[Site.Object].Root))
      ByObject[Site.Object].push_back(&Site);

  std::vector<SpilledArray> Spills;
  for (const auto &[Object, Sites] : ByObject) {
    const Buffer &Array = Model.Sites.Objects[Object].Described;
    const auto Dynamic =
        find_if(Sites, [&](auto *Site) { return hasDynamicIndex(*Site, Model.Changes); });
    if (Dynamic == Sites.end() && Array.Bytes <= Model.Target.RegisterBytes)
      continue;
    SpilledArray Added{Array.Name, Array.Declaration, Array.Bytes.value_or(0)};
    const AccessSite &Shown = **(Dynamic == Sites.end() ? Sites.begin() : Dynamic);
    const auto Wanted =
        Shown.Kind == AccessKind::Load ? SourceMap::Role::Load : SourceMap::Role::Store;
    const Site Where = Model.Sources.find(Shown.At->getDebugLoc(), Wanted, Array.Name).Where;
    if (Dynamic != Sites.end())
      Added.DynamicIndex = Where;
    // An array that was split out of a struct has no declaration of its own.
    if (Added.Name.empty()) {
      Added.Name = Where.Text.substr(0, Where.Text.find('['));
      Added.Declaration = Where.Range;
    }
    for (const AccessSite *Site : Sites) {
      Added.Accesses.push_back(Work.Accesses.size());
      Work.Accesses.push_back(spillTraffic(*Site, Work.Blocks[Site->Block].Runs, Model));
    }
    Spills.push_back(std::move(Added));
  }
  return Spills;
}

} // namespace kernlint
