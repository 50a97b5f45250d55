#include "Workers.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Interrupt.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint {
namespace {

/// Exit statuses of a worker.
enum : uint8_t { Done, Refused, OutOfMemory };

struct Worker {
  size_t Task;
  pid_t Process;
};

[[noreturn]] void work(int Pipe, const WorkerLimits &Limits,
                       const std::function<std::string()> &Task) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Soft limits, so that a program which the task starts can lift them.
  const auto Lower = [](auto Resource, rlim_t Value) {
    rlimit Limit{};
    getrlimit(Resource, &Limit);
    Limit.rlim_cur = std::min(Limit.rlim_max, Value);
    setrlimit(Resource, &Limit);
  };
  Lower(RLIMIT_DATA, rlim_t{Limits.Megabytes} << 20);
  Lower(RLIMIT_CORE, 0);
  alarm(Limits.Seconds);
  std::set_new_handler([] { _exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(OutOfMemory); });
  llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  try {
    Out << Task();
  } catch (const std::exception &Failure) {
    Out << Failure.what();
    _exit(Refused);
  }
  _exit(Done);
}

void finish(pid_t Process, TaskOutcome &Outcome, const WorkerLimits &Limits) {
  int Status = 0;
  waitpid(Process, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    Outcome.Failure = fmt::format("it took longer than the limit of {} s", Limits.Seconds);
  else if (WIFSIGNALED(Status))
    Outcome.Failure = fmt::format("the analysis crashed ({})", strsignal(WTERMSIG(Status)));
  else if (WEXITSTATUS(Status) == OutOfMemory)
    Outcome.Failure =
        fmt::format("it needs more than the limit of {} MB of memory", Limits.Megabytes);
  else if (WEXITSTATUS(Status) != Done)
    Outcome.Failure = Outcome.Output.empty() ? "the analysis stopped" : Outcome.Output;
}

} // namespace

std::vector<TaskOutcome> runInWorkers(size_t Tasks, unsigned Jobs, const WorkerLimits &Limits,
                                      const std::function<std::string(size_t)> &Task) {
  // A parent that ignores this signal would have the workers' statuses thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<TaskOutcome> Outcomes(Tasks);
  std::vector<Worker> Running;
  std::vector<pollfd> Pipes;
  std::string Chunk(size_t{1} << 16, '\0');
  for (size_t Next = 0; Next < Tasks || !Running.empty();) {
    if (interrupted()) {
      for (; Next < Tasks; ++Next)
        Outcomes[Next].Failure = "the run was interrupted";
      for (const Worker &Each : Running)
        kill(Each.Process, SIGINT);
    }
    for (; Next < Tasks && Running.size() < Jobs; ++Next) {
      std::array<int, 2> Ends = {};
      const pid_t Process = pipe2(Ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
      if (Process < 0)
        throw Error("cannot start a worker: {}", std::strerror(errno));
      if (Process == 0)
        work(Ends[1], Limits, [&] { return Task(Next); });
      close(Ends[1]);
      Running.push_back({Next, Process});
      Pipes.push_back({Ends[0], POLLIN, 0});
    }
    if (Pipes.empty() || poll(Pipes.data(), Pipes.size(), -1) < 0)
      continue;
    for (auto I = std::ssize(Pipes); I-- > 0;) {
      if (!Pipes[I].revents)
        continue;
      TaskOutcome &Outcome = Outcomes[Running[I].Task];
      if (const ssize_t Count = read(Pipes[I].fd, Chunk.data(), Chunk.size()); Count > 0) {
        Outcome.Output.append(Chunk, 0, Count);
        continue;
      }
      close(Pipes[I].fd);
      finish(Running[I].Process, Outcome, Limits);
      Running.erase(Running.begin() + I);
      Pipes.erase(Pipes.begin() + I);
    }
  }
  return Outcomes;
}

} // namespace kernlint
