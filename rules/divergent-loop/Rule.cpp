#include "kernlint/Rules/Check.h"

#include "kernlint/Model/Patterns.h"

namespace kernlint {
namespace {

/// Trip counts that differ by one, as in a grid-stride loop, waste less than this.
constexpr double LeastWastedTrips = 2;

void judge(Check &C) {
  const Workload &Work = C.Kernel.Work;
  std::vector<bool> Reported(Work.Blocks.size());
  for (const Branch &Test : C.Kernel.Branches) {
    if (!Test.ExitsLoop || Test.OnData || Test.Splits <= 0 || Reported[Test.Block])
      continue;
    const LoopFacts &Loop = C.Kernel.Loops[*Test.ExitsLoop];
    const Executions &Entries = Work.Blocks[Loop.Entry].Runs;
    const Executions &Trips = Work.Blocks[Loop.Header].Runs;
    const double Slowest = Trips.Warps / Entries.Warps - 1;
    const double Mean = tripsOf(C.Kernel, Loop);
    if (Mean > 0.7 * Slowest || Slowest - Mean < LeastWastedTrips)
      continue;
    for (const unsigned Block : Loop.Blocks)
      Reported[Block] = true;
    C.cost(Test.Where, priceOf(C.gain(cure::packLanes(Loop.Blocks)), Test),
           fmt::format("neighbouring work-items leave this loop far apart: {} depends on the id",
                       inQuotes(Test.Where.Text)))
        .note(fmt::format(
            "a {} goes round {} times for its slowest lane, and its lanes need {} on average",
            C.Target.WarpName, amount(Slowest), amount(Mean)))
        .claims(Claim::Kind::UnevenTrips, Mean / Slowest, Loop.Where.Range)
        .help("give neighbouring work-items equal trip counts, for instance by pairing a long one "
              "with a short one");
  }
}

} // namespace

extern const RuleDefinition DivergentLoop{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                          judge};

} // namespace kernlint
