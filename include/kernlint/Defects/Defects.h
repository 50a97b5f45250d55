#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Measure/Measure.h"

namespace kernlint {

/// Each comes with a witness.
Defects findDefects(const Observed &Run, const Measurements &Facts);

} // namespace kernlint
