// How groups are formed, and how many a device holds.
#include "Terms.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// What a group takes from its unit's local memory, which is handed out in pieces.
double allottedLocalBytes(double Bytes, const Profile &Target) {
  if (Bytes > 0) {
    Bytes = std::max<double>(Bytes, Target.LocalLeastBytes);
    if (Target.LocalStepBytes)
      Bytes = std::ceil(Bytes / Target.LocalStepBytes) * Target.LocalStepBytes;
    if (Target.LocalPowerOfTwo)
      Bytes = std::exp2(std::ceil(std::log2(Bytes)));
  }
  return Bytes + Target.LocalReservedBytes;
}

double warpsHeld(double Registers, const Profile &Target) {
  if (!Target.RegisterFiles || !Target.RegisterFileBytes || Registers <= 0)
    return Target.WarpsPerUnit;
  const double Allotted = std::ceil(Registers / Target.RegisterStep) * Target.RegisterStep;
  return Target.RegisterFiles *
         std::floor(Target.RegisterFileBytes / (Allotted * RegisterWordBytes * Target.Lanes));
}

} // namespace

Occupancy occupancy(const Workload &Work, const Profile &Target) {
  Occupancy Result;
  Result.WarpsPerGroup = std::ceil(Work.GroupSize / Target.Lanes);
  double BySlots = std::min<double>(Target.GroupsPerUnit,
                                    std::floor(Target.WarpsPerUnit / Result.WarpsPerGroup));
  if (Target.WideGroupsPerUnit && Result.WarpsPerGroup > 1)
    BySlots = std::min<double>(BySlots, Target.WideGroupsPerUnit);
  if (Target.BarrierGroupsPerUnit && hasBarriers(Work))
    BySlots = std::min<double>(BySlots, Target.BarrierGroupsPerUnit);
  const double Allotted = allottedLocalBytes(Work.LocalBytes, Target);
  const double ByMemory = Allotted > 0 ? std::floor(Target.LocalBytesPerUnit / Allotted) : BySlots;
  const double ByRegisters =
      std::floor(warpsHeld(allocate(Work, Target).Registers, Target) / Result.WarpsPerGroup);
  Result.LimitedByLocalMemory = ByMemory < std::min(BySlots, ByRegisters);
  Result.LimitedByRegisters = ByRegisters < std::min(BySlots, ByMemory);
  Result.GroupsPerUnit = std::max(1.0, std::min({BySlots, ByMemory, ByRegisters}));
  Result.Fills = Work.Groups / (Result.GroupsPerUnit * Target.ComputeUnits);
  Result.SlotsUsed =
      std::min(1.0, Result.Fills) *
      std::min(1.0, Result.GroupsPerUnit * Result.WarpsPerGroup / Target.WarpsPerUnit);
  return Result;
}

bool hasBarriers(const Workload &Work) {
  return std::ranges::any_of(Work.Blocks, [](const BlockWork &Each) { return Each.Barriers > 0; });
}

double groupsTogether(const Workload &Work, const Occupancy &Resident, const Profile &Target) {
  return std::clamp(std::ceil(Work.Groups / Target.ComputeUnits), 1.0, Resident.GroupsPerUnit);
}

Extent driverLocalSize(const Extent &Global, const Profile &Target) {
  Extent Local{.Dimensions = Global.Dimensions};
  if (Target.DriverLocal == DriverChoice::SingleItem)
    return Local;
  const unsigned Dimensions = Target.DriverLocal == DriverChoice::EachDimension ? 3 : 1;
  for (unsigned D = 0; D < Dimensions; ++D) {
    int64_t Size = Target.UsualGroupSize / Local.count();
    while (Global[D] % Size != 0)
      --Size;
    Local.Size[D] = Size;
  }
  return Local;
}

} // namespace kernlint
