#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr double OftenSplit = 0.2;
/// Shorter arms are predicated, and cost nothing.
constexpr double LeastWastedSlots = 12;
constexpr double LeastWastedShare = 0.2;

void judge(Check &C) {
  const Workload &Work = C.Kernel.Work;
  const std::vector<unsigned> Everything = allBlocks(Work);
  std::vector<bool> Reported(Work.Blocks.size());
  for (const Branch &Split : C.Kernel.Branches) {
    const Executions &Runs = Work.Blocks[Split.Block].Runs;
    if (Split.Arms.empty() || Reported[Split.Block] || Split.Splits <= OftenSplit * Runs.Warps ||
        lonelyArm(C.Kernel, Split, C.Target))
      continue;
    std::vector<unsigned> Arms;
    for (const std::vector<unsigned> &Arm : Split.Arms)
      Arms.insert(Arms.end(), Arm.begin(), Arm.end());
    // In a tree the last rounds cannot fill a warp, however its work-items are chosen.
    const Cure Packed = cure::packLanes(Arms, /*WithinGroups=*/Split.NarrowsByRounds);
    const double All = slotsIn(Work, Everything, C.Target);
    const double Wasted = All - slotsIn(Packed.appliedTo(Work, C.Target), Everything, C.Target);
    const double Use = laneUse(Work, Arms, C.Target);
    const bool Matters = Split.NarrowsByRounds ? Wasted >= slotsIn(Work, Arms, C.Target) / 2
                                               : Wasted >= std::max(LeastWastedShare * All,
                                                                    LeastWastedSlots * Runs.Warps);
    if (!Matters || Use > 0.7 * Runs.Items / (Runs.Warps * C.Target.Lanes))
      continue;
    for (const unsigned Block : Arms)
      Reported[Block] = true;
    C.cost(Split.Where, priceOf(C.gain(Packed), Split),
           fmt::format("{} splits {} of the {}s that reach it", inQuotes(Split.Where.Text),
                       percent(Split.Splits / Runs.Warps), C.Target.WarpName))
        .note(fmt::format("the code below it runs with {} of {} lanes on",
                          amount(Use * C.Target.Lanes), C.Target.Lanes))
        .claims(Claim::Kind::Splits, Split.Splits / Runs.Warps)
        .help(fmt::format(
            "number the work so that runs of {} neighbouring work-items take the same path",
            C.Target.Lanes));
  }
}

} // namespace

extern const RuleDefinition DivergentBranch{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                            judge};

} // namespace kernlint
