// Kernels that should do the same, run on the same data.
#pragma once

#include "kernlint/Core/Contests.h"
#include "kernlint/Trace/Jobs.h"

namespace kernlint {

/// Floats may differ by this share of the larger, or of 1 if both are smaller.
inline constexpr double FloatTolerance = 1e-4;

/// The first element that is not the same in both, as far as the shorter goes.
std::optional<size_t> firstMismatch(const MemorySpec &Spec, const std::string &One,
                                    const std::string &Other);

/// For a worker that runs them: it holds their buffers, which are as large as the user asks.
inline constexpr unsigned AnyMegabytes = ~0U;

struct Entrant {
  SourceFile File;
  BuildOptions Build;
  KernelFacts Facts;
};

/// Times each, and compares what it writes with what most of them do; on a tie, with the first.
/// Buffers are matched by name. `OnStart` is told whose turn it is.
std::vector<Lap> runSideBySide(const std::vector<Entrant> &All, const DeviceOptions &Options,
                               const std::function<void(size_t)> &OnStart);

} // namespace kernlint
