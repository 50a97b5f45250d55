// How groups are formed, and how many a device holds.
#include "kernlint/Model/Estimate.h"

#include <algorithm>
#include <cmath>

namespace kernlint {

Occupancy occupancy(const Workload &Work, const Profile &Target) {
  Occupancy Result;
  Result.WarpsPerGroup = std::ceil(Work.GroupSize / Target.Lanes);
  const double BySlots = std::min<double>(Target.GroupsPerUnit,
                                          std::floor(Target.WarpsPerUnit / Result.WarpsPerGroup));
  const double ByMemory =
      Work.LocalBytes > 0 ? std::floor(Target.LocalBytesPerUnit / Work.LocalBytes) : BySlots;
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
