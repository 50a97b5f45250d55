#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Stray &Each : C.Kernel.LocalOverruns) {
    const Access &Subject = C.Kernel.Accesses[Each.Access];
    Finding &Found = reportOverrun(
        C, {Subject.Where, C.Kernel.Work.Accesses[Each.Access].Buffer, Each.Offset, Each.Proof},
        Subject.ByGroup);
    if (Subject.ByGroup)
      Found.help("a copy's length counts elements, not bytes");
    else
      Found.claims(Claim::Kind::Overrun);
    if (!Subject.ByGroup && Each.Proof.Group != Index{})
      Found.help("each group has its own copy of a local array: index it by get_local_id");
  }
  for (const ArrayOverrun &Each : C.Kernel.ArrayOverruns)
    if (C.Kernel.Buffers[Each.Array].Memory == Space::Local &&
        std::ranges::none_of(C.Kernel.LocalOverruns, [&](const Stray &Known) {
          return C.Kernel.Accesses[Known.Access].Where.Range == Each.Where.Range;
        }))
      reportOverrun(C, Each).claims(Claim::Kind::Overrun);
}

} // namespace

extern const RuleDefinition LocalOutOfBounds{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                             judge};

} // namespace kernlint
