// How many of a work-item's loads are in flight together. They overlap unless one needs another's
// result, or a store between them might alias.
#include "kernlint/Codegen/Costs.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;
using SiteMap = DenseMap<const Value *, const AccessSite *>;

constexpr double MostLoadsInFlight = 16;

bool holdsLoadsBack(const AccessSite &Site, const Inventory &Sites) {
  return Site.Kind != AccessKind::Load && Site.Memory == Space::Global &&
         Sites.mayHaveOtherNames(Site.Object);
}

unsigned roundsIn(const BasicBlock &Block, const SiteMap &SiteAt, const Inventory &Sites) {
  SmallDenseMap<const Value *, unsigned> ReadyAfter;
  unsigned Earliest = 0;
  unsigned Rounds = 0;
  for (const Instruction &Next : Block) {
    unsigned Ready = 0;
    if (Rounds)
      for (const Value *Operand : Next.operands())
        Ready = std::max(Ready, ReadyAfter.lookup(Operand));
    const AccessSite *Site = SiteAt.lookup(&Next);
    if (Site && Site->Kind == AccessKind::Load)
      Rounds = std::max(Rounds, Ready = std::max(Ready, Earliest) + 1);
    else if (Site && holdsLoadsBack(*Site, Sites))
      Earliest = std::max(Earliest, Ready);
    if (Ready)
      ReadyAfter[&Next] = Ready;
  }
  return Rounds;
}

/// What the accesses and barriers of one loop, without those inside it, allow.
struct Body {
  bool Serial = false;
  double Loads = 0;
  /// Otherwise each load in flight needs registers for an address of its own.
  bool ConstantSteps = true;
};

} // namespace

void overlapLoads(StaticCosts &Costs, const ControlFlow &Flow, const Inventory &Sites,
                  const Recurrences &Changes, const Formulas &Algebra, ArrayRef<double> Unrolling) {
  SiteMap SiteAt;
  DenseMap<const Loop *, Body> Bodies;
  for (const auto [Site, Spared] : zip(Sites.Accesses, Costs.Reused)) {
    const Loop *Around = Flow.loopOf(*Site.At);
    if (Spared.Echoes || is_contained(Spared.Across, Around))
      continue;
    SiteAt[Site.At] = &Site;
    Body &Sum = Bodies[Around];
    Sum.Serial |= holdsLoadsBack(Site, Sites);
    if (!Around || Site.Kind != AccessKind::Load ||
        Unrolling[Flow.indexOf(Around)] <= UsualUnrolling)
      continue;
    const std::optional<Polynomial> Step = Algebra.slope(Algebra.addressOf(Site), *Around);
    Sum.ConstantSteps &= Step && Step->asConstant();
    ++Sum.Loads;
  }
  for (const BarrierSite &Site : Sites.Barriers)
    Bodies[Flow.loopOf(*Site.At)].Serial = true;

  for (const auto [Block, Work] : zip(Flow.Blocks, Costs.Blocks))
    Work.LoadRounds = roundsIn(*Block, SiteAt, Sites);
  for (const auto [Each, Trips] : zip(Flow.Loops, Unrolling)) {
    const Body Sum = Bodies.lookup(Each);
    const double Room = Sum.ConstantSteps ? MostLoadsInFlight / std::max(1.0, Sum.Loads) : 0;
    const bool Asked = Changes.isUnrolled(*Each) || unrollRequest(*Each);
    Costs.TripsInFlight.push_back(Sum.Serial ? 1
                                  : Asked    ? Trips
                                             : std::min(Trips, std::max(UsualUnrolling, Room)));
  }
}

} // namespace kernlint
