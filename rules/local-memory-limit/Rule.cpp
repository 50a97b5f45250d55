#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  std::vector<const Buffer *> Arrays;
  double Total = 0;
  for (const Buffer &Each : C.Kernel.Buffers) {
    if (Each.Memory == Space::Local && Each.Bytes) {
      Arrays.push_back(&Each);
      Total += static_cast<double>(*Each.Bytes);
    }
  }
  if (Total <= C.Target.LocalBytesPerGroup)
    return;
  Finding &Found = C.defect(C.whole(), {},
                            fmt::format("'{}' needs {} of local memory, and {} has {} for a group",
                                        C.Kernel.Declared.Name, byteSize(Total), C.Target.Name,
                                        byteSize(C.Target.LocalBytesPerGroup)));
  for (const Buffer *Each : Arrays)
    Found.note(fmt::format("'{}' takes {}", Each->Name,
                           byteSize(static_cast<double>(Each->Bytes.value_or(0)))),
               Each->Declaration);
  Found.aboutTarget().help(
      "the kernel would not build or launch: use smaller tiles, or keep tables in global memory");
}

} // namespace

extern const RuleDefinition LocalMemoryLimit{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show the target's limit, since the device at hand has its own",
    /*FindsRefusals=*/true};

} // namespace kernlint
