#include "kernlint/System/Process.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Streams.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint {
namespace {

volatile sig_atomic_t HostProcess = 0;

/// LLVM's way to spawn has no process groups, and no descriptors past the third.
[[noreturn]] void become(std::vector<std::string> &Command, int Input, int Output, int Descriptor) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlimit Memory{};
  getrlimit(RLIMIT_DATA, &Memory);
  Memory.rlim_cur = Memory.rlim_max;
  setrlimit(RLIMIT_DATA, &Memory);
  const int Nowhere = open("/dev/null", O_WRONLY);
  dup2(Input, STDIN_FILENO);
  dup2(Nowhere, STDOUT_FILENO);
  dup2(Nowhere, STDERR_FILENO);
  dup2(Output, Descriptor);
  std::vector<char *> Words(Command.size() + 1);
  llvm::transform(Command, Words.begin(), [](std::string &Each) { return Each.data(); });
  execv(Words[0], Words.data());
  _exit(CannotStart);
}

} // namespace

std::optional<std::string> findProgram(const std::string &Name) {
  const auto Path = Name.empty() ? std::errc::invalid_argument : llvm::sys::findProgramByName(Name);
  return Path ? std::optional(*Path) : std::nullopt;
}

bool isRunning(int Process) { return Process > 0 && (kill(Process, 0) == 0 || errno == EPERM); }

int runToEnd(const std::vector<std::string> &Command) {
  // The host decides what a signal means, and what it did until then is still saved. The terminal
  // has already sent it Ctrl-C.
  struct sigaction PassOn = {};
  PassOn.sa_flags = SA_SIGINFO | SA_RESTART;
  PassOn.sa_sigaction = [](int Signal, siginfo_t *From, void *) {
    if (HostProcess > 0 && From->si_code != SI_KERNEL)
      kill(HostProcess, Signal);
  };
  for (const int Signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP})
    sigaction(Signal, &PassOn, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  std::string Failure = std::strerror(ENOENT);
  if (const std::optional<std::string> Path = findProgram(Command.front()))
    HostProcess = llvm::sys::ExecuteNoWait(*Path, llvm::to_vector_of<llvm::StringRef>(Command),
                                           std::nullopt, {}, 0, &Failure)
                      .Pid;
  if (HostProcess == 0)
    throw Error("cannot run '{}': {}", Command.front(), Failure);
  // LLVM's way to wait does not say which signal it was.
  int Status = 0;
  waitpid(HostProcess, &Status, 0);
  HostProcess = 0;
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

Subprocess::Subprocess(std::vector<std::string> Command, const std::string &Input, int Descriptor) {
  // The input lies in an unnamed file, so writing it cannot block and nothing is left behind.
  const int File = memfd_create("input", MFD_CLOEXEC);
  llvm::raw_fd_ostream(File, /*shouldClose=*/false) << Input;
  lseek(File, 0, SEEK_SET);
  const Forked Child = forkWithPipe(Command.front());
  if (Child.Process == 0)
    become(Command, File, Child.Pipe, Descriptor);
  Process = Child.Process;
  Pipe = Child.Pipe;
  setpgid(Process, Process);
  close(File);
}

Subprocess::~Subprocess() {
  kill(-Process, SIGKILL);
  waitpid(Process, nullptr, 0);
  close(Pipe);
}

Subprocess::Ending Subprocess::awaitEnd() const {
  siginfo_t End{};
  waitid(P_PID, Process, &End, WEXITED | WNOWAIT);
  return {End.si_status, End.si_code == CLD_EXITED ? "" : strsignal(End.si_status)};
}

} // namespace kernlint
