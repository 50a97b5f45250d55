#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  std::vector<const Buffer *> Tables;
  double Total = 0;
  for (const Buffer &Each : C.Kernel.Buffers) {
    // NVIDIA's driver takes a longer buffer than its limit for an argument.
    if (Each.Memory == Space::Constant && Each.Bytes &&
        !std::ranges::count(C.Kernel.Declared.Parameters, Each.Declaration, &Parameter::Range)) {
      Tables.push_back(&Each);
      Total += static_cast<double>(*Each.Bytes);
    }
  }
  if (!C.Target.ConstantBytes || Total <= C.Target.ConstantBytes)
    return;
  Finding &Found = C.defect(C.whole(), {},
                            fmt::format("'{}' needs {} of constant memory, and {} has {}",
                                        C.Kernel.Declared.Name, byteSize(Total), C.Target.Name,
                                        byteSize(C.Target.ConstantBytes)));
  for (const Buffer *Each : Tables)
    Found.note(fmt::format("'{}' takes {}", Each->Name,
                           byteSize(static_cast<double>(Each->Bytes.value_or(0)))),
               Each->Declaration);
  Found.aboutTarget().help("the program would not build: pass large tables as arguments");
}

} // namespace

extern const RuleDefinition ConstantMemoryLimit{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show the target's limit, since the device at hand has its own",
    /*FindsRefusals=*/true};

} // namespace kernlint
