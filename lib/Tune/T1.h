// Kernel Tuner's input format, T1.
#pragma once

#include "kernlint/Tune/Tune.h"

namespace kernlint {

/// Adds what the file says, where the options do not say otherwise. Returns the path of the
/// kernel's file. Throws `Error`.
std::string readT1(const std::string &Path, LintOptions &Options, TuneOptions &Wanted);

/// T1 passes arguments in order, whatever it calls them. Throws `Error` if they do not fit.
void passByPosition(const TuneOptions &Wanted, const Signature &Kernel, LaunchOptions &Launch);

} // namespace kernlint
