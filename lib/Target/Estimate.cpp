// Each term is the time that the launch would take if one resource were its only limit. The
// resources work at once, so the slowest decides; a norm joins them, because two limits that are
// close overlap imperfectly. docs/estimates.md describes the terms.
#include "kernlint/Target/Estimate.h"

#include <algorithm>
#include <cmath>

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

Occupancy occupancy(const Workload &Work, const Profile &Target) {
  Occupancy Result;
  Result.WarpsPerGroup = std::ceil(Work.GroupSize / Target.Lanes);
  const double BySlots = std::min<double>(Target.GroupsPerUnit,
                                          std::floor(Target.WarpsPerUnit / Result.WarpsPerGroup));
  const double ByMemory =
      Work.LocalBytes > 0 ? std::floor(Target.LocalBytesPerUnit / Work.LocalBytes) : BySlots;
  Result.LimitedByLocalMemory = ByMemory < BySlots;
  Result.GroupsPerUnit = std::max(1.0, std::min(BySlots, ByMemory));
  Result.Fills = Work.Groups / (Result.GroupsPerUnit * Target.ComputeUnits);
  Result.SlotsUsed =
      std::min(1.0, Result.Fills) *
      std::min(1.0, Result.GroupsPerUnit * Result.WarpsPerGroup / Target.WarpsPerUnit);
  return Result;
}

/// What one buffer asks of device memory once caches have served every repeat.
struct BufferTraffic {
  double Fetched = 0;
  double Written = 0;
  double DirtyGranules = 0;
  double UsefulWrites = 0;
  /// The share of fetches that no other group has made before.
  double ColdShare = 1;
};

std::vector<BufferTraffic> addMemoryTerm(const Workload &Work, const Profile &Target,
                                         Estimate &Result) {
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
    Result.MemoryBytes += Partial ? std::max(Read, Written) + Dirty : Read + Dirty;
    Result.StoredBytes += Dirty;
  }
  Result[Limit::Memory] = Result.MemoryBytes / (Target.BandwidthGbS * 1e9);
  return Sums;
}

class GpuModel {
public:
  GpuModel(const Workload &Work, const Profile &Target, Estimate &Result)
      : Work(Work), Target(Target), Result(Result), Buffers(addMemoryTerm(Work, Target, Result)),
        Clock(1e-9 / Target.ClockGhz),
        UnitClock(Clock / std::clamp<double>(Work.Groups, 1, Target.ComputeUnits)) {}

  void run() {
    Result[Limit::Dispatch] =
        1e-9 * Work.Groups *
        std::max(Target.GroupDispatchNs, Target.WarpDispatchNs * Result.Resident.WarpsPerGroup);

    Operations Issued;
    for (const BlockWork &Block : Work.Blocks)
      Issued.add(Block.Cost, Block.Runs.Warps);
    for (const AccessWork &Access : Work.Accesses) {
      // A request takes a slot, as a branch does, but none of the arithmetic pipes.
      Issued.Control += Access.made().Requests;
      addAccess(Access);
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

  void addAccess(const AccessWork &Access) {
    const Traffic Issued = Access.made();
    if (Access.Memory == Space::Local) {
      Result[Limit::LocalMemory] += std::max(Issued.Transactions, Access.Queued) * UnitClock;
      return;
    }
    Result[Limit::Requests] += passes(Issued) * UnitClock;
    Result[Limit::Atomics] += Access.Queued * Target.AtomicNs * 1e-9;
    if (Access.Kind == AccessKind::Load) {
      Result[Limit::Cache] +=
          Access.FreshGranules * Target.GranuleBytes / Target.CacheBytesPerClock * UnitClock;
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
    Result[Limit::Cache] +=
        (Granules * Target.StoreGranuleClocks + Lines * Target.StoreLineClocks) * UnitClock;
  }

  /// Groups hold their slots, one after another, for as long as their own waits last.
  double latencySeconds() const {
    struct Waits {
      double Misses = 0;
      double MissSeconds = 0;
      double Passes = 0;
    };
    // Requests queue in the memory system as the device fills.
    const double MemoryNs = Target.MemoryLatencyNs *
                            std::lerp(1.0, Target.LoadedLatencyFactor, Result.Resident.SlotsUsed);
    std::vector<Waits> PerBlock(Work.Blocks.size());
    for (const AccessWork &Access : Work.Accesses) {
      const double Warps = Work.Blocks[Access.Block].Runs.Warps;
      if (Warps <= 0 || Access.Issued.Requests <= 0)
        continue;
      Waits &Sum = PerBlock[Access.Block];
      Sum.Passes += std::max(Access.made().Requests, passes(Access.made())) / Warps;
      if (!inDeviceMemory(Access) || Access.Kind != AccessKind::Load)
        continue;
      const double Misses = std::min(1.0, Access.FreshGranules / Access.Issued.Transactions);
      const double Cold = Buffers[Access.Buffer].ColdShare;
      Sum.Misses += Misses;
      Sum.MissSeconds += Misses * 1e-9 * (Cold * MemoryNs + (1 - Cold) * Target.CacheLatencyNs);
    }
    // A slot is free for the next group only when the cache has taken the last store.
    const double DrainNs = Result.StoredBytes > 0 ? Target.CacheLatencyNs : 0;
    double Total = Work.Groups * (Target.TurnoverNs + DrainNs) * 1e-9;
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
    }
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
  std::vector<BufferTraffic> Buffers;
  double Clock;
  /// The clock, shared among the compute units that have work.
  double UnitClock;
};

/// An FPGA kernel is one pipeline, as fast as its busiest stage. An item that a branch switches
/// off still takes its slot.
void estimatePipeline(const Workload &Work, const Profile &Target, Estimate &Result) {
  double Slots = Work.items();
  for (const BlockWork &Block : Work.Blocks)
    Slots = std::max(Slots, Block.Runs.Items / Block.Copies);
  Result[Limit::Issue] = Slots / Work.ItemsPerClock * 1e-9 / Target.ClockGhz;
  addMemoryTerm(Work, Target, Result);
  for (const AccessWork &Access : Work.Accesses)
    if (Access.Memory != Space::Local)
      Result[Limit::Atomics] += Access.Queued * Target.AtomicNs * 1e-9;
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
  Result.Resident = occupancy(Work, Target);
  if (Target.Kind == DeviceKind::Fpga)
    estimatePipeline(Work, Target, Result);
  else
    GpuModel(Work, Target, Result).run();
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

Extent driverLocalSize(const Extent &Global, const Profile &Target) {
  Extent Local{.Dimensions = Global.Dimensions};
  if (Target.DriverLocal == DriverChoice::SingleItem)
    return Local;
  const unsigned Dimensions = Target.DriverLocal == DriverChoice::EachDimension ? 3 : 1;
  for (unsigned D = 0; D < Dimensions; ++D) {
    int64_t Size = Target.UsualGroupSize / Local.count();
    while (Global[D] % Size != 0)
      --Size;
    Local.Size[D] = Size;
  }
  return Local;
}

} // namespace kernlint
