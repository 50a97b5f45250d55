#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Fewer trips than this would not fill a group.
constexpr double LeastTrips = 64;

void judge(Check &C) {
  const Workload &Work = C.Kernel.Work;
  const LoopFacts *Longest = nullptr;
  double Trips = LeastTrips;
  for (const LoopFacts &Loop : C.Kernel.Loops) {
    double Most = 0;
    for (const unsigned Block : Loop.Blocks)
      Most = std::max(Most, Work.Blocks[Block].Runs.Items);
    if (std::round(Work.Blocks[Loop.Entry].Runs.Items) == 1 && Most > Trips) {
      Longest = &Loop;
      Trips = Most;
    }
  }
  if (!Longest)
    return;
  C.cost(Longest->Where, C.price(C.gain(cure::parallelize(Longest->Blocks, Trips))),
         "one work-item runs this loop alone")
      .note(fmt::format("it takes {} on one lane, and the device has {}",
                        counted(std::round(Trips) - 1, "trip"),
                        amount(C.Target.ComputeUnits * C.Target.WarpsPerUnit * C.Target.Lanes)))
      .claims(Claim::Kind::OneItem)
      .help("share the trips among many work-items with a grid-stride loop, and combine their "
            "results in a tree");
}

} // namespace

extern const RuleDefinition SerialKernel{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                         judge};

} // namespace kernlint
