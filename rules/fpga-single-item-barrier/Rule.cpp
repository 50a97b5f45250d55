#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  if (!C.Kernel.SingleItem || C.Kernel.Barriers.empty() || C.Kernel.Work.GroupSize > 1)
    return;
  C.cost(C.Kernel.Barriers.front().Where, C.price(1 / C.gain(cure::unpipeline())),
         fmt::format("'{}' asks for no id, but this barrier makes it an NDRange kernel, whose "
                     "loops are not pipelined",
                     C.Kernel.Declared.Name))
      .help("remove the barrier, since one work-item has nobody to wait for");
}

} // namespace

extern const RuleDefinition FpgaSingleItemBarrier{
    RuleGroup::Performance, RuleDefinition::Runs::OnFpga, judge,
    "no run can show it, short of building the FPGA design"};

} // namespace kernlint
