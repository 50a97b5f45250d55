#pragma once

#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Core/Finding.h"

namespace kernlint {

/// Makes notes of the warnings that the host's own code takes care of.
void deferToHost(std::vector<Finding> &Findings, const KernelFacts &Facts, Checkout &Project);

} // namespace kernlint
