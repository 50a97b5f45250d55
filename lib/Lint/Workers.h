// Runs tasks in child processes, so that a crash, a hang or a flood of memory ends only one.
#pragma once

#include "kernlint/Lint/Lint.h"

#include <functional>

namespace kernlint {

struct TaskOutcome {
  std::string Output;
  /// Why there is no output; empty if the task ended well.
  std::string Failure;
};

/// The outcomes are in the order of the tasks, however many run at once.
std::vector<TaskOutcome> runInWorkers(size_t Tasks, unsigned Jobs, const WorkerLimits &Limits,
                                      const std::function<std::string(size_t)> &Task);

} // namespace kernlint
