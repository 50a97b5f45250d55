// Ways to weigh and amend a workload that several rules share.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Target/Estimate.h"

#include <span>

namespace kernlint {

using BlockSet = std::span<const unsigned>;

std::vector<unsigned> allBlocks(const Workload &Work);

/// Issue slots that the blocks take in the whole launch, memory requests included.
double slotsIn(const Workload &Work, BlockSet Blocks, const Profile &Target);

/// The share of those slots' lanes that are switched on.
double laneUse(const Workload &Work, BlockSet Blocks, const Profile &Target);

/// Runs the blocks in full warps. With `WithinGroups`, a group still needs a warp for each run.
void packLanes(Workload &Work, BlockSet Blocks, const Profile &Target, bool WithinGroups = false);

/// Shares the blocks' work among `Ways` times as many work-items of the same group.
void shareOut(Workload &Work, BlockSet Blocks, const Profile &Target, double Ways);

/// Does the same work in `Times` as many groups.
void regroup(Workload &Work, double Times);

/// The arm of a branch that few work-items take and that holds most of the kernel's work.
const std::vector<unsigned> *lonelyArm(const KernelFacts &Kernel, const Branch &Guard,
                                       const Profile &Target);

/// The share of the device's slots that stays empty, counting in whole rounds of groups.
double idleShare(const Occupancy &Resident);

} // namespace kernlint
