// Runs a kernel before and after a fix, to see whether they do the same.
#pragma once

#include "kernlint/Device/Devices.h"
#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// Returns what was shown. Throws `Error` if they differ, or if nothing could be shown.
std::string compareResults(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                           const LaunchChange &Change, const DeviceOptions &Options);

/// For a kernel that had a race: no two accesses to one of these arrays meet unordered in a trace
/// of the new one. Returns and throws likewise.
std::string showOrdered(const AnalysedKernel &New, const std::vector<std::string> &Arrays,
                        const DeviceOptions &Options);

} // namespace kernlint
