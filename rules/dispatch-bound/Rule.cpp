#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// Dispatch has to exceed the work by this much to be the bound beyond doubt.
constexpr double Margin = 1.15;

double throughputSeconds(const Estimate &Time) {
  return std::max({Time[Limit::Images], Time[Limit::Cache], Time[Limit::Issue],
                   Time[Limit::Atomics], Time[Limit::Requests] + Time[Limit::LocalMemory]});
}

void judge(Check &C) {
  const Workload &Work = C.Kernel.Work;
  const double Dispatch = C.Now[Limit::Dispatch];
  // Groups smaller than a warp are work-group-size's to report.
  if (!C.Kernel.Run.GlobalGiven || Work.GroupSize < C.Target.Lanes ||
      Dispatch < C.Now[Limit::Launch] / 2)
    return;
  const bool Reduces = std::ranges::any_of(C.Kernel.Branches, &Branch::NarrowsByRounds) &&
                       C.Now.StoredBytes < C.Now.MemoryBytes / 4;
  // Data that happens to be in the cache already is no reason to start fewer groups.
  const double Traffic = C.Now.MemoryBytes / (C.Target.BandwidthGbS * 1e9);
  const double Useful = Reduces ? Traffic : std::max(Traffic, throughputSeconds(C.Now));
  if (Dispatch < Margin * Useful)
    return;
  const auto Times = static_cast<double>(std::bit_ceil(static_cast<unsigned>(
      std::clamp(2 * Dispatch / std::max(Useful, 1e-12), Reduces ? 8.0 : 2.0, 256.0))));
  const double PerGroup = Dispatch / Work.Groups;
  const bool SmallGroups = Work.GroupSize < C.Target.UsualGroupSize / 2.0;
  C.cost(C.whole(), C.modelled(C.gain(cure::coarsen(Times, Reduces))),
         fmt::format("'{}' does too little work per group to pay for starting it",
                     C.Kernel.Declared.Name))
      .note(fmt::format("starting {} of {} takes {}, and their {} takes {}",
                        counted(Work.Groups, "group"), toString(C.Kernel.Run.Local),
                        duration(Dispatch), Reduces ? "memory traffic" : "work", duration(Useful)))
      .note(fmt::format("a group moves {}, and memory could move {} in the time it takes to start",
                        byteSize(C.Now.MemoryBytes / Work.Groups),
                        byteSize(PerGroup * C.Target.BandwidthGbS * 1e9)))
      .claims(Claim::Kind::LittleWork, Reduces ? 0.25 : 0.5)
      .plans(FixPlan::Kind::Coarsen, static_cast<int64_t>(Times))
      .help(fmt::format(
          "give each {} {} the work{}", SmallGroups ? "group" : "work-item", times(Times),
          SmallGroups ? fmt::format(": use groups of {}, and then more elements per work-item",
                                    C.Target.UsualGroupSize)
          : Reduces   ? ": combine several elements in a loop before the tree"
                      : ", with vectors or a grid-stride loop, and launch fewer"));
}

} // namespace

extern const RuleDefinition DispatchBound{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                          judge};

} // namespace kernlint
