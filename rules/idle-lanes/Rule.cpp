#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

void judge(Check &C) {
  const Workload &Work = C.Kernel.Work;
  for (const Branch &Guard : C.Kernel.Branches) {
    // A guard on a guessed value idles as many as the guess says.
    if (Guard.Assumed.Contents || !Guard.Assumed.Values.empty() || Guard.UniformIn >= Scope::Group)
      continue;
    const std::vector<unsigned> *Arm = lonelyArm(C.Kernel, Guard, C.Target);
    if (!Arm)
      continue;
    const double Taken = Work.Blocks[std::ranges::min(*Arm)].Runs.Items;
    const double Asked = Work.Blocks[Guard.Block].Runs.Items;
    if (Taken < 1.5) // That is serial-kernel's.
      continue;
    const Cure Cured = C.Target.Kind == DeviceKind::Fpga ? cure::widenPipeline(Asked / Taken)
                                                         : cure::shareOut(*Arm, Asked / Taken);
    C.cost(Guard.Where, {C.gain(Cured), Guard.RestsOn, Guard.Assumed},
           fmt::format("{} leaves {} of the work-items idle for most of the work",
                       inQuotes(Guard.Where.Text), percent(1 - Taken / Asked)))
        .note(fmt::format(
            "{} of a group's {} work-items do the work, and the others still hold their {}",
            amount(Taken / Asked * Work.GroupSize), amount(Work.GroupSize),
            C.Target.Kind == DeviceKind::Fpga ? "place in the pipeline" : "slots"))
        .claims(Claim::Kind::FewPass, Taken / Asked)
        .help("share the work among all the work-items, or launch only those that work");
    return;
  }
}

} // namespace

extern const RuleDefinition IdleLanes{RuleGroup::Performance, RuleDefinition::Runs::Always, judge};

} // namespace kernlint
