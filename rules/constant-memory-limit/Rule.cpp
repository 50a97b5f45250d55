#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Buffer &Each : C.Kernel.Buffers) {
    const auto Bytes = static_cast<double>(Each.Bytes.value_or(0));
    if (Each.Memory != Space::Constant || !C.Target.ConstantBytes ||
        Bytes <= C.Target.ConstantBytes)
      continue;
    Finding &Found =
        C.defect({Each.Declaration, Each.Name}, {},
                 fmt::format("'{}' takes {} of constant memory, and {} has {}", Each.Name,
                             byteSize(Bytes), C.Target.Name, byteSize(C.Target.ConstantBytes)));
    Found.aboutTarget().help(
        "the kernel would not build or launch: pass the table as a 'global const' argument");
    // A host may pass a longer buffer than the kernel reads, and a driver may let it.
    if (std::ranges::count(C.Kernel.Declared.Parameters, Each.Declaration, &Parameter::Range))
      Found.Level = Severity::Warning;
  }
}

} // namespace

extern const RuleDefinition ConstantMemoryLimit{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show the target's limit, since the device at hand has its own",
    /*FindsRefusals=*/true};

} // namespace kernlint
