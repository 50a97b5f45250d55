#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  std::vector<const Buffer *> Arrays;
  for (const Buffer &Each : C.Kernel.Buffers)
    if (Each.Memory == Space::Local && Each.Bytes)
      Arrays.push_back(&Each);
  if (Finding *Found = reportExcess(C, Arrays, C.Target.LocalBytesPerGroup, " for a group"))
    Found->help(
        "the kernel would not build or launch: use smaller tiles, or keep tables in global memory");
}

} // namespace

extern const RuleDefinition LocalMemoryLimit{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show the target's limit, since the device at hand has its own",
    /*FindsRefusals=*/true};

} // namespace kernlint
