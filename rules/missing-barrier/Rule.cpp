#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

void report(Check &C, const std::vector<const Hazard *> &OnArray) {
  const Hazard &Race = **std::ranges::min_element(OnArray, {}, [](const Hazard *Each) {
    return std::pair(Each->Proof.Assumed.any(), Each->Second);
  });
  const Access &Second = C.Kernel.Accesses[Race.Second];
  const Buffer &Array = C.Kernel.bufferOf(Race.Second);
  Finding &Found =
      C.defect(Second.Where, Race.Proof.Assumed,
               fmt::format("no barrier separates {} from another work-item's use of '{}'",
                           inQuotes(Second.Where.Text), Array.Name));
  describeHazard(Found, C.Kernel, Race);
  for (const Hazard *Each : OnArray) {
    const Site &Where = C.Kernel.Accesses[Each->Second].Where;
    alsoAt(Found, Where, inQuotes(Where.Text) + " lacks one too");
  }
  const bool OneStatement =
      C.Kernel.Accesses[Race.First].Where.Range.Line == Second.Where.Range.Line;
  const bool InPlace = Array.Memory != Space::Local && C.Kernel.Barriers.empty();
  // A barrier cannot order the groups, which in place would race as well.
  if (!InPlace) {
    const auto InKernel = [](const Site &Where) {
      return Where.Calls.empty() ? Where.Range : Where.Calls.back();
    };
    Found
        .plans(Array.Memory == Space::Local ? FixPlan::Kind::LocalBarrier
                                            : FixPlan::Kind::GlobalBarrier,
               0, InKernel(Second.Where))
        .Plan.Other = InKernel(C.Kernel.Accesses[Race.First].Where);
  }
  const char *Flag = nameFence(Array.Memory);
  Found.help(
      InPlace ? "write to another buffer than the one that is read; a barrier orders only the "
                "work-items of one group"
      : OneStatement
          ? fmt::format("read into a variable, call barrier({}), and then write", Flag)
          : fmt::format(
                "call barrier({}) between the two; lanes are not promised to move in lock-step",
                Flag));
}

void judge(Check &C) {
  std::map<unsigned, std::vector<const Hazard *>> ByArray;
  for (const Hazard &Each : C.Kernel.Hazards)
    if (Each.Why == Hazard::Cause::NoBarrier)
      ByArray[C.Kernel.Work.Accesses[Each.Second].Buffer].push_back(&Each);
  for (const auto &Entry : ByArray)
    report(C, Entry.second);
}

} // namespace

extern const RuleDefinition MissingBarrier{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                           judge};

} // namespace kernlint
