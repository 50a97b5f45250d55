// From the results of files to the result of a run.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Project/Agenda.h"

namespace kernlint {

/// A file's result on its way from a worker.
std::string pack(const FileResult &Result);
/// A worker that failed gives a result that says why.
FileResult unpack(const TaskOutcome &Outcome, const std::string &Path);

/// Throws `Error` on a name in the options that matches nothing in these files.
void checkNames(const std::vector<FileResult> &Files, const LintOptions &Options);

/// Whether one rule has found them at one place.
inline bool areTwins(const Finding &One, const Finding &Other) {
  return One.Rule == Other.Rule && One.Range == Other.Range;
}

/// Moves the files' findings into one ranked list.
RunResult collect(std::vector<FileResult> Files, std::vector<std::string> Targets);
/// All three steps, for tasks that each packed a result.
RunResult collect(const Agenda &Planned, const LintOptions &Options,
                  const std::vector<TaskOutcome> &Outcomes);

} // namespace kernlint
