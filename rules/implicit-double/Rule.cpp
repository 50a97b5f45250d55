#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr const char *Help = "add an 'f' to the literal or '_F' to the constant, or build with "
                             "-cl-single-precision-constant";

void remarkOnLackOfDoubles(Check &C) {
  const Site &First = C.Kernel.Promotions.front().Constant;
  Finding &Found = C.remark(First, fmt::format("{} is a double, and {} has none",
                                               inQuotes(First.Text), C.Target.Name))
                       .note("most drivers read it as a float, but some have refused the kernel")
                       .aboutTarget()
                       .plans(FixPlan::Kind::FloatConstants)
                       .help(Help);
  for (const Promotion &Each : C.Kernel.Promotions)
    alsoAt(Found, Each.Constant, inQuotes(Each.Constant.Text) + " is one too");
}

void judge(Check &C) {
  if (C.Kernel.Promotions.empty())
    return;
  if (!C.Target.hasDouble())
    return remarkOnLackOfDoubles(C);
  const auto Slots = [&](const Promotion &Each) {
    return slotsIn(C.Kernel.Work, Each.Cost, C.Target);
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
  Found.help(Help);
}

} // namespace

extern const RuleDefinition ImplicitDouble{
    .Group = RuleGroup::Performance, .Judge = judge, .SavesWork = true};

} // namespace kernlint
