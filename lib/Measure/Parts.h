#pragma once

#include "kernlint/Measure/Measure.h"

namespace kernlint {

/// The size of an object, from its declaration or from the user.
Buffer describeBuffer(const MemoryObject &Object, const LaunchOptions &Options);

/// The bytes within which an access stays whatever the data: by the arithmetic of its indices, or
/// else those of its whole buffer.
std::optional<int64_t> windowOf(const AccessSite &Site, const Observed &In);

void addAtomicQueues(Workload &Work, const Observed &In);

/// In a replay, loops of compare-and-swap were run once. This adds the tries that fail, among the
/// `Together` groups that run at once.
void addRetries(Workload &Work, const Observed &In, double Together);

/// A few of the `Together` groups that are the first to fill the device.
std::vector<Index> firstGroups(const Launch &Run, int64_t Together);

void addImageTraffic(Workload &Work, const Observed &In);

/// Adds the traffic of private arrays that stay in memory. `AccessOf` grows by the private sites,
/// and gives each one's place in the workload.
std::vector<SpilledArray> addArrayTraffic(Workload &Work, const KernelModel &Model,
                                          const StaticCosts &Costs,
                                          std::vector<unsigned> &AccessOf);

} // namespace kernlint
