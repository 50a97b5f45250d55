#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

/// An HTML figure of one warp's lanes against the granules or banks that they touch. Empty if no
/// request was sampled.
std::string drawRequest(const AccessSummary &Access, const KernelSummary &Kernel);

/// An HTML figure of the kernel under its roofline. Empty if it has none, or data decides.
std::string drawRoofline(const KernelSummary &Kernel);

} // namespace kernlint
