// Real kernels rarely compile alone. Each unknown name gets a list of things that it might be, from
// how it is used. The likeliest are tried first, and an error that remains turns the guesses near
// it to their next choice.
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
