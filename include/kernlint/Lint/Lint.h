// From paths to results.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Job/Recording.h"
#include "kernlint/Lint/Selection.h"
#include "kernlint/Lint/Worker.h"

#include <functional>

namespace kernlint {

/// One launch of one kernel on one target, once the rules have run.
struct LintedKernel {
  const SourceFile &File;
  const BuildOptions &Build;
  const LaunchOptions &Launch;
  const Profile &Target;
  const KernelFacts &Facts;
  std::function<KernelFacts(const LaunchOptions &)> FactsWith;
  std::vector<Finding> &Findings;
  KernelSummary &Summary;
};

/// One of several ways in which a file is built.
struct Variant {
  std::string Name;
  BuildOptions Build;
  std::vector<RecordedLaunch> Recorded;
};

struct StatedLaunch {
  /// A name, or a pattern with *.
  std::string Kernel;
  LaunchOptions Launch;
  /// "file:line", for messages.
  std::string Origin;
};

struct LintOptions {
  BuildOptions Build;
  /// It overrides what is recorded or stated.
  LaunchOptions Launch;
  /// With none, the configuration decides.
  std::vector<Profile> Targets;
  /// Empty for every kernel.
  std::vector<std::string> Kernels;
  Selection Rules;
  /// Work out each kernel's estimates as well as its findings.
  bool Summarize = false;
  /// Called in the worker, with each kernel that was summarized.
  std::function<void(const LintedKernel &)> Inspect;
  /// Guess what a file lacks.
  bool Recover = true;
  /// Turn findings' plans into edits.
  bool OfferFixes = false;
  /// Say what each line of a summarized kernel costs.
  bool Itemize = false;
  bool KeepSources = false;
  /// Leave out the kernels that have no recorded launch.
  bool OnlyRecorded = false;
  std::vector<Variant> Variants;
  std::vector<StatedLaunch> Launches;
  std::map<std::string, Severity> Severities;
  /// By kernel: what fixes have done to its launch, in order.
  std::multimap<std::string, LaunchChange> Relaunched;
};

struct RunOptions {
  /// Files and folders; "-" is standard input.
  std::vector<std::string> Paths;
  std::string StdinName = "<stdin>";
  unsigned Jobs = 1;
  WorkerLimits Limits;
  /// Use no configuration, or this one for every file.
  bool Isolated = false;
  std::string Config;
  /// Excludes hold for files that are named, too.
  bool ForceExclude = false;
  /// Also lint the files below the working folder that include a named one.
  bool Includers = false;
  /// The path of a recording.
  std::string Launches;
};

/// Lints one file, or each kernel in its strings, in this process. A file that was not `Named` is
/// taken for a header if it shows no kernel and does not compile. Throws `Error` on a bad option.
FileResult lintFile(const SourceFile &File, const LintOptions &Options, bool Named = true);

/// A file's result on its way from a worker.
std::string pack(const FileResult &Result);
/// A worker that failed gives a result that says why.
FileResult unpack(const TaskOutcome &Outcome, const std::string &Path);

/// Moves the files' findings into one ranked list.
RunResult collect(std::vector<FileResult> Files, std::vector<std::string> Targets);

/// One file to lint, or one program of a recording.
struct Task {
  std::string Path;
  bool Named = true;
  /// Called in the worker. Throws `Error`.
  std::function<SourceFile()> Read;
  std::function<LintOptions()> Options;
};

struct Agenda {
  std::vector<Task> Tasks;
  std::vector<std::string> Targets;
  std::vector<std::string> Remarks;
};

/// Finds the files, and their configurations. Throws `Error` on a bad one.
Agenda planRun(const RunOptions &Run, const LintOptions &Options);

/// Does the work for each task in a worker. The outcomes are in the order of the tasks.
std::vector<TaskOutcome> runTasks(const Agenda &Planned, const RunOptions &Run,
                                  const std::function<std::string(const Task &)> &Work);

/// Lints each file in a process of its own, so that a bad one costs only its own result.
/// Throws `Error` if the options name a kernel or an argument that no file has.
RunResult lint(const RunOptions &Run, const LintOptions &Options);

/// Throws `Error` on a name in the options that matches nothing in these files.
void checkNames(const std::vector<FileResult> &Files, const LintOptions &Options);

} // namespace kernlint
