// The time model: a pure function from a workload and a device to seconds.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Workload.h"
#include "kernlint/Model/Profile.h"

namespace kernlint {

/// Raise it with any change that moves an estimate, so that baselines are not compared across it.
inline constexpr int ModelRevision = 3;

enum class Limit : uint8_t {
  Launch,
  Dispatch,
  Memory,
  Cache,
  Requests,
  LocalMemory,
  Issue,
  Latency,
  Atomics,
  Images,
};
inline constexpr size_t LimitCount = 10;

const char *toString(Limit Which);

struct Occupancy {
  double WarpsPerGroup = 1;
  /// How many groups a compute unit can hold at once.
  double GroupsPerUnit = 1;
  bool LimitedByLocalMemory = false;
  bool LimitedByRegisters = false;
  /// The share of warp slots in use while the device is as full as it gets.
  double SlotsUsed = 1;
  /// How many times over the launch fills the device.
  double Fills = 0;
};

/// Seconds, which add up to the estimate.
struct TimeShares {
  std::vector<double> Accesses;
  /// By block.
  std::vector<double> Arithmetic;
  std::vector<double> Barriers;
  /// Starting the launch and its groups.
  double Overhead = 0;
};

struct Estimate {
  Allocation Allocated;
  Occupancy Resident;
  /// The time that the launch would take under each limit alone.
  std::array<double, LimitCount> Terms = {};
  /// Bytes that reach device memory, and those of them that are written.
  double MemoryBytes = 0;
  double StoredBytes = 0;
  double Seconds = 0;
  Limit Bound = Limit::Launch;
  TimeShares Shares;

  double operator[](Limit Which) const { return Terms[static_cast<size_t>(Which)]; }
  double &operator[](Limit Which) { return Terms[static_cast<size_t>(Which)]; }
};

Estimate estimate(const Workload &Work, const Profile &Target);

Occupancy occupancy(const Workload &Work, const Profile &Target);

/// What a vendor's compiler said, or else what the live values need and the target can give.
Allocation allocate(const Workload &Work, const Profile &Target);

/// The most registers that a work-item of such a group can have.
unsigned mostRegisters(double GroupSize, const Profile &Target);

/// The most that it can have at no cost in resident warps.
unsigned freeRegisters(const Workload &Work, const Profile &Target);

/// Where the compiler narrows its warps to gain registers: the widest in which the values fit.
unsigned chooseLanes(const Workload &Work, const Profile &Target);

/// Nine in ten measured times lie within these.
std::array<double, 2> likelySeconds(const Estimate &Time, const Profile &Target);

/// The revision and the figures that price a kernel on this target.
std::string modelName(const Profile &Target);

/// The time of one warp's operations, in units of one float operation.
double issueSlots(const Operations &Cost, const Profile &Target);

/// The profile's guessed figures that enter this term.
std::vector<std::string> guessesBehind(Limit Which, const Profile &Target);

/// The local size that the target's driver picks for this global size.
Extent driverLocalSize(const Extent &Global, const Profile &Target);

} // namespace kernlint
