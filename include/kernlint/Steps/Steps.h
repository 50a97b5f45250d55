// What would make a kernel faster, priced.
#pragma once

#include "kernlint/Core/Numbers.h"
#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// Puts the best local size and the steps into the summary.
void advise(KernelSummary &Summary, const AnalysedKernel &Subject);

/// The gain, as far as the roofline allows. A time that data decides has no fixed roofline.
double underRoof(double Gain, const KernelSummary &Kernel);

} // namespace kernlint
