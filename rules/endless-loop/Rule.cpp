#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

const char *reasonFor(LoopFacts::Endless Why) {
  switch (Why) {
  case LoopFacts::Endless::NoExit:
    return "nothing leads out of it";
  case LoopFacts::Endless::AlwaysTrue:
    return "its condition holds for every value of its type";
  case LoopFacts::Endless::NeverChanges:
    return "nothing inside it changes its condition";
  default:
    return "a work-item starts a trip with the same values as the trip before";
  }
}

void judge(Check &C) {
  // A kernel that serves a channel is meant to run for ever.
  if (C.Kernel.Declared.Autorun || C.Kernel.UsesChannels)
    return;
  for (const LoopFacts &Loop : C.Kernel.Loops)
    if (Loop.Why != LoopFacts::Endless::No)
      C.defect(Loop.Where, Loop.Assumed,
               fmt::format("this loop never ends: {}", reasonFor(Loop.Why)))
          .claims(Claim::Kind::Endless)
          .help(Loop.Why == LoopFacts::Endless::AlwaysTrue
                    ? "give the counter a type that can hold the value at which the loop stops"
                    : "step the variable that the condition tests");
}

} // namespace

extern const RuleDefinition EndlessLoop{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                        judge};

} // namespace kernlint
