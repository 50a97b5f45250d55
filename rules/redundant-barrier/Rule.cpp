#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  // Where a barrier is missing or wrong elsewhere, this one may be the attempt at it.
  if (!C.Kernel.Hazards.empty())
    return;
  for (const unsigned Number : C.Kernel.NeedlessBarriers) {
    const Barrier &Each = C.Kernel.Barriers[Number];
    if (C.Kernel.diverges(Number) || !Each.Where.Calls.empty())
      continue;
    C.cost(Each.Where, {C.gain(cure::removeBarrier(Each.Block))}, "this barrier orders nothing")
        .note("no access before it and access after it depend on it alone")
        .claims(Claim::Kind::NeedlessBarrier)
        .plans(FixPlan::Kind::RemoveBarrier)
        .help("remove it");
  }
}

} // namespace

extern const RuleDefinition RedundantBarrier{RuleGroup::Performance, RuleDefinition::Runs::Always,
                                             judge};

} // namespace kernlint
