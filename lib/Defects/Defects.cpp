#include "Finders.h"

namespace kernlint {

Defects findDefects(const Observed &Run, const Measurements &Facts) {
  const Inquiry In{Run, Facts, {Run.Model, Run.Counted}};
  const std::vector<Divergence> Divergences = findDivergentBarriers(In);
  const Meetings Met = findHazards(In);
  const BadAddresses Bad = findBadAddresses(In);
  // What a group reads means nothing once it races, strays or falls apart.
  const bool Orderly = Met.Hazards.empty() && Met.LocalOverruns.empty() && Divergences.empty();
  const LocalFlows Flows = Orderly ? findLocalFlows(In) : LocalFlows{};
  return {.EndlessLoops = findEndlessLoops(In),
          .Divergences = Divergences,
          .NeedlessBarriers = findRedundantBarriers(In, Met.NeverShared),
          .Hazards = Met.Hazards,
          .LocalOverruns = Met.LocalOverruns,
          .Overruns = findOverruns(In, Bad.Overflows),
          .Misalignments = Bad.Misalignments,
          .Overflows = Bad.Overflows,
          .UnsetReads = Flows.UnsetReads,
          .Lost = Flows.Lost,
          .BadCopies = findBadCopies(In),
          .Unchecked = Met.Unchecked};
}

} // namespace kernlint
