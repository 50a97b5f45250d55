// A file as fixes change it, round by round.
#pragma once

#include "kernlint/Review/FileReview.h"

namespace kernlint {

/// What a fix may cure: a finding, or the want of a next step.
struct Flaw {
  explicit Flaw(const Finding &Found);
  Flaw(const NextStep &Step, std::string Kernel);

  std::string Rule;
  std::string Kernel;
  /// It stays the same when other edits move the code.
  std::string Anchor;
  Severity Level = Severity::Warning;
  std::string Message;
  SourceRange Range;
  bool OfSpeed = true;
  Claim::Kind Claimed = Claim::Kind::None;
  FixPlan::Kind Plan = FixPlan::Kind::None;
  std::optional<Fix> Remedy;
};

inline bool isSame(const Flaw &A, const Flaw &B) {
  return A.Rule == B.Rule && A.Kernel == B.Kernel && A.Anchor == B.Anchor;
}

/// One launch of one kernel on one target.
struct Occasion {
  Request Asked;
  std::string Case;
  std::vector<Flaw> Flaws;
};

/// A text, and what linting it gives.
class Edition {
public:
  Edition(Engine &Analyser, SourceFile Text, LintOptions Given, bool Named);

  ptrdiff_t count(const std::string &Kernel, const std::function<bool(const Flaw &)> &Test) const;

  SourceFile File;
  LintOptions Options;
  FileResult Result;
  std::vector<Flaw> Flaws;
  std::vector<Occasion> Occasions;

private:
  void addSteps(const KernelSummary &Kernel);

  /// Indices of the flaws.
  std::multimap<std::string, size_t> ByKernel;
  /// Most files have one build, which the engine then has at hand.
  std::shared_ptr<const Program> Latest;
};

using Round = std::vector<Flaw>;

/// The first wanted flaw of each kernel, unless its edits meet those of an earlier one.
Round pick(const Edition &From, size_t Most, const std::function<bool(const Flaw &)> &IsWanted);
Edition edited(Engine &Analyser, const Edition &From, const Round &Fixes);

} // namespace kernlint
