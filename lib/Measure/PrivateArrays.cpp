#include "Parts.h"

#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/Chains.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;

double wordsIn(double Bytes) { return std::ceil(Bytes / BankBytes); }

/// Spilled words are interleaved by lane, so lanes that use one index are coalesced. Where it is
/// computed from an id, each index is taken to be as likely as any other.
AccessWork spillTraffic(const AccessSite &Site, const Executions &Runs, double Words,
                        const KernelModel &Model) {
  const Profile &Target = Model.Target;
  const double Bytes = Site.Shape.bytes();
  AccessWork Work{Space::Private, Site.Kind, Site.Block, Site.Object};
  Work.Issued = denseTraffic(Runs.Warps * std::ceil(Bytes / Target.RequestBytes),
                             Runs.Warps * wordsIn(Bytes) * Target.Lanes * BankBytes, Target);
  Work.LaneBytes = std::min<double>(Bytes, Target.RequestBytes);
  const auto HasId = [&](const Value *Index) { return Model.Algebra.idsIn(Index) != 0; };
  if (HasId(Site.Index) || anyIndex(Site.Pointer, HasId)) {
    const double Choices = std::max(1.0, Words / wordsIn(Bytes));
    const auto Distinct = [&](double UnitBytes) {
      const double Lanes = std::min<double>(Target.Lanes, UnitBytes / BankBytes);
      return Choices * (1 - std::pow(1 - 1 / Choices, Lanes));
    };
    Work.Issued.Transactions *= Distinct(Target.GranuleBytes);
    Work.Issued.Lines *= Distinct(Target.LineBytes);
    Work.Issued.Passes = Work.Issued.Lines / Target.LinesPerClock;
  }
  return Work;
}

} // namespace

std::vector<SpilledArray> addArrayTraffic(Workload &Work, const KernelModel &Model,
                                          const StaticCosts &Costs,
                                          std::vector<unsigned> &AccessOf) {
  const std::vector<AccessSite> &Sites = Model.Sites.PrivateAccesses;
  const size_t First = AccessOf.size();
  AccessOf.resize(First + Sites.size());
  std::vector<SpilledArray> Spills;
  for (const auto &[Object, Dynamic] : Costs.Arrays) {
    const Buffer &Array = Model.Sites.Objects[Object].Described;
    SpilledArray Added{Array.Name, Array.Declaration, Array.Bytes.value_or(0)};
    Work.PrivateBytes += static_cast<double>(Added.Bytes);
    const AccessSite &Shown =
        Dynamic ? Sites[*Dynamic] : *std::ranges::find(Sites, Object, &AccessSite::Object);
    const auto Wanted =
        Shown.Kind == AccessKind::Load ? SourceMap::Role::Load : SourceMap::Role::Store;
    const Site Where = Model.Sources.find(Shown.At->getDebugLoc(), Wanted, Array.Name).Where;
    if (Dynamic)
      Added.DynamicIndex = Where;
    // An array that was split out of a struct has no declaration of its own.
    if (Added.Name.empty()) {
      Added.Name = Where.Text.substr(0, Where.Text.find('['));
      Added.Declaration = Where.Range;
    }
    for (const auto [Number, Site] : enumerate(Sites)) {
      if (Site.Object != Object)
        continue;
      Added.Accesses.push_back(AccessOf[First + Number] = Work.Accesses.size());
      Work.Accesses.push_back(spillTraffic(Site, Work.Blocks[Site.Block].Runs,
                                           wordsIn(static_cast<double>(Added.Bytes)), Model));
    }
    Spills.push_back(std::move(Added));
  }
  return Spills;
}

} // namespace kernlint
