#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const Spin &Each : C.Kernel.Spins) {
    const Site &Release = C.Kernel.Accesses[Each.Release].Where;
    const std::string &Name = C.Kernel.bufferOf(Each.Poll).Name;
    const bool InWarp = Each.Waits != Spin::For::OtherGroup;
    Finding &Found =
        C.defect(C.Kernel.Loops[Each.Loop].Where, Each.Proof.Assumed,
                 fmt::format("this loop waits on '{}' for {}, which may never get to run", Name,
                             InWarp ? "a lane of its own " + C.Target.WarpName : "another group"));
    // Some devices do run them all.
    Found.Level = Severity::Warning;
    if (InWarp)
      Found
          .note(fmt::format(
                    "{} and {} run together, so neither gets here until both have left the loop",
                    nameItem(Each.Proof), nameOther(Each.Proof)),
                Release.Range)
          .help(Each.Waits == Spin::For::LockInWarp
                    ? "do the work and give the lock back inside the loop, or retry with a "
                      "compare-and-exchange in place of the lock"
                    : "use a barrier");
    else
      Found
          .note(fmt::format("{} keeps its place on the device until others have got here, and {} "
                            "need not all fit at once",
                            nameItem(Each.Proof),
                            counted(static_cast<double>(C.Kernel.Run.groups().count()), "group")),
                Release.Range)
          .help("end the kernel there and go on in another, or hand out the groups' turns with an "
                "atomic");
  }
}

} // namespace

extern const RuleDefinition SpinWait{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "it hangs only under some schedules, and a run that hangs can take the device with it"};

} // namespace kernlint
