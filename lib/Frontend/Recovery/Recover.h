// Real kernels rarely compile alone: the host adds macros, and vendors add built-ins.
#pragma once

#include "kernlint/Frontend/Parse.h"

namespace kernlint {

struct Recovered {
  std::unique_ptr<ParsedFile> Parsed;
  BuildOptions Options;
  std::vector<Guess> Guesses;
  std::vector<Alternative> Alternatives;
};

/// Vendors' built-ins, and features that the target lacks, are accepted even without `Guessing`.
/// If no guess helps, the errors are the author's own where any can be told apart.
Recovered parseAndRecover(const SourceFile &File, BuildOptions Options, bool Guessing);

} // namespace kernlint
