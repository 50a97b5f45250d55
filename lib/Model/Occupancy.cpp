// How groups are formed, and how many a device holds.
#include "kernlint/Model/Estimate.h"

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

} // namespace

Occupancy occupancy(const Workload &Work, const Profile &Target) {
  Occupancy Result;
  Result.WarpsPerGroup = std::ceil(Work.GroupSize / Target.Lanes);
  double BySlots = std::min<double>(Target.GroupsPerUnit,
                                    std::floor(Target.WarpsPerUnit / Result.WarpsPerGroup));
  if (Target.WideGroupsPerUnit && Result.WarpsPerGroup > 1)
    BySlots = std::min<double>(BySlots, Target.WideGroupsPerUnit);
  if (Target.BarrierGroupsPerUnit &&
      std::ranges::any_of(Work.Blocks, [](const BlockWork &Each) { return Each.Barriers > 0; }))
    BySlots = std::min<double>(BySlots, Target.BarrierGroupsPerUnit);
  const double Allotted = allottedLocalBytes(Work.LocalBytes, Target);
  const double ByMemory = Allotted > 0 ? std::floor(Target.LocalBytesPerUnit / Allotted) : BySlots;
  Result.LimitedByLocalMemory = ByMemory < BySlots;
  Result.GroupsPerUnit = std::max(1.0, std::min(BySlots, ByMemory));
  Result.Fills = Work.Groups / (Result.GroupsPerUnit * Target.ComputeUnits);
  Result.SlotsUsed =
      std::min(1.0, Result.Fills) *
      std::min(1.0, Result.GroupsPerUnit * Result.WarpsPerGroup / Target.WarpsPerUnit);
  return Result;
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
