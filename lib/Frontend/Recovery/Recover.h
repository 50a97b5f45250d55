// Real kernels rarely compile alone: the host adds macros, and vendors add built-ins.
#pragma once

#include "Recovery/Unknowns.h"
#include "kernlint/Frontend/Parse.h"

namespace kernlint {

class Checkout;

/// What a search starts from, and what it leaves for the next one on the same file.
struct Guesswork {
  BuildOptions Given;
  std::vector<Unknown> Unknowns;
  std::shared_ptr<Checkout> Project;
};

struct Recovered {
  std::unique_ptr<ParsedFile> Parsed;
  BuildOptions Options;
  Guesswork Basis;
  std::vector<Guess> Guesses;
  std::vector<Alternative> Alternatives;
};

/// Vendors' built-ins, and features that the target lacks, are accepted even without `Guessing`.
/// If no guess helps, the errors are the author's own where any can be told apart.
Recovered parseAndRecover(const SourceFile &File, BuildOptions Options, bool Guessing);

/// Declares what vendors' compilers know, where these errors ask for it. Returns whether that
/// changes anything.
bool declareVendorNames(BuildOptions &Options, const SourceFile &File, const ParsedFile &Failed);

} // namespace kernlint
