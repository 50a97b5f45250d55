// The terms that are work over a rate.
#include "Terms.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Texture units take wider pixels in several steps.
constexpr double TexelBytes = 8;
/// A load whose line is still being fetched, by any warp of its group, comes round again. That
/// takes this share of its first time. Fitted to matrix products on the H100 and the RTX 3090.
constexpr double ReplayShare = 0.6;

/// The nearest cache writes through, so each store goes out, unless it is merged with the next.
/// That takes a line which is still among the few that wait, and so does the store before.
double storeClocks(const AccessWork &Access, const Profile &Target) {
  const Traffic Issued = Access.made();
  if (Issued.Lines <= 0)
    return 0;
  const double Waiting = std::min(1.0, Target.WriteCombiningLines * Issued.Requests / Issued.Lines);
  const double Merged =
      Access.Memory != Space::Private &&
              Issued.Transactions * Target.GranuleBytes >
                  1.5 * std::max(Issued.Bytes, Issued.Requests * Target.GranuleBytes)
          ? Waiting * Waiting
          : 0;
  return std::lerp(Issued.Transactions, Access.FreshGranules, Merged) * Target.StoreGranuleClocks +
         std::lerp(Issued.Lines, Access.FreshLines, Merged) * Target.StoreLineClocks;
}

} // namespace

double pipeClocks(const AccessWork &Access, const Workload &Work, const Profile &Target) {
  const Traffic Made = Access.made();
  const Executions &Runs = Work.Blocks[Access.Block].Runs;
  const double Active = Runs.Warps > 0 ? Runs.Items / Runs.Warps / Target.Lanes : 1;
  if (Access.Memory == Space::Local)
    return std::max(std::max(Made.Transactions, Access.Queued) * Target.LocalPassClocks,
                    Made.Requests * Active * Target.LocalRequestClocks);
  if (Access.Broadcast && Target.ScalarLoads)
    return 0;
  const double Passes = std::max({Made.Passes, Made.Requests, Made.Bytes / Target.LineBytes});
  // Each lane's registers are filled or read, even where lanes share an address.
  const double ToLanes = Target.LaneBytesPerClock > 0 ? Target.Lanes * Access.LaneBytes *
                                                            Access.Merged / Target.LaneBytesPerClock
                                                      : 0;
  const double Filling =
      Access.Kind == AccessKind::Load && Access.Memory == Space::Global && Made.Transactions > 0
          ? std::min(1.0, Access.FreshGranules / Made.Transactions *
                              std::ceil(Work.GroupSize / Target.Lanes))
          : 0;
  return std::max(Passes * Target.PassClocks, Made.Requests * Active *
                                                  std::max(Target.RequestClocks, ToLanes) *
                                                  (1 + ReplayShare * Filling));
}

double issueSlots(const Operations &Cost, const Profile &Target) {
  const double Float = Cost.Float + Cost.Half * Target.HalfCost;
  const double Integer = Cost.Integer * Target.IntegerCost;
  const double Double = Cost.Double * std::max(1.0, Target.DoubleCost);
  const double Special = Cost.Special * Target.SpecialCost + Cost.Rounding * Target.RoundingCost +
                         Cost.DoubleConversion * Target.DoubleConversionCost;
  if (!Target.SeparatePipes)
    return Float + Cost.Comparison + Cost.Control + Integer + Double + Special;
  // Floats are compared in the integers' pipe, which is half as wide as that for their sums.
  return std::max({Cost.total() - Cost.Float - Cost.Half + Float, Integer + 2 * Cost.Comparison,
                   Double, Special});
}

void addThroughputTerms(const Pricing &Sum) {
  const auto &[Work, Target, Result, Parts] = Sum;
  // A clock, shared among the compute units. The one with the most groups ends last.
  const double Rounds = std::ceil(Work.Groups / Target.ComputeUnits);
  const double UnitClock = 1e-9 / Target.ClockGhz * Rounds / std::max(1.0, Work.Groups);
  Result[Limit::Dispatch] = 1e-9 * Work.Groups * Target.dispatchNs(Result.Resident.WarpsPerGroup);

  Operations Issued;
  for (size_t I = 0; I < Work.Blocks.size(); ++I) {
    const BlockWork &Block = Work.Blocks[I];
    Issued.add(Block.Cost, Block.Runs.Warps);
    at(Parts.Arithmetic[I], Limit::Issue) = issueSlots(Block.Cost, Target) * Block.Runs.Warps;
  }
  for (size_t I = 0; I < Work.Accesses.size(); ++I) {
    const AccessWork &Access = Work.Accesses[I];
    const auto Charge = [&](Limit Which, double Seconds) {
      Sum.Result[Which] += at(Sum.Parts.Accesses[I], Which) = Seconds;
    };
    // A request takes a slot, as a branch does, but none of the arithmetic pipes.
    const double Requests = at(Parts.Accesses[I], Limit::Issue) = Access.made().Requests;
    Issued.Control += Requests;
    Charge(Access.Memory == Space::Local ? Limit::LocalMemory : Limit::Requests,
           pipeClocks(Access, Work, Target) * UnitClock);
    if (Access.Memory == Space::Local)
      continue;
    Charge(Limit::Atomics, Access.Queued * Target.AtomicNs * 1e-9);
    Charge(Limit::Cache,
           UnitClock * (Access.Kind == AccessKind::Load
                            ? Access.FreshGranules * Target.GranuleBytes / Target.CacheBytesPerClock
                            : storeClocks(Access, Target)));
    if (Access.Memory == Space::Image && Target.TexelsPerClock > 0)
      Charge(
          Limit::Images,
          Requests * std::min<double>(Target.Lanes, Work.GroupSize) *
              (Access.Kind == AccessKind::Load ? std::max(1.0, Access.LaneBytes / TexelBytes) : 1) /
              Target.TexelsPerClock * UnitClock);
  }
  Result[Limit::Issue] = issueSlots(Issued, Target) * Target.Lanes / Target.FloatLanes * UnitClock;
}

} // namespace kernlint
