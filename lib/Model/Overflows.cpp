// What does not fit. The lanes count a group's traffic as if registers and caches had no end.
#include "Terms.h"

#include "kernlint/Model/Transactions.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Loads and stores of spilled values, for each operation of a block that has all its values
/// spilled; and how many of those loads are in flight, with no register to spare. Both are fitted
/// to matrix products that spill, on the H100, the RTX 3090 and the Adreno 730.
constexpr double ReloadsPerOperation = 1.4;
constexpr double ReloadsInFlight = 2;
/// Of a group's repeated loads, so many miss even a large cache, since its warps drift apart.
/// Fitted likewise.
constexpr double LeastEvicted = 0.1;

/// An allocator spills only in the blocks that are short of registers.
void addSpills(Workload &Work, const Allocation &Given, const Profile &Target) {
  const double Spilled = static_cast<double>(Given.SpillBytes) / RegisterWordBytes;
  const double Most = std::ranges::max(Work.Blocks, {}, &BlockWork::LiveWords).LiveWords;
  const auto Buffer = static_cast<unsigned>(Work.Buffers.size());
  Work.Buffers.emplace_back();
  Work.PrivateBytes += Given.SpillBytes;
  for (unsigned I = 0; I < Work.Blocks.size(); ++I) {
    const BlockWork &Block = Work.Blocks[I];
    const double Share = (Spilled - (Most - Block.LiveWords)) / (Spilled + Given.Registers);
    const double Reloads = Share * Block.Cost.total() * ReloadsPerOperation;
    if (Reloads * Block.Runs.Warps <= 0)
      continue;
    const Traffic Issued = denseTraffic(Reloads * Block.Runs.Warps,
                                        Reloads * Block.Runs.Items * RegisterWordBytes, Target);
    Work.Rounds.push_back(
        {I, Reloads / ReloadsInFlight, {{Work.Accesses.size(), ReloadsInFlight}}});
    for (const AccessKind Kind : {AccessKind::Load, AccessKind::Store})
      Work.Accesses.push_back({Space::Private, Kind, I, Buffer, Issued});
  }
}

/// By block: the bytes of the lines that one warp has in use. Between two uses of a line, it makes
/// about one request to each buffer.
std::vector<double> bytesInUse(const Workload &Work, const Profile &Target) {
  std::map<std::pair<unsigned, unsigned>, double> Widest;
  for (const AccessWork &Access : Work.Accesses) {
    if (Access.Memory == Space::Global && Access.Issued.Requests > 0) {
      double &Lines = Widest[{Access.Block, Access.Buffer}];
      Lines = std::max(Lines, Access.Issued.Lines / Access.Issued.Requests);
    }
  }
  std::vector<double> Bytes(Work.Blocks.size());
  for (const auto &[Key, Lines] : Widest)
    Bytes[Key.first] += Lines * Target.LineBytes;
  return Bytes;
}

double nearCacheBytes(double LocalBytes, const Profile &Target) {
  constexpr double LeastShare = 1.0 / 16;
  return std::max(Target.NearCacheBytes - (Target.LocalTakesCache ? LocalBytes : 0),
                  LeastShare * Target.NearCacheBytes);
}

} // namespace

double evicted(double WorkingSet, double Capacity) {
  return Capacity > 0 && WorkingSet > Capacity ? 1 - Capacity / WorkingSet : 0;
}

Workload withOverflows(Workload Work, const Profile &Target, const Estimate &Known) {
  if (Known.Allocated.SpillBytes > 0 && !Work.Blocks.empty())
    addSpills(Work, Known.Allocated, Target);
  const double Groups = groupsTogether(Work, Known.Resident, Target);
  const double Units = std::min<double>(Work.Groups, Target.ComputeUnits);
  const double Near = nearCacheBytes(Groups * Work.LocalBytes, Target);
  const std::vector<double> OfWarp = bytesInUse(Work, Target);
  for (AccessWork &Access : Work.Accesses) {
    const bool Private = Access.Memory == Space::Private;
    if (!Private &&
        (Access.Memory != Space::Global || Access.Broadcast || Access.Kind == AccessKind::Atomic))
      continue;
    const double InUse = Groups * (Private ? Work.GroupSize * Work.PrivateBytes
                                           : Known.Resident.WarpsPerGroup * OfWarp[Access.Block]);
    const double Repeats = std::max(0.0, Access.made().Transactions - Access.FreshGranules);
    const double PastNear = Repeats * std::max(Private ? 0 : LeastEvicted, evicted(InUse, Near));
    const double PastShared = Repeats * evicted(InUse * Units, Target.CacheBytes);
    BufferSpan &Span = Work.Buffers[Access.Buffer];
    if (Access.Kind == AccessKind::Load) {
      Access.FreshGranules += PastNear;
      Access.FreshBursts += PastNear * Target.GranuleBytes / Target.BurstBytes;
      Span.Loaded += PastShared * Target.GranuleBytes;
    } else {
      // Private words lie side by side. Any other line that leaves is not yet complete.
      const double Lines =
          PastShared * (Private ? static_cast<double>(Target.GranuleBytes) / Target.LineBytes : 1);
      Access.FreshGranules += PastShared;
      Access.FreshLines += Lines;
      Span.Stored += Lines * Target.LineBytes;
    }
  }
  return Work;
}

} // namespace kernlint
