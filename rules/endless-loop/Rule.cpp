#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

const char *reasonFor(Endlessness::Cause Why) {
  switch (Why) {
  case Endlessness::Cause::NoExit:
    return "nothing leads out of it";
  case Endlessness::Cause::AlwaysTrue:
    return "its condition holds for every value of its type";
  case Endlessness::Cause::NeverChanges:
    return "nothing inside it changes its condition";
  default:
    return "a work-item starts a trip with the same values as the trip before";
  }
}

void judge(Check &C) {
  // A kernel that serves a channel is meant to run for ever.
  if (C.Kernel.Declared.Autorun || C.Kernel.UsesChannels)
    return;
  for (const Endlessness &Loop : C.Kernel.EndlessLoops)
    C.defect(C.Kernel.Loops[Loop.Loop].Where, Loop.Assumed,
             fmt::format("this loop never ends: {}", reasonFor(Loop.Why)))
        .claims(Claim::Kind::Endless)
        .help(Loop.Why == Endlessness::Cause::AlwaysTrue
                  ? "give the counter a type that can hold the value at which the loop stops"
                  : "step the variable that the condition tests");
}

} // namespace

extern const RuleDefinition EndlessLoop{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                        judge};

} // namespace kernlint
