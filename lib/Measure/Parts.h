#pragma once

#include "kernlint/Measure/Measure.h"

namespace kernlint {

/// The size of an object, from its declaration or from the user.
Buffer describeBuffer(const MemoryObject &Object, const LaunchOptions &Options);

void addAtomicQueues(Workload &Work, const Observed &In);

void addImageTraffic(Workload &Work, const Observed &In);

/// Adds the traffic of private arrays that stay in memory. `AccessOf` grows by the private sites,
/// and gives each one's place in the workload.
std::vector<SpilledArray> addArrayTraffic(Workload &Work, const KernelModel &Model,
                                          const StaticCosts &Costs,
                                          std::vector<unsigned> &AccessOf);

} // namespace kernlint
