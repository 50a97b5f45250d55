#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void reportCountForSize(Check &C, const Site &Where) {
  const Launch &Run = C.Kernel.Run;
  C.defect(
       Where, {.GlobalSize = !Run.GlobalGiven, .LocalSize = !Run.localIsFixed()},
       fmt::format(
           "the index of {} is right only if a group has as many work-items as there are groups",
           inQuotes(Where.Text)))
      .note("it multiplies get_group_id by get_num_groups, and adds get_local_id: with more groups "
            "there are gaps, and with fewer, overlaps")
      .help("multiply by get_local_size");
}

void judge(Check &C) {
  if (C.Kernel.CountForSize)
    reportCountForSize(C, C.Kernel.Accesses[*C.Kernel.CountForSize].Where);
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

extern const RuleDefinition GroupSizeAssumption{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "a run cannot tell gaps in an index from ones that were meant"};

} // namespace kernlint
