// Each term is the time that the launch would take if one resource were its only limit. The
// resources work at once, so the slowest decides; a norm joins them, because two limits that are
// close overlap imperfectly. docs/estimates.md describes the terms.
#include "kernlint/Model/Estimate.h"

#include "kernlint/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {
namespace {

constexpr double OverlapNorm = 4;
/// From one instruction of a warp to the next, with the overlap that ordinary code has.
constexpr double DependentIssueClocks = 3;
/// A load from local memory or the nearest cache, or a barrier.
constexpr double NearLatencyClocks = 30;
/// A store keeps its bytes in the cache until others complete the granule. Below this share of
/// bytes written, memory has to read the line.
constexpr double FullCoverage = 0.8;

bool inDeviceMemory(const AccessWork &Access) {
  return Access.Memory != Space::Local && Access.Memory != Space::Private;
}

using Terms = std::array<double, LimitCount>;

/// What each site adds to each term, in any one unit for a term.
struct Ledger {
  explicit Ledger(const Workload &Work)
      : Accesses(Work.Accesses.size()), Arithmetic(Work.Blocks.size()),
        Barriers(Work.Blocks.size()) {}

  std::vector<Terms> Accesses, Arithmetic, Barriers;
  Terms Overhead = {};

  /// Each term is worth `Seconds` of the estimate.
  TimeShares shareOut(Terms Seconds, double Total) const {
    Terms Sums = Overhead;
    for (const std::vector<Terms> *Sites : {&Accesses, &Arithmetic, &Barriers})
      for (const Terms &Site : *Sites)
        std::ranges::transform(Sums, Site, Sums.begin(), std::plus());
    for (size_t I = 0; I < LimitCount; ++I)
      Seconds[I] = Sums[I] > 0 ? Seconds[I] / Sums[I] : 0;
    const auto Share = [&](const std::vector<Terms> &Sites) {
      std::vector<double> Shares(Sites.size());
      for (size_t I = 0; I < Sites.size(); ++I)
        Total -= Shares[I] =
            std::inner_product(Seconds.begin(), Seconds.end(), Sites[I].begin(), 0.0);
      return Shares;
    };
    return {Share(Accesses), Share(Arithmetic), Share(Barriers), Total};
  }
};

double &at(Terms &All, Limit Which) { return All[static_cast<size_t>(Which)]; }

/// What one buffer asks of device memory once caches have served every repeat.
struct BufferTraffic {
  double Fetched = 0;
  double Written = 0;
  double DirtyGranules = 0;
  double UsefulWrites = 0;
  /// The share of fetches that no other group has made before.
  double ColdShare = 1;
  /// What memory moves for the sake of the stores.
  double ForStores = 0;
};

std::vector<BufferTraffic> addMemoryTerm(const Workload &Work, const Profile &Target,
                                         Estimate &Result, Ledger &Parts) {
  std::vector<BufferTraffic> Sums(Work.Buffers.size());
  for (const AccessWork &Access : Work.Accesses) {
    if (!inDeviceMemory(Access))
      continue;
    BufferTraffic &Sum = Sums[Access.Buffer];
    if (Access.Kind == AccessKind::Load) {
      Sum.Fetched += Access.FreshBursts * Target.BurstBytes;
    } else {
      Sum.Written += Access.FreshLines * Target.LineBytes;
      Sum.DirtyGranules += Access.FreshGranules * Target.GranuleBytes;
      Sum.UsefulWrites += Access.made().Bytes;
    }
  }
  for (size_t I = 0; I < Sums.size(); ++I) {
    BufferTraffic &Sum = Sums[I];
    const double Read = std::min(Sum.Fetched, Work.Buffers[I].Loaded);
    const double Written = std::min(Sum.Written, Work.Buffers[I].Stored);
    const double Dirty = std::min(Sum.DirtyGranules, Written);
    Sum.ColdShare = Sum.Fetched > 0 ? Read / Sum.Fetched : 1;
    const bool Partial = Sum.UsefulWrites < FullCoverage * Dirty;
    const double Moved = Partial ? std::max(Read, Written) + Dirty : Read + Dirty;
    Sum.ForStores = Moved - Read;
    Result.MemoryBytes += Moved;
    Result.StoredBytes += Dirty;
  }
  for (size_t I = 0; I < Work.Accesses.size(); ++I) {
    const AccessWork &Access = Work.Accesses[I];
    if (const BufferTraffic &Sum = Sums[Access.Buffer];
        inDeviceMemory(Access) && Access.FreshGranules > 0)
      at(Parts.Accesses[I], Limit::Memory) =
          Access.Kind == AccessKind::Load
              ? Access.FreshBursts * Target.BurstBytes * Sum.ColdShare
              : Sum.ForStores * Access.FreshGranules * Target.GranuleBytes / Sum.DirtyGranules;
  }
  Result[Limit::Memory] = Result.MemoryBytes / (Target.BandwidthGbS * 1e9);
  return Sums;
}

class GpuModel {
public:
  GpuModel(const Workload &Work, const Profile &Target, Estimate &Result, Ledger &Parts)
      : Work(Work), Target(Target), Result(Result), Parts(Parts),
        Buffers(addMemoryTerm(Work, Target, Result, Parts)), Clock(1e-9 / Target.ClockGhz),
        UnitClock(Clock / std::clamp<double>(Work.Groups, 1, Target.ComputeUnits)) {}

  void run() {
    Result[Limit::Dispatch] =
        1e-9 * Work.Groups *
        std::max(Target.GroupDispatchNs, Target.WarpDispatchNs * Result.Resident.WarpsPerGroup);

    Operations Issued;
    for (size_t I = 0; I < Work.Blocks.size(); ++I) {
      const BlockWork &Block = Work.Blocks[I];
      Issued.add(Block.Cost, Block.Runs.Warps);
      at(Parts.Arithmetic[I], Limit::Issue) = issueSlots(Block.Cost, Target) * Block.Runs.Warps;
    }
    for (size_t I = 0; I < Work.Accesses.size(); ++I) {
      // A request takes a slot, as a branch does, but none of the arithmetic pipes.
      Issued.Control += at(Parts.Accesses[I], Limit::Issue) = Work.Accesses[I].made().Requests;
      addAccess(Work.Accesses[I], Parts.Accesses[I]);
    }
    Result[Limit::Issue] =
        issueSlots(Issued, Target) * Target.Lanes / Target.FloatLanes * UnitClock;
    Result[Limit::Latency] = latencySeconds();
  }

private:
  /// The bounds keep this right for traffic that a rule has amended, or that was never traced.
  double passes(const Traffic &Made) const {
    return std::min(Made.Lines,
                    std::max({Made.Passes, Made.Requests, Made.Bytes / Target.LineBytes}));
  }

  void addAccess(const AccessWork &Access, Terms &Own) {
    const auto Charge = [&](Limit Which, double Seconds) {
      Result[Which] += at(Own, Which) = Seconds;
    };
    const Traffic Issued = Access.made();
    if (Access.Memory == Space::Local) {
      Charge(Limit::LocalMemory, std::max(Issued.Transactions, Access.Queued) * UnitClock);
      return;
    }
    Charge(Limit::Requests, passes(Issued) * UnitClock);
    Charge(Limit::Atomics, Access.Queued * Target.AtomicNs * 1e-9);
    if (Access.Kind == AccessKind::Load) {
      Charge(Limit::Cache,
             Access.FreshGranules * Target.GranuleBytes / Target.CacheBytesPerClock * UnitClock);
      return;
    }
    // The nearest cache writes through, so each store goes out, unless it is merged with the next.
    // That takes a line which is still among the few that wait, and so does the store before.
    if (Issued.Lines <= 0)
      return;
    const double Waiting =
        std::min(1.0, Target.WriteCombiningLines * Issued.Requests / Issued.Lines);
    const double Merged =
        Access.Memory != Space::Private && Issued.waste() > 1.5 ? Waiting * Waiting : 0;
    const double Granules = std::lerp(Issued.Transactions, Access.FreshGranules, Merged);
    const double Lines = std::lerp(Issued.Lines, Access.FreshLines, Merged);
    Charge(Limit::Cache,
           (Granules * Target.StoreGranuleClocks + Lines * Target.StoreLineClocks) * UnitClock);
  }

  /// Groups hold their slots, one after another, for as long as their own waits last.
  double latencySeconds() {
    struct Waits {
      double Misses = 0;
      double MissSeconds = 0;
      double Passes = 0;
      double Stretch = 0;
    };
    // Requests queue in the memory system as the device fills.
    const double MemoryNs = Target.MemoryLatencyNs *
                            std::lerp(1.0, Target.LoadedLatencyFactor, Result.Resident.SlotsUsed);
    std::vector<Waits> PerBlock(Work.Blocks.size());
    std::vector<Waits> PerAccess(Work.Accesses.size());
    for (size_t I = 0; I < Work.Accesses.size(); ++I) {
      const AccessWork &Access = Work.Accesses[I];
      const double Warps = Work.Blocks[Access.Block].Runs.Warps;
      if (Warps <= 0 || Access.Issued.Requests <= 0)
        continue;
      Waits &Sum = PerBlock[Access.Block];
      Sum.Passes += PerAccess[I].Passes =
          std::max(Access.made().Requests, passes(Access.made())) / Warps;
      if (!inDeviceMemory(Access) || Access.Kind != AccessKind::Load)
        continue;
      const double Misses = std::min(1.0, Access.FreshGranules / Access.Issued.Transactions);
      const double Cold = Buffers[Access.Buffer].ColdShare;
      Sum.Misses += Misses;
      Sum.MissSeconds += PerAccess[I].MissSeconds =
          Misses * 1e-9 * (Cold * MemoryNs + (1 - Cold) * Target.CacheLatencyNs);
    }
    // A slot is free for the next group only when the cache has taken the last store.
    const double DrainNs = Result.StoredBytes > 0 ? Target.CacheLatencyNs : 0;
    double Total = Work.Groups * (Target.TurnoverNs + DrainNs) * 1e-9;
    at(Parts.Overhead, Limit::Latency) = Total;
    double ByWarps = Total * Result.Resident.WarpsPerGroup;
    double Longest = 0;
    for (size_t I = 0; I < Work.Blocks.size(); ++I) {
      const BlockWork &Block = Work.Blocks[I];
      const Waits &Sum = PerBlock[I];
      const double Clocks = (Block.Cost.total() + Sum.Passes) * DependentIssueClocks +
                            (Block.LoadRounds + Block.Barriers) * NearLatencyClocks;
      const double Stalled =
          Sum.Misses > 0 ? Sum.MissSeconds * std::min(1.0, Block.LoadRounds / Sum.Misses) : 0;
      Total += Block.Runs.Groups * (Clocks * Clock + Stalled);
      ByWarps += Block.Runs.Warps * (Clocks * Clock + Stalled);
      Longest += Block.Runs.Longest * (Clocks * Clock + Stalled);
      at(Parts.Arithmetic[I], Limit::Latency) =
          Block.Runs.Groups * Clock *
          (Block.Cost.total() * DependentIssueClocks +
           (Stalled > 0 ? 0 : Block.LoadRounds * NearLatencyClocks));
      at(Parts.Barriers[I], Limit::Latency) =
          Block.Runs.Groups * Clock * Block.Barriers * NearLatencyClocks;
      // The block's waits go to its loads, by how long each would wait alone.
      PerBlock[I].Stretch =
          Stalled > 0 ? (Stalled + Block.LoadRounds * NearLatencyClocks * Clock) / Sum.MissSeconds
                      : 0;
    }
    for (size_t I = 0; I < Work.Accesses.size(); ++I)
      at(Parts.Accesses[I], Limit::Latency) =
          Work.Blocks[Work.Accesses[I].Block].Runs.Groups *
          (PerAccess[I].Passes * DependentIssueClocks * Clock +
           PerAccess[I].MissSeconds * PerBlock[Work.Accesses[I].Block].Stretch);
    // A warp that is done gives up its slot, unless a barrier keeps it waiting for the others.
    const bool Joined =
        std::ranges::any_of(Work.Blocks, [](auto &Block) { return Block.Barriers > 0; });
    const double Resident =
        Joined || Work.LocalBytes > 0 || ByWarps <= 0
            ? Result.Resident.GroupsPerUnit
            : std::min<double>(Target.GroupsPerUnit, Target.WarpsPerUnit * Total / ByWarps);
    return std::max(Longest, Total / (Resident * Target.ComputeUnits));
  }

  const Workload &Work;
  const Profile &Target;
  Estimate &Result;
  Ledger &Parts;
  std::vector<BufferTraffic> Buffers;
  double Clock;
  /// The clock, shared among the compute units that have work.
  double UnitClock;
};

/// An FPGA kernel is one pipeline, as fast as its busiest stage. An item that a branch switches
/// off still takes its slot.
void estimatePipeline(const Workload &Work, const Profile &Target, Estimate &Result,
                      Ledger &Parts) {
  double Slots = Work.items();
  for (const BlockWork &Block : Work.Blocks)
    Slots = std::max(Slots, Block.Runs.Items / Block.Copies);
  Result[Limit::Issue] = Slots / Work.ItemsPerClock * 1e-9 / Target.ClockGhz;
  for (size_t I = 0; I < Work.Blocks.size(); ++I)
    if (const BlockWork &Block = Work.Blocks[I]; Block.Runs.Items / Block.Copies == Slots)
      at(Parts.Arithmetic[I], Limit::Issue) = Block.Cost.total();
  addMemoryTerm(Work, Target, Result, Parts);
  for (size_t I = 0; I < Work.Accesses.size(); ++I)
    if (Work.Accesses[I].Memory != Space::Local)
      Result[Limit::Atomics] += at(Parts.Accesses[I], Limit::Atomics) =
          Work.Accesses[I].Queued * Target.AtomicNs * 1e-9;
}

/// A core runs one group at a time, and its prefetcher hides the latency of ordinary streams.
void adaptToCpu(const Workload &Work, const Profile &Target, Estimate &Result) {
  Result[Limit::Latency] = 0;
  Result.Resident.SlotsUsed = std::min(1.0, Work.Groups / Target.ComputeUnits);
}

} // namespace

const char *toString(Limit Which) {
  static constexpr const char *Names[LimitCount] = {"launch", "dispatch", "memory",
                                                    "cache",  "requests", "local-memory",
                                                    "issue",  "latency",  "atomics"};
  return Names[static_cast<size_t>(Which)];
}

double issueSlots(const Operations &Cost, const Profile &Target) {
  const double Integer = Cost.Integer * Target.IntegerCost;
  const double Double = Cost.Double * std::max(1.0, Target.DoubleCost);
  const double Special =
      Cost.Special * Target.SpecialCost + Cost.DoubleConversion * Target.DoubleConversionCost;
  return Target.SeparatePipes ? std::max({Cost.total(), Integer, Double, Special})
                              : Cost.Float + Cost.Control + Integer + Double + Special;
}

Estimate estimate(const Workload &Work, const Profile &Target) {
  Estimate Result;
  Ledger Parts(Work);
  Result.Resident = occupancy(Work, Target);
  if (Target.Kind == DeviceKind::Fpga)
    estimatePipeline(Work, Target, Result, Parts);
  else
    GpuModel(Work, Target, Result, Parts).run();
  if (Target.Kind == DeviceKind::Cpu)
    adaptToCpu(Work, Target, Result);
  Result[Limit::Launch] = Target.LaunchUs * 1e-6;

  // Local and global requests share one pipe.
  const double Pipe = Result[Limit::Requests] + Result[Limit::LocalMemory];
  // What reaches memory has passed through the cache: one path, as slow as its narrowest part.
  const double Path = std::max(Result[Limit::Memory], Result[Limit::Cache]);
  double Sum = 0;
  for (const double Term :
       {Pipe, Path, Result[Limit::Issue], Result[Limit::Latency], Result[Limit::Atomics]})
    Sum += std::pow(Term, OverlapNorm);
  Result.Seconds =
      Result[Limit::Launch] + std::max(Result[Limit::Dispatch], std::pow(Sum, 1 / OverlapNorm));
  Result.Bound = static_cast<Limit>(std::ranges::max_element(Result.Terms) - Result.Terms.begin());

  // The norm grows in proportion to its terms, so it is the sum of each times the slope along it.
  Terms Worth = {};
  for (const auto &[Which, Joined] :
       {std::pair(Limit::Requests, Pipe),
        {Limit::LocalMemory, Pipe},
        {Result[Limit::Memory] == Path ? Limit::Memory : Limit::Cache, Path},
        {Limit::Issue, Result[Limit::Issue]},
        {Limit::Latency, Result[Limit::Latency]},
        {Limit::Atomics, Result[Limit::Atomics]}})
    if (Sum > 0)
      at(Worth, Which) =
          Result[Which] * std::pow(Joined / std::pow(Sum, 1 / OverlapNorm), OverlapNorm - 1);
  Result.Shares = Parts.shareOut(Worth, Result.Seconds);
  KERNLINT_ASSERT(Result.Shares.Overhead >= -1e-9 * Result.Seconds);
  return Result;
}

std::vector<std::string> guessesBehind(Limit Which, const Profile &Target) {
  static const std::vector<std::string> Figures[LimitCount] = {
      {"launch_us"},
      {"group_dispatch_ns", "warp_dispatch_ns"},
      {"bandwidth_gb_s", "burst_bytes"},
      {"cache_bytes_per_clock", "store_granule_clocks", "store_line_clocks", "clock_ghz"},
      {"line_bytes", "lines_per_clock", "compute_units", "clock_ghz"},
      {"banks", "compute_units", "clock_ghz"},
      {"float_lanes", "compute_units", "clock_ghz"},
      {"turnover_ns", "memory_latency_ns", "cache_latency_ns", "warps_per_unit"},
      {"atomic_ns", "atomic_queue_bytes"}};
  static const std::vector<std::string> OfPipeline = {"clock_ghz"};
  const bool Pipeline = Target.Kind == DeviceKind::Fpga && Which == Limit::Issue;
  std::vector<std::string> Guessed;
  for (const std::string &Key : Pipeline ? OfPipeline : Figures[static_cast<size_t>(Which)])
    if (Target.Sources.at(Key) == Provenance::Guessed)
      Guessed.push_back(Key);
  return Guessed;
}

std::string modelName(const Profile &Target) {
  return fmt::format("{}-{}", ModelRevision, digestOfFigures(Target));
}

} // namespace kernlint
