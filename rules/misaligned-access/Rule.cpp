#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Misalignment &Each : C.Kernel.Misalignments) {
    const Site &Where = C.Kernel.Accesses[Each.Access].Where;
    C.defect(Where, Each.Proof.Assumed,
             fmt::format("{} is not aligned to the {} bytes that its type needs",
                         inQuotes(Where.Text), Each.Needed))
        .note(fmt::format("{} starts at byte {} of '{}'", nameItem(Each.Proof), Each.Offset,
                          C.Kernel.bufferOf(Each.Access).Name))
        .claims(Claim::Kind::Misaligned, static_cast<double>(Each.Needed))
        .witnessedBy(Each.Proof)
        .help(Each.Needed > C.Kernel.Accesses[Each.Access].Shape.ElementBytes
                  ? "use vloadN or vstoreN, which need only an element's alignment, or pad the data"
                  : "pad the data, or put the value together from its bytes");
  }
}

} // namespace

extern const RuleDefinition MisalignedAccess{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                             judge};

} // namespace kernlint
