// The jobs that run a staged kernel.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Trace/Staging.h"

namespace kernlint {

/// An entry of the log, as Prelude.cl writes it.
struct Record {
  /// Counted through all the traced groups.
  uint32_t Item;
  uint16_t Probe;
  uint16_t Object;
  /// How many barriers the work-item had passed, and how many of them fenced each memory.
  uint16_t Barriers;
  uint16_t LocalFences;
  uint16_t GlobalFences;
  /// And how often it had met its sub-group.
  uint16_t Meetings;
  /// The same for work-items that came by the same calls and loop trips.
  uint64_t Context;
  /// An offset into the object, a condition, a stored value, or a loop's trip and outcome.
  int64_t Value;
};

inline constexpr uint64_t LogCapacity = 1 << 21;

/// How the work-items of a sub-group get one another's values.
enum class Sharing : uint8_t {
  Device,  ///< By the device's own sub-groups.
  InLocal, ///< Through local memory, for which the whole group has to come along.
  Never,   ///< Each takes its own for the others', which will do where none steers.
};

struct TracePlan {
  /// With none, the whole launch runs.
  std::vector<Index> Groups;
  /// The most records from one probe for one work-item.
  uint64_t Quota = 0;
  /// The most trips of one loop for one work-item; 0 for no limit.
  uint64_t Fuel = 0;
  bool Waits = true;
  /// In records.
  uint64_t Capacity = LogCapacity;
  Sharing Shares = Sharing::Device;
};

/// What a job needs to know beside the launch.
struct Runnable {
  const Instrumented &Code;
  const std::string &Kernel;
  const BuildOptions &Build;
  const DeviceInfo &Device;
};

/// Throws `Error` if the device cannot run the plain kernel, or no trace can follow it.
void requireFeatures(const Instrumented &Code, const DeviceInfo &Device);

/// How a trace of this launch can run on the device. Throws `Error` if it cannot.
Sharing chooseSharing(const Instrumented &Code, const DeviceInfo &Device, const Launch &Run,
                      const SubGroupExchanges &Exchanges);

Job plainJob(const Runnable &Subject, const Staging &Staged);

/// The log is its last memory.
Job tracedJob(const Runnable &Subject, const Staging &Staged, const TracePlan &Plan);

/// Runs the whole launch with its accesses guarded, and tells whether any left its buffer.
bool reachesOutside(const Device &On, const Runnable &Subject, const Staging &Staged,
                    unsigned Seconds);

Timing timingOf(const StepResult &Timed);

} // namespace kernlint
