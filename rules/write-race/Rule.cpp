#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Hazard &Race : C.Kernel.Hazards) {
    const bool Lost = Race.Why == Hazard::Cause::LostUpdate;
    if (!Lost && Race.Why != Hazard::Cause::DifferentValues)
      continue;
    const Site &Where = C.Kernel.Accesses[Race.Second].Where;
    Finding &Found = C.defect(
        Where, Race.Proof.Assumed,
        Lost
            ? fmt::format("several work-items update {} without an atomic, so updates are lost",
                          inQuotes(Where.Text))
            : fmt::format("several work-items store different values to {}", inQuotes(Where.Text)));
    describeHazard(Found, C.Kernel, Race);
    Found.help(Lost ? "use an atomic function, or give each work-item its own element and combine "
                      "them afterwards"
                    : "let one work-item do the store, or give each its own element");
  }
}

} // namespace

extern const RuleDefinition WriteRace{RuleGroup::Correctness, RuleDefinition::Runs::Always, judge};

} // namespace kernlint
