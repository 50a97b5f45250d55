#include "kernlint/Rules/Check.h"

#include <set>

namespace kernlint {
namespace {

void judge(Check &C) {
  std::set<const Buffer *> Reported;
  for (const Stray &Each : C.Kernel.UnsetReads) {
    const Site &Where = C.Kernel.Accesses[Each.Access].Where;
    const Buffer &Array = C.Kernel.bufferOf(Each.Access);
    if (Reported.insert(&Array).second)
      C.defect(Where, Each.Proof.Assumed,
               fmt::format("{} reads a part of '{}' that no work-item has written",
                           inQuotes(Where.Text), Array.Name))
          .note(fmt::format("{} reads {}, and the value reaches a result", nameItem(Each.Proof),
                            nameElement(Array, Each.Offset)))
          .claims(Claim::Kind::Unset)
          .witnessedBy(Each.Proof)
          .help("store a neutral value there first; local memory starts out as garbage");
  }
}

} // namespace

extern const RuleDefinition UninitializedLocal{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                               judge};

} // namespace kernlint
