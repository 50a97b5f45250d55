#pragma once

#include "kernlint/Trace/Jobs.h"

namespace kernlint {

/// The options that switch on the prelude's stand-ins for what the device lacks.
std::string standInOptions(const Runnable &Subject, const Launch &Run, const TracePlan &Plan);

} // namespace kernlint
