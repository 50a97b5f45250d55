// From one file to its findings: which requests it takes, what the rules make of them, and what
// comments hide.
#pragma once

#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Engine/Engine.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// One launch of one kernel on one target, once the rules have run.
struct JudgedKernel {
  Request Asked;
  Launch Run;
  /// Tells apart the variants and launches of one kernel.
  std::string Case;
  std::vector<Finding> Findings;
  /// If the options ask for it.
  std::optional<KernelSummary> Summary;
};

/// What the builds of one file share.
struct FileState {
  FileResult Result;
  Checkout Project;
  std::vector<Shortfall> Shortfalls;
};

class BuildReview;

/// Goes through a file's programs, variants and targets, one build at a time.
class FileReview {
public:
  /// A file that was not `Named` is taken for a header if it shows no kernel and does not compile.
  FileReview(Engine &Analyser, const SourceFile &File, const LintOptions &Options, bool Named);
  ~FileReview();

  /// The kernels of the next build, or null; builds of #if arms are not shown. The caller may add
  /// to them until it asks again. Throws `Error` on a bad option.
  std::vector<JudgedKernel> *next();
  /// The one whose kernels were last given.
  const Build &build() const;
  FileResult finish() &&;

private:
  Engine &Analyser;
  const LintOptions &Options;
  const bool Named;
  std::vector<SourceFile> Programs;
  const std::vector<Variant> Variants;
  size_t Started = 0;
  size_t FirstSummary = 0;
  std::unique_ptr<BuildReview> Current;
  /// It is kept until another build needs its memory, since a worker may just end.
  std::unique_ptr<BuildReview> Done;
  FileState Shared;
  FileResult &Result = Shared.Result;
};

FileResult reviewFile(const SourceFile &File, const LintOptions &Options, bool Named = true);

} // namespace kernlint
