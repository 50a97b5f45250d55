// What a fix has to pass.
#pragma once

#include "Edition.h"
#include "kernlint/Device/Devices.h"

namespace kernlint {

/// By kernel, why the new text is worse. What is about no kernel has an empty name.
std::map<std::string, std::string> newFaults(const Edition &Old, const Edition &New);

// Each of these throws `Error` if the fix does not hold up.

void checkCure(const Edition &Old, const Edition &New, const Flaw &Found);
/// Both are estimated with the old one's guesses, so that they do the same work.
void checkEstimate(Engine &Analyser, const AnalysedKernel &Old, const Request &New,
                   const LaunchChange &Change);
/// Returns what a run showed.
std::string verify(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                   const Flaw &Found, const DeviceOptions &Runs);

} // namespace kernlint
