#pragma once

#include "kernlint/Measure/Measure.h"

namespace kernlint {

/// The size of an object, from its declaration or from the user.
Buffer describeBuffer(const MemoryObject &Object, const LaunchOptions &Options);

void addAtomicQueues(Workload &Work, const Observed &In);

/// Adds the traffic of private arrays that leave registers.
std::vector<SpilledArray> addSpills(Workload &Work, const KernelModel &Model);

} // namespace kernlint
