// Each term is the time that the launch would take if one resource were its only limit. The
// resources work at once, so the slowest decides; a norm joins them, because two limits that are
// close overlap imperfectly. docs/estimates.md describes the terms.
#include "Terms.h"

#include "kernlint/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {
namespace {

/// For a target that was never checked. Nine in ten of the times that others published lay within
/// this, for devices whose profiles were only resized from the nearest built-in one.
constexpr std::array<double, 2> UncheckedRange = {0.45, 12.5};

/// Resources overlap only as far as a unit has work in different phases: its warps, or its groups
/// if barriers keep their warps in step. With one of them the terms all but add up. Both constants
/// are fitted to the H100's times.
double overlapNorm(const Workload &Work, const Occupancy &Resident, const Profile &Target) {
  constexpr double Best = 3;
  constexpr double PerDoubling = 0.75;
  const bool InStep = hasBarriers(Work);
  const double Independent =
      groupsTogether(Work, Resident, Target) * (InStep ? 1 : Resident.WarpsPerGroup);
  return Target.Kind == DeviceKind::Gpu
             ? std::min(Best, 1 + PerDoubling * std::log2(1 + Independent))
             : Best;
}

/// The accesses that the model added are spills, which belong to their block's arithmetic.
void foldSpills(TimeShares &Shares, const Workload &Priced, size_t Given) {
  for (size_t I = Given; I < Priced.Accesses.size(); ++I)
    Shares.Arithmetic[Priced.Accesses[I].Block] += Shares.Accesses[I];
  Shares.Accesses.resize(Given);
}

/// A core runs one group at a time, and its prefetcher hides the latency of ordinary streams.
void adaptToCpu(const Workload &Work, const Profile &Target, Estimate &Result) {
  Result[Limit::Latency] = 0;
  Result.Resident.SlotsUsed = std::min(1.0, Work.Groups / Target.ComputeUnits);
}

} // namespace

const char *toString(Limit Which) {
  static constexpr const char *Names[LimitCount] = {"launch",   "dispatch",     "memory", "cache",
                                                    "requests", "local-memory", "issue",  "latency",
                                                    "atomics",  "images"};
  return Names[static_cast<size_t>(Which)];
}

TimeShares Ledger::shareOut(Terms Seconds, double Total) const {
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

Estimate estimate(const Workload &Work, const Profile &Target) {
  Estimate Result{.Allocated = allocate(Work, Target), .Resident = occupancy(Work, Target)};
  const Workload Priced =
      Target.Kind == DeviceKind::Gpu ? withOverflows(Work, Target, Result) : Work;
  Ledger Parts(Priced);
  const Pricing Bill{Priced, Target, Result, Parts};
  if (Target.Kind == DeviceKind::Fpga) {
    addPipelineTerms(Bill);
  } else {
    addLatencyTerm(Bill, addMemoryTerm(Bill));
    addThroughputTerms(Bill);
  }
  if (Target.Kind == DeviceKind::Cpu)
    adaptToCpu(Work, Target, Result);
  Result[Limit::Launch] = Target.LaunchUs * 1e-6;

  // Local and global requests share one pipe.
  const double Pipe = Result[Limit::Requests] + Result[Limit::LocalMemory];
  // What reaches memory has passed through the cache: one path, as slow as its narrowest part.
  const double Path = std::max(Result[Limit::Memory], Result[Limit::Cache]);
  const double OverlapNorm = overlapNorm(Work, Result.Resident, Target);
  double Sum = 0;
  for (const double Term : {Pipe, Path, Result[Limit::Issue], Result[Limit::Latency],
                            Result[Limit::Atomics], Result[Limit::Images]})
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
        {Limit::Atomics, Result[Limit::Atomics]},
        {Limit::Images, Result[Limit::Images]}})
    if (Sum > 0)
      at(Worth, Which) =
          Result[Which] * std::pow(Joined / std::pow(Sum, 1 / OverlapNorm), OverlapNorm - 1);
  Result.Shares = Parts.shareOut(Worth, Result.Seconds);
  foldSpills(Result.Shares, Priced, Work.Accesses.size());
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
      {"atomic_ns", "atomic_queue_bytes"},
      {"texels_per_clock", "compute_units", "clock_ghz"}};
  static const std::vector<std::string> OfPipeline = {"clock_ghz"};
  const bool Pipeline = Target.Kind == DeviceKind::Fpga && Which == Limit::Issue;
  std::vector<std::string> Guessed;
  for (const std::string &Key : Pipeline ? OfPipeline : Figures[static_cast<size_t>(Which)])
    if (const auto Known = Target.Sources.find(Key);
        Known != Target.Sources.end() && Known->second == Provenance::Guessed)
      Guessed.push_back(Key);
  return Guessed;
}

std::array<double, 2> likelySeconds(const Estimate &Time, const Profile &Target) {
  const auto &Ranges = Target.Checked.Ranges;
  auto Found = Ranges.find(toString(Time.Bound));
  if (Found == Ranges.end())
    Found = Ranges.find("other");
  const auto [Least, Most] = Found == Ranges.end() ? UncheckedRange : Found->second;
  return {Least * Time.Seconds, Most * Time.Seconds};
}

std::string modelName(const Profile &Target) {
  return fmt::format("{}-{}", ModelRevision, digestOfFigures(Target));
}

} // namespace kernlint
