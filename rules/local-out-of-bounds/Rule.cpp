#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Stray &Each : C.Kernel.LocalOverruns) {
    const Site &Where = C.Kernel.Accesses[Each.Access].Where;
    const Buffer &Array = C.Kernel.bufferOf(Each.Access);
    C.defect(Where, Each.Proof.Assumed,
             fmt::format("{} reaches {} of '{}'", inQuotes(Where.Text),
                         Each.Offset < 0 ? "before the start" : "past the end", Array.Name))
        .note(fmt::format("{} uses {}", nameMaker(C.Kernel, Each.Access, Each.Proof),
                          nameElement(Array, Each.Offset)))
        .note(fmt::format("'{}' has {}", Array.Name,
                          counted(static_cast<double>(Array.Bytes.value_or(0)) / Array.ElementBytes,
                                  "element")),
              Array.Declaration)
        .claims(C.Kernel.Accesses[Each.Access].ByGroup ? Claim::Kind::None : Claim::Kind::Overrun)
        .witnessedBy(Each.Proof)
        .help(C.Kernel.Accesses[Each.Access].ByGroup ? "a copy's length counts elements, not bytes"
              : Each.Proof.Group == Index{}
                  ? "guard the access, or enlarge the array"
                  : "each group has its own copy of a local array: index it by get_local_id");
  }
}

} // namespace

extern const RuleDefinition LocalOutOfBounds{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                             judge};

} // namespace kernlint
