// Groups hold their slots, one after another, for as long as their own waits last.
#include "Terms.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Each warp of a group adds this much to a barrier: on the H100, one takes 15 clocks with one warp
/// and 77 with 32.
constexpr double BarrierClocksPerWarp = 2;
/// A request waits for its own passes through the pipe, and about as long for another warp's.
constexpr double PipeQueue = 2;

class Waits {
public:
  Waits(const Pricing &Sum, const std::vector<double> &ColdShares)
      : Work(Sum.Work), Target(Sum.Target), Parts(Sum.Parts), Resident(Sum.Result.Resident),
        ColdShares(ColdShares), Clock(1e-9 / Target.ClockGhz), PerRun(Work.Blocks.size()) {
    for (unsigned I = 0; I < Work.Blocks.size(); ++I) {
      charge(
          Parts.Arithmetic[I], I,
          Work.Blocks[I].Cost.total() *
              std::lerp(Target.IssueClocks, Target.DependentIssueClocks, Work.Blocks[I].Chained) *
              Clock);
      charge(Parts.Barriers[I], I,
             Work.Blocks[I].Barriers *
                 (Target.BarrierClocks + BarrierClocksPerWarp * Resident.WarpsPerGroup) * Clock);
    }
    for (size_t I = 0; I < Work.Accesses.size(); ++I) {
      const AccessWork &Access = Work.Accesses[I];
      if (const double Warps = Work.Blocks[Access.Block].Runs.Warps; Warps > 0)
        charge(Parts.Accesses[I], Access.Block,
               std::max(Access.made().Requests * Target.IssueClocks,
                        pipeClocks(Access, Work, Target) * PipeQueue) *
                   Clock / Warps);
    }
    for (const LoadRound &Round : Work.Rounds)
      addRound(Round);
  }

  /// By block: how long one execution keeps a warp.
  const std::vector<double> &perRun() const { return PerRun; }

private:
  void charge(Terms &Site, unsigned Block, double Seconds) {
    PerRun[Block] += Seconds;
    at(Site, Limit::Latency) += Work.Blocks[Block].Runs.Groups * Seconds;
  }

  struct Wait {
    unsigned Access;
    double Loads;
    /// The loads that go past the nearest cache, and those of them that go on to memory.
    double Misses;
    double Cold;
  };

  /// Warps that want the same line at about the same time all wait for it, though one fetches it.
  /// They drift apart as in a random walk, so that is the root of their number.
  double missShare(const AccessWork &Access, const Traffic &Made) const {
    return Access.Kind == AccessKind::Atomic
               ? 1
               : std::min(1.0, Access.FreshGranules / Made.Transactions *
                                   std::sqrt(Resident.WarpsPerGroup));
  }

  /// A round lasts as long as its slowest load.
  void addRound(const LoadRound &Round) {
    Members.clear();
    Wait All{};
    double NearClocks = 0;
    for (const auto &[Number, Count] : Round.Loads) {
      const AccessWork &Access = Work.Accesses[Number];
      const Traffic Made = Access.made();
      if (Made.Requests <= 0 || Made.Transactions <= 0)
        continue;
      const bool Local = Access.Memory == Space::Local;
      NearClocks =
          std::max(NearClocks, Local ? Target.LocalLatencyClocks : Target.NearLatencyClocks);
      const double Misses = Local ? 0 : Count * missShare(Access, Made);
      const double Cold = Access.Kind == AccessKind::Load ? Misses * ColdShares[Access.Buffer] : 0;
      const Wait &Added = Members.emplace_back(Wait{Number, Count, Misses, Cold});
      All = {0, All.Loads + Count, All.Misses + Misses, All.Cold + Added.Cold};
    }
    // Requests queue in the memory system as the device fills.
    const double MemoryNs =
        Target.MemoryLatencyNs * std::lerp(1.0, Target.LoadedLatencyFactor, Resident.SlotsUsed);
    const double ToCache = 1e-9 * Target.CacheLatencyNs * std::min(1.0, All.Misses);
    const double ToMemory =
        1e-9 * std::max(0.0, MemoryNs - Target.CacheLatencyNs) * std::min(1.0, All.Cold);
    const auto Share = [](double Own, double Whole) { return Whole > 0 ? Own / Whole : 0; };
    for (const Wait &Each : Members)
      charge(Parts.Accesses[Each.Access], Round.Block,
             Round.Times * (NearClocks * Clock * Share(Each.Loads, All.Loads) +
                            ToCache * Share(Each.Misses, All.Misses) +
                            ToMemory * Share(Each.Cold, All.Cold)));
  }

  const Workload &Work;
  const Profile &Target;
  Ledger &Parts;
  const Occupancy &Resident;
  const std::vector<double> &ColdShares;
  const double Clock;
  std::vector<double> PerRun;
  std::vector<Wait> Members;
};

} // namespace

void addLatencyTerm(const Pricing &Sum, const std::vector<double> &ColdShares) {
  const auto &[Work, Target, Result, Parts] = Sum;
  const Waits Chains(Sum, ColdShares);
  // A slot is free for the next group only when the cache has taken the last store.
  const double DrainNs = Result.StoredBytes > 0 ? Target.CacheLatencyNs : 0;
  double Total = Work.Groups * (Target.TurnoverNs + DrainNs) * 1e-9;
  at(Parts.Overhead, Limit::Latency) = Total;
  double ByWarps = Total * Result.Resident.WarpsPerGroup;
  double Longest = 0;
  for (size_t I = 0; I < Work.Blocks.size(); ++I) {
    const Executions &Runs = Work.Blocks[I].Runs;
    Total += Runs.Groups * Chains.perRun()[I];
    ByWarps += Runs.Warps * Chains.perRun()[I];
    Longest += Runs.Longest * Chains.perRun()[I];
  }
  // A warp that is done gives up its slot, unless a barrier keeps it waiting for the others.
  const double Slots = Result.Resident.LimitedByRegisters
                           ? Result.Resident.GroupsPerUnit * Result.Resident.WarpsPerGroup
                           : Target.WarpsPerUnit;
  const double Resident = hasBarriers(Work) || Work.LocalBytes > 0 || ByWarps <= 0
                              ? Result.Resident.GroupsPerUnit
                              : std::min<double>(Target.GroupsPerUnit, Slots * Total / ByWarps);
  Result[Limit::Latency] = std::max(Longest, Total / (Resident * Target.ComputeUnits));
}

} // namespace kernlint
