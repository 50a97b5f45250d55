#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  const Cure Simd = cure::widenPipeline(C.Kernel.Declared.SimdWorkItems ? 1 : cure::UsualSimd);
  for (const LoopFacts &Loop : C.Kernel.Loops)
    if (Loop.DependsOnId)
      C.cost(Loop.Where, C.price(C.gain(Simd)),
             "how often this loop goes round depends on the work-item's id")
          .note("work-items leave the pipeline out of order, which rules out SIMD")
          .help("give the loop a bound that all work-items share, and guard its body");
}

} // namespace

extern const RuleDefinition FpgaBackwardBranch{
    RuleGroup::Performance, RuleDefinition::Runs::OnFpga, judge,
    "no run can show it, short of building the FPGA design"};

} // namespace kernlint
