#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Model/Estimate.h"

namespace kernlint {

/// `Time` is the workload's estimate. Empty for an FPGA.
std::optional<Roofline> rooflineOf(const Workload &Work, const Estimate &Time,
                                   const Profile &Target);

} // namespace kernlint
