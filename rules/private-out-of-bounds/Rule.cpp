#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const ArrayOverrun &Each : C.Kernel.ArrayOverruns)
    if (C.Kernel.Buffers[Each.Array].Memory == Space::Private)
      reportOverrun(C, Each).claims(Claim::Kind::PrivateOverrun);
}

} // namespace

extern const RuleDefinition PrivateOutOfBounds{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                               judge};

} // namespace kernlint
