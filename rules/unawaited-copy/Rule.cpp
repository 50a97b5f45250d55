#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const BadCopy &Each : C.Kernel.BadCopies) {
    const Site &Copy = C.Kernel.Accesses[Each.Access].Where;
    const Buffer &Array = C.Kernel.bufferOf(Each.Access);
    if (Each.Why == BadCopy::Fault::NeverAwaited) {
      C.defect(Copy, Each.Proof.Assumed,
               fmt::format("the kernel ends without waiting for this copy to '{}'", Array.Name))
          .help("keep the event, and pass it to wait_group_events before the kernel ends");
    } else if (Each.Why == BadCopy::Fault::UsedEarly) {
      const Site &Use = C.Kernel.Accesses[Each.Use].Where;
      C.defect(Use, Each.Proof.Assumed,
               fmt::format("{} uses '{}' before the group has waited for its copy",
                           inQuotes(Use.Text), Array.Name))
          .note(fmt::format("this copy may still be at {} when {} gets there",
                            nameElement(Array, Each.Offset), nameItem(Each.Proof)),
                Copy.Range)
          .help("call wait_group_events first; a barrier does not wait for a copy");
    }
  }
}

} // namespace

extern const RuleDefinition UnawaitedCopy{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                          judge, "a runtime is free to finish the copy at once"};

} // namespace kernlint
