#include "kernlint/Rules/Check.h"

#include <set>

namespace kernlint {
namespace {

void judge(Check &C) {
  std::set<std::pair<unsigned, Space>> Reported;
  for (const Hazard &Race : C.Kernel.Hazards) {
    const Buffer &Array = C.Kernel.bufferOf(Race.Second);
    if (Race.Why != Hazard::Cause::WrongFence ||
        !Reported.emplace(Race.Barrier, Array.Memory).second)
      continue;
    Finding &Found = C.defect(C.Kernel.Barriers[Race.Barrier].Where, Race.Proof.Assumed,
                              fmt::format("this barrier does not fence {} memory, which '{}' is in",
                                          toString(Array.Memory), Array.Name));
    describeHazard(Found, C.Kernel, Race);
    alsoAt(Found, C.Kernel.Accesses[Race.Second].Where, "the later access is here");
    Found.plans(Array.Memory == Space::Local ? FixPlan::Kind::AddLocalFence
                                             : FixPlan::Kind::AddGlobalFence);
    Found.help(fmt::format("add {} to its flags", nameFence(Array.Memory)));
  }
}

} // namespace

extern const RuleDefinition BarrierFence{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                         judge};

} // namespace kernlint
