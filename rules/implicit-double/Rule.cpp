#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

void judge(Check &C) {
  // Without double precision, compilers read such a literal as a float.
  if (C.Kernel.Promotions.empty() || !C.Target.hasDouble())
    return;
  const auto Slots = [&](const Promotion &Each) {
    double Sum = 0;
    for (const auto &[Block, Cost] : Each.Cost)
      Sum += C.Kernel.Work.Blocks[Block].Runs.Warps * issueSlots(Cost, C.Target);
    return Sum;
  };
  const Workload &Work = C.Kernel.Work;
  Operations PerItem;
  for (const Promotion &Each : C.Kernel.Promotions)
    for (const auto &[Block, Cost] : Each.Cost)
      PerItem.add(Cost, Work.Blocks[Block].Runs.Items / Work.items());
  const auto Summary = [](const Promotion &Each) {
    return fmt::format("{} is a double, and turns float arithmetic into double",
                       inQuotes(Each.Constant.Text));
  };
  const Promotion &Dearest = *std::ranges::max_element(C.Kernel.Promotions, {}, Slots);
  Finding &Found = C.cost(Dearest.Constant, C.price(C.gain(cure::useFloats(C.Kernel.Promotions))),
                          Summary(Dearest));
  if (PerItem.total() > 0)
    Found.note(fmt::format("each work-item does {} and {}",
                           counted(PerItem.Double, "double operation"),
                           counted(PerItem.DoubleConversion, "conversion")));
  for (const Promotion &Each : C.Kernel.Promotions)
    alsoAt(Found, Each.Constant, Summary(Each));
  Found.claims(Claim::Kind::DoubleConstant).plans(FixPlan::Kind::FloatConstants);
  Found.help("add an 'f' to the literal or '_F' to the constant, or build with "
             "-cl-single-precision-constant");
}

} // namespace

extern const RuleDefinition ImplicitDouble{RuleGroup::Performance, RuleDefinition::Runs::Always,
                                           judge};

} // namespace kernlint
