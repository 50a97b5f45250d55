#include "kernlint/Rules/Check.h"
#include "kernlint/Rules/Cures.h"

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
  Workload Cured = Work;
  Cured.GroupSize = C.Target.UsualGroupSize;
  shareOut(Cured, Longest->Blocks, C.Target, std::min(Trips, Cured.GroupSize));
  const double Groups = std::clamp<double>(Trips / Cured.GroupSize, 1, 8 * C.Target.ComputeUnits);
  Cured.Groups = std::max(Cured.Groups, Groups);
  for (const unsigned Block : Longest->Blocks)
    Cured.Blocks[Block].Runs.Longest /= Groups;
  C.cost(Longest->Where, C.price(C.gain(Cured)), "one work-item runs this loop alone")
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
