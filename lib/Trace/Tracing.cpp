// Which groups to trace, and how much of them.
#include "kernlint/Trace/Trace.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Numbers.h"
#include "kernlint/System/Interrupt.h"

#include <algorithm>
#include <set>
#include <utility>

namespace kernlint {
namespace {

constexpr int64_t MostGroups = 64;
constexpr int64_t MostItems = 8192;
constexpr uint64_t FullQuota = 1024;
constexpr uint64_t QuotaCut = 8;
constexpr uint64_t LeastLog = 1 << 16;
/// Loop trips for all the traced work-items together, which is about a second's worth.
constexpr int64_t TotalFuel = 1 << 24;

uint64_t reduced(uint64_t Quota) { return std::max<uint64_t>(Quota / QuotaCut, 1); }

/// The largest quota whose records are expected to fit, since each overflow costs another build.
uint64_t quotaFor(const Workload &Work, size_t Groups) {
  const double Share = static_cast<double>(Groups) / Work.Groups;
  uint64_t Quota = FullQuota;
  while (Quota > 1 && Share * eventsIn(Work, static_cast<double>(Quota)) > LogCapacity)
    Quota = reduced(Quota);
  return Quota;
}

/// The witnesses' groups, the first two, the last, and others spread evenly between.
TracePlan planFor(const KernelFacts &Facts, const std::vector<Claim> &Claims) {
  const Workload &Work = Facts.Work;
  const Extent Groups = Facts.Run.groups();
  const double PerGroup = 2 * eventsIn(Work, FullQuota) / Work.Groups;
  const int64_t Wanted = std::min({Groups.count(), MostGroups,
                                   std::max<int64_t>(MostItems / Facts.Run.Local.count(), 1),
                                   static_cast<int64_t>(LogCapacity / 2.0 / (PerGroup + 1))});
  std::set<Index> Chosen = {Index{}, Facts.Run.lastGroup()};
  for (const Claim &Each : Claims)
    Chosen.insert(Each.Groups.begin(), Each.Groups.end());
  const int64_t Step = spreadingStep(Groups.count());
  for (int64_t Next = 0; std::ssize(Chosen) < Wanted;)
    Chosen.insert(Groups.at(Next = (Next + Step) % Groups.count()));
  const int64_t Fuel = std::clamp<int64_t>(
      TotalFuel / (std::ssize(Chosen) * Facts.Run.Local.count()), 4 * FullQuota, 1 << 20);
  // A simulator that looks for races needs 50 bytes for each one of the log, so it starts small.
  const double Records =
      std::clamp<double>(4 * PerGroup * static_cast<double>(Chosen.size()), LeastLog, LogCapacity);
  return {{Chosen.begin(), Chosen.end()},
          quotaFor(Work, Chosen.size()),
          static_cast<uint64_t>(Fuel),
          Facts.Divergences.empty(),
          static_cast<uint64_t>(Records)};
}

} // namespace

double eventsIn(const Workload &Work, double MostPerItem) {
  double Events = 0;
  for (const BlockWork &Block : Work.Blocks)
    Events += std::min(Block.Runs.Items, MostPerItem * Work.items());
  for (const AccessWork &Access : Work.Accesses)
    Events += std::min(Work.Blocks[Access.Block].Runs.Items, MostPerItem * Work.items());
  return Events;
}

Trace runTraced(const Runnable &Runs, const Staging &Staged, const KernelFacts &Facts,
                const Profile &Target, const std::vector<Claim> &Claims,
                const DeviceOptions &Options, SubGroupExchanges Exchanges) {
  Exchanges.Steer |= std::ranges::count(Claims, Claim::Kind::DifferentValues, &Claim::Is) > 0;
  TracePlan Plan = planFor(Facts, Claims);
  Plan.Shares = chooseSharing(Runs.Code, Runs.Device, Staged.Run, Exchanges);
  for (unsigned D = 0; D < 3; ++D)
    if (Staged.Run.Global[D] % Staged.Run.Local[D] != 0)
      throw Error("its groups do not divide the global size, which a trace needs");
  while (true) {
    try {
      Trace Seen(runJob(*Options.On, tracedJob(Runs, Staged, Plan), Options.Seconds).Memory.back(),
                 Runs.Code, Staged, Plan, Target);
      if (!Seen.Overflowed)
        return Seen;
    } catch (const Error &) {
      // A barrier that the analysis took for safe may not be, so try once with nobody waiting.
      if (!Plan.Waits || interrupted() ||
          std::ranges::all_of(Facts.Barriers, &Barrier::ProvablyConverged))
        throw;
      Plan.Waits = false;
      continue;
    }
    if (std::exchange(Plan.Capacity, LogCapacity) < LogCapacity)
      continue;
    if (Plan.Quota == 1)
      throw Error("it does more than a trace can hold");
    Plan.Quota = reduced(Plan.Quota);
  }
}

} // namespace kernlint
