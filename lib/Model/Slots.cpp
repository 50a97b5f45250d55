#include "kernlint/Model/Slots.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {
namespace {

constexpr double FewItems = 0.3;
/// Less than this under a guard is a write-back or a halo, and not the kernel's work.
constexpr double LeastGuardedSlots = 12;

/// By block.
std::vector<double> slotsOf(const Workload &Work, const Profile &Target) {
  std::vector<double> Slots;
  Slots.reserve(Work.Blocks.size());
  for (const BlockWork &Block : Work.Blocks)
    Slots.push_back(Block.Runs.Warps * issueSlots(Block.Cost, Target));
  for (const AccessWork &Access : Work.Accesses)
    Slots[Access.Block] += Access.made().Requests;
  return Slots;
}

} // namespace

std::vector<unsigned> allBlocks(const Workload &Work) {
  std::vector<unsigned> Blocks(Work.Blocks.size());
  std::iota(Blocks.begin(), Blocks.end(), 0);
  return Blocks;
}

double slotsIn(const Workload &Work, BlockSet Blocks, const Profile &Target) {
  const std::vector<double> Slots = slotsOf(Work, Target);
  double Sum = 0;
  for (const unsigned Block : Blocks)
    Sum += Slots[Block];
  return Sum;
}

double slotsIn(const Workload &Work, const std::map<unsigned, Operations> &Costs,
               const Profile &Target) {
  double Sum = 0;
  for (const auto &[Block, Cost] : Costs)
    Sum += Work.Blocks[Block].Runs.Warps * issueSlots(Cost, Target);
  return Sum;
}

double laneUse(const Workload &Work, BlockSet Blocks, const Profile &Target) {
  const std::vector<double> Slots = slotsOf(Work, Target);
  double Used = 0;
  double All = 0;
  for (const unsigned Block : Blocks) {
    if (const Executions &Runs = Work.Blocks[Block].Runs; Runs.Warps > 0) {
      // A block that costs nothing still counts a little, so that an empty kernel has lanes.
      const double Weight = Slots[Block] + 1e-6 * Runs.Warps;
      Used += Weight * Runs.Items / (Runs.Warps * Target.Lanes);
      All += Weight;
    }
  }
  return All > 0 ? Used / All : 1;
}

const std::vector<unsigned> *lonelyArm(const Measurements &Kernel, const Branch &Guard,
                                       const Profile &Target) {
  const Workload &Work = Kernel.Work;
  const Executions &Asked = Work.Blocks[Guard.Block].Runs;
  for (const std::vector<unsigned> &Arm : Guard.Arms) {
    if (Arm.empty() || Guard.NarrowsByRounds)
      continue;
    const Executions &Taken = Work.Blocks[std::ranges::min(Arm)].Runs;
    if (Taken.Items <= 0 || Taken.Items > FewItems * Asked.Items)
      continue;
    // Measured along one work-item's path, since that is what the others wait for.
    const double Inside = slotsIn(Work, Arm, Target) / Taken.Warps;
    const double Outside =
        (slotsIn(Work, allBlocks(Work), Target) - Inside * Taken.Warps) / Asked.Warps;
    if (Inside >= LeastGuardedSlots && Inside >= 2 * Outside)
      return &Arm;
  }
  return nullptr;
}

double idleShare(const Occupancy &Resident) {
  return 1 - Resident.Fills / std::ceil(Resident.Fills);
}

} // namespace kernlint
