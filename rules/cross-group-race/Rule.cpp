#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Hazard &Race : C.Kernel.Hazards) {
    if (Race.Why != Hazard::Cause::OtherGroup)
      continue;
    const Site &Where = C.Kernel.Accesses[Race.Second].Where;
    Finding &Found =
        C.defect(Where, Race.Proof.Assumed,
                 fmt::format("{} reads a part of '{}' that another group writes",
                             inQuotes(Where.Text), C.Kernel.bufferOf(Race.Second).Name));
    describeHazard(Found, C.Kernel, Race);
    Found.help(C.Kernel.Barriers.empty()
                   ? "groups run in any order: write to another buffer, or read in a later launch"
                   : "a barrier orders only one group: end the kernel there, and go on in another");
  }
}

} // namespace

extern const RuleDefinition CrossGroupRace{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                           judge};

} // namespace kernlint
