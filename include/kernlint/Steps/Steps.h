// What would make a kernel faster, priced.
#pragma once

#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// A step has to be estimated to gain this much.
inline constexpr double WorthAStep = 1.2;

/// Puts the best local size and the steps into the summary.
void advise(KernelSummary &Summary, const AnalysedKernel &Subject);

/// The gain, as far as the roofline allows. A time that data decides has no fixed roofline.
double underRoof(double Gain, const KernelSummary &Kernel);

} // namespace kernlint
