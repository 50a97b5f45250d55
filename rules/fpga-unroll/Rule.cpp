#include "kernlint/Rules/Check.h"

#include "kernlint/Model/Patterns.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Each copy costs area.
constexpr unsigned MostCopies = 16;
constexpr unsigned PartialCopies = 4;
constexpr double LeastGain = 1.1;

void judge(Check &C) {
  for (const LoopFacts &Loop : C.Kernel.Loops) {
    if (!Loop.Innermost || Loop.Unroll || Loop.DependsOnId || hasBarrier(C.Kernel, Loop) ||
        C.Kernel.UsesChannels)
      continue;
    const unsigned Trips = Loop.ConstantTrips.value_or(MostCopies + 1);
    const bool Fully = Trips <= MostCopies;
    Price Worth = C.price(C.gain(cure::unroll(Loop.Blocks, Fully ? Trips + 1 : PartialCopies)));
    // With no constant bound, the trips may be too few, or depend on one another.
    Worth.Doubtful = !Loop.ConstantTrips;
    if (Worth.Gain >= LeastGain)
      C.cost(Loop.Where, Worth,
             "this loop takes a clock for each trip, and is the pipeline's slowest stage")
          .help(Fully ? "put '#pragma unroll' before it"
                      : fmt::format("put '#pragma unroll {}' before it", PartialCopies));
  }
}

} // namespace

extern const RuleDefinition FpgaUnroll{RuleGroup::Performance, RuleDefinition::Runs::OnFpga, judge,
                                       "no run can show it, short of building the FPGA design"};

} // namespace kernlint
