// From paths to results.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Lint/Selection.h"

#include <functional>

namespace kernlint {

struct LintOptions;

/// One kernel on one target, once the rules have run.
struct LintedKernel {
  const SourceFile &File;
  const LintOptions &Options;
  const Profile &Target;
  const KernelFacts &Facts;
  std::function<KernelFacts(const LaunchOptions &)> FactsWith;
  std::vector<Finding> &Findings;
  KernelSummary &Summary;
};

struct LintOptions {
  BuildOptions Build;
  LaunchOptions Launch;
  std::vector<Profile> Targets;
  /// Empty for every kernel.
  std::vector<std::string> Kernels;
  Selection Rules;
  /// Work out each kernel's estimates as well as its findings.
  bool Summarize = false;
  /// Called in the worker, with each kernel that was summarized.
  std::function<void(const LintedKernel &)> Inspect;
};

/// What one file may use before it is given up.
struct WorkerLimits {
  unsigned Seconds = 60;
  unsigned Megabytes = 1000;
};

struct RunOptions {
  /// Files and folders; "-" is standard input.
  std::vector<std::string> Paths;
  std::string StdinName = "<stdin>";
  unsigned Jobs = 1;
  WorkerLimits Limits;
};

/// Lints one file in this process. Throws `Error` on a bad option.
FileResult lintFile(const SourceFile &File, const LintOptions &Options);

/// Lints each file in a process of its own, so that a bad one costs only its own result.
/// Throws `Error` if the options name a kernel or an argument that no file has.
RunResult lint(const RunOptions &Run, const LintOptions &Options);

} // namespace kernlint
