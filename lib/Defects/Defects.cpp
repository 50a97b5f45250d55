#include "Finders.h"

namespace kernlint {

Defects findDefects(const Observed &Run, const Measurements &Facts) {
  const Inquiry In{Run, Facts, {Run.Model, Run.Counted}};
  const std::vector<Divergence> Divergences = findDivergentBarriers(In);
  const Meetings Met = findHazards(In);
  // What a group reads means nothing once it races, strays or falls apart.
  const bool Orderly = Met.Hazards.empty() && Met.LocalOverruns.empty() && Divergences.empty();
  const LocalFlows Flows = Orderly ? findLocalFlows(In) : LocalFlows{};

  Defects Found;
  static_cast<WrittenMisuses &>(Found) = Run.Model.Subject.Misuses;
  Found.EndlessLoops = findEndlessLoops(In);
  Found.Divergences = Divergences;
  Found.NeedlessBarriers = findRedundantBarriers(In, Met.NeverShared);
  Found.Hazards = Met.Hazards;
  llvm::append_range(Found.Hazards, findCrossGroupRaces(In, Met.Hazards));
  Found.LocalOverruns = Met.LocalOverruns;
  Found.Overflows = findOverflows(In);
  Found.Overruns = findOverruns(In, Found.Overflows);
  llvm::append_range(Found.Overruns, findLoadedLengths(In));
  Found.Misalignments = findMisalignments(In);
  Found.UnsetReads = Flows.UnsetReads;
  llvm::append_range(Found.UnsetReads, findUnsetFields(In));
  Found.Lost = Flows.Lost;
  Found.BadCopies = findBadCopies(In);
  Found.ArrayOverruns = findPrivateOverruns(In);
  llvm::append_range(Found.ArrayOverruns, findLoadedBounds(In));
  Found.UnsetUses = findUnsetUses(In);

  llvm::BitVector Accused(Facts.Accesses.size());
  const auto Accuse = [&](const auto &Strays) {
    for (const Stray &Each : Strays)
      Accused.set(Each.Access);
  };
  Accuse(Found.Overflows);
  Accuse(Found.Overruns);
  Accuse(Found.LocalOverruns);
  Found.Wraps = findWraps(In, Accused);
  Found.Truncations = findLostBits(In, Accused);
  Found.Spins = findSpins(In);
  Found.BadMasks = findBadMasks(In);
  Found.BadSamplers = findBadSamplers(In);
  Found.IdleGuards = findIdleGuards(In);
  Found.CountForSize = Met.Hazards.empty() ? findCountForSize(In) : std::nullopt;
  Found.Unchecked = Met.Unchecked;
  return Found;
}

} // namespace kernlint
