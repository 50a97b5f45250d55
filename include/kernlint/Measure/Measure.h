// From a census to what a launch does, and what it asks of a device.
#pragma once

#include "kernlint/Codegen/Costs.h"
#include "kernlint/Measure/Census.h"

namespace kernlint {

/// One launch of a kernel, once it has been counted.
struct Observed {
  const KernelModel &Model;
  const LaunchOptions &Options;
  const Scenario &Setting;
  const Census &Counted;
};

Measurements measure(const Observed &In, const StaticCosts &Costs);

/// By access, from a group in the middle of the launch and its neighbours.
std::vector<Reuse> measureReuse(const KernelModel &Model, const Scenario &Setting);

/// Only the numbers that the time model needs, and the arrays whose traffic is among them.
std::pair<Workload, std::vector<SpilledArray>> buildWorkload(const Observed &In,
                                                             const StaticCosts &Costs);

} // namespace kernlint
