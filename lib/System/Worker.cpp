#include "kernlint/System/Worker.h"

#include "Memory.h"
#include "kernlint/Core/Error.h"
#include "kernlint/System/Footprint.h"
#include "kernlint/System/Interrupt.h"
#include "kernlint/System/Streams.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint {
namespace {

/// Exit statuses of a worker.
enum : uint8_t { Done, Refused, OutOfMemory };
/// Added to them if it has read what its parent's footprint does not have.
constexpr int ReadMore = 32;
size_t InheritedFootprint = 0;

[[noreturn]] void leave(int Status) {
  _exit(Status | (Footprint::extent() == InheritedFootprint ? 0 : ReadMore));
}

/// A worker that waits for ever uses no processor time. No machine is this many times overloaded.
constexpr unsigned Patience = 10;

/// Clang recurses once for each operator. Linux leaves a stack at least 128 MiB to grow into.
constexpr rlim_t StackBytes = 120 << 20;

[[noreturn]] void work(int Pipe, const WorkerLimits &Limits,
                       const std::function<std::string()> &Task) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  InheritedFootprint = Footprint::extent();
  // The parent holds other tasks' results, which must not decide whether this one fits.
  [[maybe_unused]] const rlim_t MostData = dataBytes() + rlim_t{Limits.Megabytes} * 1'000'000;
  prepareHeap(Limits.Megabytes);
  // Soft limits, so that a program which the task starts can lift them.
  const auto Set = [](auto Resource, rlim_t Value) {
    rlimit Limit{};
    getrlimit(Resource, &Limit);
    Limit.rlim_cur = std::min(Limit.rlim_max, Value);
    setrlimit(Resource, &Limit);
  };
#if !LLVM_ADDRESS_SANITIZER_BUILD // Its shadow memory counts as data.
  Set(RLIMIT_DATA, MostData);
#endif
  Set(RLIMIT_STACK, StackBytes);
  Set(RLIMIT_CORE, 0);
  restartClock(Limits.Seconds);
  llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  const auto GiveUp = [](void *Stream, const char *Reason, bool) {
    *static_cast<llvm::raw_fd_ostream *>(Stream) << Reason;
    leave(Refused);
  };
  std::set_new_handler([] { _exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(OutOfMemory); });
  llvm::install_fatal_error_handler(GiveUp, &Out);
  try {
    Out << Task();
  } catch (const std::exception &Failure) {
    GiveUp(&Out, Failure.what(), false);
  }
  leave(Done);
}

} // namespace

void restartClock(unsigned Seconds) {
  const itimerval Limit{.it_value = {.tv_sec = Seconds}};
  setitimer(ITIMER_PROF, &Limit, nullptr);
  alarm(Seconds * Patience);
}

Worker::Worker(const WorkerLimits &Limits, const std::function<std::string()> &Task)
    : Limits(Limits) {
  // A parent that ignores this signal would have the workers' statuses thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  const Forked Child = forkWithPipe("a worker");
  if (Child.Process == 0)
    work(Child.Pipe, Limits, Task);
  Process = Child.Process;
  Pipe = Child.Pipe;
}

Worker::~Worker() {
  close(Pipe);
  if (Process && kill(Process, SIGKILL) == 0)
    waitpid(Process, nullptr, 0);
}

void Worker::interrupt() const { kill(Process, SIGINT); }

bool Worker::receive() {
  if (const std::string Chunk = readSome(Pipe); !Chunk.empty()) {
    Outcome.Output += Chunk;
    return false;
  }
  int Status = 0;
  waitpid(std::exchange(Process, 0), &Status, 0);
  // Neither a lack of time or memory, nor what only the worker read, can be asked about again.
  if (WIFSIGNALED(Status) || WEXITSTATUS(Status) > Refused)
    Footprint::spoil();
  const int Code = WEXITSTATUS(Status) & ~ReadMore;
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGPROF)
    Outcome.Failure = fmt::format("it took longer than the limit of {} s", Limits.Seconds);
  else if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    Outcome.Failure = fmt::format("it was still waiting after {} s", Limits.Seconds * Patience);
  else if (WIFSIGNALED(Status))
    Outcome.Failure = fmt::format("the analysis crashed ({})", strsignal(WTERMSIG(Status)));
  else if (Code == OutOfMemory)
    Outcome.Failure =
        fmt::format("it needs more than the limit of {} MB of memory", Limits.Megabytes);
  else if (Code != Done)
    Outcome.Failure = Outcome.Output.empty() ? "the analysis stopped" : Outcome.Output;
  return true;
}

std::vector<TaskOutcome> runInWorkers(size_t Tasks, unsigned Jobs, const WorkerLimits &Limits,
                                      const std::function<std::string(size_t)> &Task,
                                      const std::function<void()> &OnEnd) {
  std::vector<TaskOutcome> Outcomes(Tasks);
  std::map<size_t, Worker> Running;
  for (size_t Next = 0; Next < Tasks || !Running.empty();) {
    for (; interrupted() && Next < Tasks; ++Next)
      Outcomes[Next].Failure = "the run was interrupted";
    for (; Next < Tasks && Running.size() < Jobs; ++Next)
      Running.try_emplace(Next, Limits, [&] { return Task(Next); });
    std::vector<int> Pipes;
    for (const auto &[Number, Each] : Running) {
      Pipes.push_back(Each.descriptor());
      if (interrupted())
        Each.interrupt();
    }
    if (Pipes.empty())
      continue;
    auto Each = Running.begin();
    for (const bool Ready : awaitInput(Pipes, -1)) {
      const auto Current = Each++;
      if (Ready && Current->second.receive()) {
        Outcomes[Current->first] = std::move(Current->second.Outcome);
        Running.erase(Current);
        if (OnEnd)
          OnEnd();
      }
    }
  }
  return Outcomes;
}

std::string runInWorker(const WorkerLimits &Limits, const std::function<std::string()> &Task) {
  TaskOutcome Outcome = std::move(runInWorkers(1, 1, Limits, [&](size_t) { return Task(); })[0]);
  if (!Outcome.Failure.empty())
    throw Error("{}", Outcome.Failure);
  return std::move(Outcome.Output);
}

} // namespace kernlint
