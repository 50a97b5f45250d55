// What has changed in each kernel's cost, and where.
#pragma once

#include "kernlint/Core/Contests.h"
#include "kernlint/Device/Devices.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// `Run.Paths` are the old and the new file, each a path or REVISION:PATH. With a device in `Runs`,
/// both are also timed. Throws `Error` if either cannot be analysed.
Comparison compare(const RunOptions &Run, const LintOptions &Options, const DeviceOptions &Runs);

} // namespace kernlint
