// Where a workload's issue slots go.
#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Model/Estimate.h"

#include <span>

namespace kernlint {

using BlockSet = std::span<const unsigned>;

std::vector<unsigned> allBlocks(const Workload &Work);

/// Issue slots that the blocks take in the whole launch, memory requests included.
double slotsIn(const Workload &Work, BlockSet Blocks, const Profile &Target);

/// The same for these operations, which are by block.
double slotsIn(const Workload &Work, const std::map<unsigned, Operations> &Costs,
               const Profile &Target);
/// The share of the lanes that are switched on, in the blocks' slots.
double laneUse(const Workload &Work, BlockSet Blocks, const Profile &Target);

/// The arm of a branch that few work-items take and that holds most of the kernel's work.
const std::vector<unsigned> *lonelyArm(const Measurements &Kernel, const Branch &Guard,
                                       const Profile &Target);

/// The share of the device's slots that stays empty, counting in whole rounds of groups.
double idleShare(const Occupancy &Resident);

} // namespace kernlint
