#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

constexpr double FewSlots = 0.5;
constexpr double IdleInRounds = 0.2;

/// How many work-items could share what one does now: its loop trips, or its vector's components.
double divisibility(const KernelFacts &Kernel) {
  double Parts = 1;
  for (size_t I = 0; I < Kernel.Accesses.size(); ++I)
    Parts = std::max(Parts, Kernel.Accesses[I].Shape.Components / 4.0);
  for (const LoopFacts &Loop : Kernel.Loops)
    Parts = std::max(Parts, Kernel.Work.Blocks[Loop.Header].Runs.Items / Kernel.Work.items() - 1);
  return Parts;
}

void judgeLocalMemory(Check &C) {
  const Occupancy &Resident = C.Now.Resident;
  const Workload &Work = C.Kernel.Work;
  if (Resident.SlotsUsed >= FewSlots || Work.LocalBytes > C.Target.LocalBytesPerGroup)
    return;
  Price Worth = C.modelled(C.gain(cure::halveLocalMemory()));
  Worth.Doubtful = C.Kernel.Run.LocalOrigin == LocalSizeOrigin::Inferred;
  C.cost(C.whole(), Worth,
         fmt::format("the local memory of '{}' leaves {} of the device idle",
                     C.Kernel.Declared.Name, percent(1 - Resident.SlotsUsed)))
      .note(fmt::format("at {} a group, a compute unit holds {}: {} of its {} slots",
                        byteSize(Work.LocalBytes), counted(Resident.GroupsPerUnit, "group"),
                        amount(Resident.GroupsPerUnit * Resident.WarpsPerGroup),
                        C.Target.WarpsPerUnit))
      .help("halve the local memory, or share it among twice the work-items");
}

void judgeLaunch(Check &C) {
  const Occupancy &Resident = C.Now.Resident;
  const Workload &Work = C.Kernel.Work;
  const double Parts = divisibility(C.Kernel);
  const bool Starved = Resident.Fills < FewSlots;
  if (!Starved && (idleShare(Resident) < IdleInRounds || Parts < 4))
    return;
  const Cure Cured = cure::regroup(std::clamp(2 / Resident.Fills, 1.0, Parts));
  C.cost(C.whole(), C.modelled(C.gain(Cured)),
         fmt::format("this launch of '{}' leaves {} of the device idle", C.Kernel.Declared.Name,
                     percent(idleShare(Resident))))
      .note(fmt::format("the device holds {} of {} at once, and the launch has {}{}",
                        counted(Resident.GroupsPerUnit * C.Target.ComputeUnits, "group"),
                        toString(C.Kernel.Run.Local), amount(Work.Groups),
                        Starved ? ""
                                : fmt::format(": {:.2f} fills, which take {} rounds",
                                              Resident.Fills, amount(std::ceil(Resident.Fills)))))
      .claims(Claim::Kind::FewGroups, Parts)
      .help(Parts >= 2 ? "launch more work-items, with less work each"
                       : "give each launch more data, or run launches side by side");
}

void judge(Check &C) {
  if (C.Target.Kind == DeviceKind::Cpu && C.Kernel.Work.Groups >= C.Target.ComputeUnits)
    return;
  if (C.Now.Resident.LimitedByLocalMemory && C.Now.Resident.Fills >= 1)
    judgeLocalMemory(C);
  else if (C.Kernel.Run.GlobalGiven && C.Kernel.Work.items() > 1)
    judgeLaunch(C);
}

} // namespace

extern const RuleDefinition LowOccupancy{
    RuleGroup::Performance, RuleDefinition::Runs::WithWarps, judge,
    "no run can show what less local memory would gain, since that takes other code"};

} // namespace kernlint
