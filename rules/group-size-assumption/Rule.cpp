#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  const std::optional<LostPart> &Lost = C.Kernel.Lost;
  if (!Lost)
    return;
  const Buffer &Array = C.Kernel.bufferOf(Lost->Access);
  C.defect(C.Kernel.Accesses[Lost->Access].Where, Lost->Proof.Assumed,
           fmt::format("in groups of {}, the reduction over '{}' loses part of its input",
                       toString(C.Kernel.Run.Local), Array.Name))
      .note(fmt::format(
          "{} stores {}, and nothing reads it again; with a width of {}, nothing is lost",
          nameItem(Lost->Proof), nameElement(Array, Lost->Offset), Lost->WorksWith))
      .claims(Claim::Kind::Unread)
      .witnessedBy(Lost->Proof)
      .help("round each half up, or enforce a size that works with reqd_work_group_size");
}

} // namespace

extern const RuleDefinition GroupSizeAssumption{RuleGroup::Correctness,
                                                RuleDefinition::Runs::Always, judge};

} // namespace kernlint
