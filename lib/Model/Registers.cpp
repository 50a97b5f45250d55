// What a register allocator makes of the live values, where no vendor's compiler has said.
#include "kernlint/Model/Estimate.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Registers that hold no value of the kernel's: the stack pointer, and the temporaries of
/// addresses and of expanded functions. Fitted to the counts of NVIDIA's compiler for real kernels.
constexpr double ReservedWords = 6;
/// One load's words are among the live ones already.
constexpr double WidestLoadWords = 4;

/// Where lanes are a choice of the compiler's, what is reserved is not kept for each of them.
double neededWords(const Workload &Work, const Profile &Target) {
  double Live = 0;
  for (const BlockWork &Block : Work.Blocks)
    Live = std::max(Live, Block.LiveWords);
  return std::ceil(Live + (Target.WarpRegisterBytes ? 0 : ReservedWords));
}

/// The most registers with which a unit holds this many warps.
unsigned registersFor(double Warps, const Profile &Target) {
  unsigned Bytes = Target.RegisterBytes;
  if (Target.WarpRegisterBytes)
    Bytes = std::min(Bytes, Target.WarpRegisterBytes / Target.Lanes);
  if (Target.RegisterFiles && Target.RegisterFileBytes) {
    const auto InFile =
        static_cast<unsigned>(std::max(1.0, std::ceil(Warps / Target.RegisterFiles)));
    const unsigned Step = Target.RegisterStep * RegisterWordBytes;
    Bytes = std::min(Bytes, Target.RegisterFileBytes / InFile / Target.Lanes / Step * Step);
  }
  return std::max(1U, Bytes / RegisterWordBytes);
}

} // namespace

unsigned mostRegisters(double GroupSize, const Profile &Target) {
  return registersFor(std::ceil(GroupSize / Target.Lanes), Target);
}

unsigned freeRegisters(const Workload &Work, const Profile &Target) {
  const Occupancy Resident = occupancy(
      {.GroupSize = Work.GroupSize, .LocalBytes = Work.LocalBytes, .Allocated = Allocation{}},
      Target);
  return registersFor(Resident.GroupsPerUnit * Resident.WarpsPerGroup, Target);
}

Allocation allocate(const Workload &Work, const Profile &Target) {
  if (Work.Allocated)
    return *Work.Allocated;
  const double Needed = neededWords(Work, Target);
  const double Most = mostRegisters(Work.GroupSize, Target);
  // A scheduler moves loads up while that costs no resident warps. With loads for half of the free
  // registers, their addresses take the rest.
  const double Free = freeRegisters(Work, Target);
  const double Ahead =
      2 * Work.WordsInFlight >= Free ? Free : std::max(0.0, Work.WordsInFlight - WidestLoadWords);
  const double Wanted = std::clamp(Free, Needed, Needed + Ahead);
  return {static_cast<unsigned>(std::min(Wanted, Most)),
          static_cast<unsigned>(std::max(0.0, Needed - Most) * RegisterWordBytes)};
}

unsigned chooseLanes(const Workload &Work, const Profile &Target) {
  if (!Target.WarpRegisterBytes)
    return Target.Lanes;
  unsigned Chosen = std::min(Target.Lanes, Target.SubGroupSizes.front());
  for (const unsigned Width : Target.SubGroupSizes)
    if (Width <= Target.Lanes && Width < 2 * Work.GroupSize &&
        neededWords(Work, Target) * RegisterWordBytes * Width <= Target.WarpRegisterBytes)
      Chosen = Width;
  return Chosen;
}

} // namespace kernlint
