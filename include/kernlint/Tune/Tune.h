// Ranks the configurations of one kernel by their estimates, and times the best.
#pragma once

#include "kernlint/Core/Contests.h"
#include "kernlint/Device/Devices.h"
#include "kernlint/Project/Options.h"
#include "kernlint/Tune/Space.h"

namespace kernlint {

struct TuneOptions {
  SearchSpace Space;
  /// The most configurations to analyse; 0 leaves it to the input file, or to the default.
  unsigned Budget = 0;
  unsigned Seed = 1;
  /// How many of the best to time on a device.
  unsigned Measure = 0;
  /// From a file that goes by position: the scalars' values, and the buffers' bytes or nothing.
  std::vector<std::string> Scalars;
  std::vector<std::string> BufferBytes;
};

/// What is being done, how many are done, and of how many.
using Progress = std::function<void(const char *, size_t, size_t)>;

/// `Run.Paths` is one file: a kernel's, or a T1 file of Kernel Tuner's. After an interrupt it
/// returns what it knows. Throws `Error`.
Tuning tune(RunOptions Run, LintOptions Options, TuneOptions Wanted, const DeviceOptions &Runs,
            const Progress &Show);

} // namespace kernlint
