#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

/// A first .kernlint.toml, from a run over the working folder that summarized its kernels.
/// `Targets` are as the user named them.
std::string draftConfig(const RunResult &Run, std::vector<std::string> Targets);

} // namespace kernlint
