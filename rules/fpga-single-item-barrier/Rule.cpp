#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  if (!C.Kernel.SingleItem || C.Kernel.Barriers.empty() || C.Kernel.Work.GroupSize > 1)
    return;
  // With one work-item and no pipelining, each trip waits for the whole of the one before.
  Workload Unpipelined = C.Kernel.Work;
  for (BlockWork &Block : Unpipelined.Blocks)
    Block.Copies /= 1 + Block.Cost.total() + Block.LoadRounds;
  C.cost(C.Kernel.Barriers.front().Where, C.price(C.gain(Unpipelined, C.Kernel.Work)),
         fmt::format("'{}' asks for no id, but this barrier makes it an NDRange kernel, whose "
                     "loops are not pipelined",
                     C.Kernel.Declared.Name))
      .help("remove the barrier, since one work-item has nobody to wait for");
}

} // namespace

extern const RuleDefinition FpgaSingleItemBarrier{RuleGroup::Performance,
                                                  RuleDefinition::Runs::OnFpga, judge};

} // namespace kernlint
