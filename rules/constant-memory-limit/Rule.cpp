#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  std::vector<const Buffer *> Tables;
  // NVIDIA's driver takes a longer buffer than its limit for an argument.
  for (const Buffer &Each : C.Kernel.Buffers)
    if (C.Target.ConstantBytes && Each.Memory == Space::Constant && Each.Bytes &&
        !std::ranges::count(C.Kernel.Declared.Parameters, Each.Declaration, &Parameter::Range))
      Tables.push_back(&Each);
  if (Finding *Found = reportExcess(C, Tables, C.Target.ConstantBytes))
    Found->help("the program would not build: pass large tables as arguments");
}

} // namespace

extern const RuleDefinition ConstantMemoryLimit{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show the target's limit, since the device at hand has its own",
    /*FindsRefusals=*/true};

} // namespace kernlint
