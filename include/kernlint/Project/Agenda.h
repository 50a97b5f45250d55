// From paths to the files to work on, each with its options.
#pragma once

#include "kernlint/Core/SourceFile.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// One file to lint, or one program of a recording.
struct Task {
  std::string Path;
  bool Named = true;
  /// Both throw `Error`.
  std::function<SourceFile()> Read;
  std::function<LintOptions()> Options;
  /// It can be read only once.
  bool Piped = false;
};

struct Agenda {
  std::vector<Task> Tasks;
  std::vector<std::string> Targets;
  std::vector<std::string> Remarks;
  Boundary Inside;
  /// Of buffers' contents, which every worker holds.
  uint64_t ContentBytes = 0;
};

/// How the host built it, with its launches. Headers that it gave as text are placed in the folder
/// `Name`.
Variant variantOf(const RecordedProgram &Recorded, const std::string &Name);

/// Finds the files, and their configurations. A bad one fails the tasks that it configures.
Agenda planRun(const RunOptions &Run, const LintOptions &Options);

/// Does the work for each task in a worker. The outcomes are in the order of the tasks.
std::vector<TaskOutcome> runTasks(const Agenda &Planned, const RunOptions &Run,
                                  const std::function<std::string(const Task &)> &Work);

} // namespace kernlint
