// Runs tasks in child processes, so that a crash, a hang or a flood of memory ends only one.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kernlint {

/// What one file may use before it is given up.
struct WorkerLimits {
  /// Of processor time, so that a busy machine gives the same results. With 0 there is no limit.
  unsigned Seconds = 60;
  unsigned Megabytes = 1000;
};

struct TaskOutcome {
  std::string Output;
  /// Why there is no output; empty if the task ended well.
  std::string Failure;
};

/// In a worker: it may now use this much more time.
void restartClock(unsigned Seconds);

/// The process is killed if it outlives this object.
class Worker {
public:
  /// Throws `Error` if no process can be started.
  Worker(const WorkerLimits &Limits, const std::function<std::string()> &Task);
  Worker(const Worker &) = delete;
  ~Worker();

  /// Call `receive` when this is readable.
  int descriptor() const { return Pipe; }
  /// Returns whether the outcome is now complete.
  bool receive();
  void interrupt() const;

  TaskOutcome Outcome;

private:
  WorkerLimits Limits;
  int Process = 0;
  int Pipe = -1;
};

/// The outcomes are in the order of the tasks, however many run at once. `OnEnd` is called in this
/// process as each ends.
std::vector<TaskOutcome> runInWorkers(size_t Tasks, unsigned Jobs, const WorkerLimits &Limits,
                                      const std::function<std::string(size_t)> &Task,
                                      const std::function<void()> &OnEnd = {});

/// For one task whose failure ends the job. Throws `Error`.
std::string runInWorker(const WorkerLimits &Limits, const std::function<std::string()> &Task);

} // namespace kernlint
