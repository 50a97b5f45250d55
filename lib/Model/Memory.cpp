// What reaches device memory once caches have served the repeats.
#include "Terms.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// A store keeps its bytes in the cache until others complete the granule. Below this share of
/// bytes written, memory has to read the line.
constexpr double FullCoverage = 0.8;
/// Other work runs between two launches, so some of even the smallest buffer has left the cache.
constexpr double LeastMissing = 0.1;

/// What one buffer asks of device memory once caches have served every repeat.
struct BufferTraffic {
  double Fetched = 0;
  double Written = 0;
  double DirtyGranules = 0;
  double UsefulWrites = 0;
  /// What memory moves for the sake of the stores.
  double ForStores = 0;
};

/// A launch whose buffers fit into the shared cache finds them there, from the launch before. Lines
/// compete for their sets, so misses begin when the cache is half full.
double shareOutOfCache(const Workload &Work, const std::vector<BufferTraffic> &Sums,
                       const Profile &Target) {
  double Footprint = 0;
  for (size_t I = 0; I < Sums.size(); ++I)
    Footprint += std::max(std::min(Sums[I].Fetched, Work.Buffers[I].Loaded),
                          std::min(Sums[I].Written, Work.Buffers[I].Stored));
  return Work.Sized && Target.CacheBytes
             ? std::clamp(2 * Footprint / Target.CacheBytes - 1, LeastMissing, 1.0)
             : 1;
}

} // namespace

std::vector<double> addMemoryTerm(const Pricing &Sum) {
  const auto &[Work, Target, Result, Parts] = Sum;
  std::vector<BufferTraffic> Sums(Work.Buffers.size());
  for (const AccessWork &Access : Work.Accesses) {
    if (Access.Memory == Space::Local)
      continue;
    BufferTraffic &Own = Sums[Access.Buffer];
    if (Access.Kind == AccessKind::Load) {
      Own.Fetched += Access.FreshBursts * Target.BurstBytes;
    } else {
      Own.Written += Access.FreshLines * Target.LineBytes;
      Own.DirtyGranules += Access.FreshGranules * Target.GranuleBytes;
      Own.UsefulWrites += Access.made().Bytes;
    }
  }
  const double Missing = shareOutOfCache(Work, Sums, Target);
  std::vector<double> ColdShares(Sums.size(), 1);
  for (size_t I = 0; I < Sums.size(); ++I) {
    BufferTraffic &Own = Sums[I];
    const double Read = std::min(Own.Fetched, Work.Buffers[I].Loaded);
    const double Written = std::min(Own.Written, Work.Buffers[I].Stored);
    const double Dirty = std::min(Own.DirtyGranules, Written);
    if (Own.Fetched > 0)
      ColdShares[I] = Missing * Read / Own.Fetched;
    const bool Partial = Own.UsefulWrites < FullCoverage * Dirty;
    const double Moved = Partial ? std::max(Read, Written) + Dirty : Read + Dirty;
    Own.ForStores = Missing * (Moved - Read);
    Result.MemoryBytes += Moved;
    Result.StoredBytes += Dirty;
  }
  for (size_t I = 0; I < Work.Accesses.size(); ++I) {
    const AccessWork &Access = Work.Accesses[I];
    if (const BufferTraffic &Own = Sums[Access.Buffer];
        Access.Memory != Space::Local && Access.FreshGranules > 0)
      at(Parts.Accesses[I], Limit::Memory) =
          Access.Kind == AccessKind::Load
              ? Access.FreshBursts * Target.BurstBytes * ColdShares[Access.Buffer]
              : Own.ForStores * Access.FreshGranules * Target.GranuleBytes / Own.DirtyGranules;
  }
  Result[Limit::Memory] = Missing * Result.MemoryBytes / (Target.BandwidthGbS * 1e9);
  return ColdShares;
}

} // namespace kernlint
