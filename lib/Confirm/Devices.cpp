#include "kernlint/Confirm/Devices.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Interrupt.h"
#include "kernlint/Core/Words.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr unsigned LeastBuildSeconds = 60;
constexpr int PollMilliseconds = 100;
/// What a shell, or the dynamic loader, exits with if a program cannot start.
constexpr int CannotStart = 127;

/// A runner and all that it starts, which end with this object.
class RunnerProcess {
public:
  RunnerProcess(const std::string &Wrapper, const std::string &Input)
      : Path(std::filesystem::read_symlink("/proc/self/exe").replace_filename("kernlint-run")) {
    // The job lies in an unnamed file, so writing it cannot block and nothing is left behind.
    const int JobFile = memfd_create("job", MFD_CLOEXEC);
    llvm::raw_fd_ostream(JobFile, /*shouldClose=*/false) << Input;
    lseek(JobFile, 0, SEEK_SET);
    std::array<int, 2> Ends = {};
    Process = pipe2(Ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (Process < 0)
      throw Error("cannot start kernlint-run: {}", std::strerror(errno));
    if (Process == 0)
      become(Wrapper, JobFile, Ends[1]);
    setpgid(Process, Process);
    close(JobFile);
    close(Ends[1]);
    Pipe = Ends[0];
    // The worker's limit is on analysis; a run has its own.
    WorkerSeconds = alarm(0);
  }
  RunnerProcess(const RunnerProcess &) = delete;
  ~RunnerProcess() {
    kill(-Process, SIGKILL);
    waitpid(Process, nullptr, 0);
    close(Pipe);
    alarm(WorkerSeconds);
  }

  std::string result(unsigned Seconds) {
    const unsigned BuildSeconds = std::max(Seconds, LeastBuildSeconds);
    Clock::time_point Deadline = Clock::now() + std::chrono::seconds(BuildSeconds);
    std::string Bytes;
    std::string Chunk(size_t{1} << 16, '\0');
    for (pollfd Waiting{Pipe, POLLIN, 0};;) {
      if (interrupted())
        throw Error("the run was interrupted");
      if (poll(&Waiting, 1, PollMilliseconds) <= 0) {
        if (Clock::now() > Deadline)
          throw Bytes.empty()
              ? Error("the driver took more than {} s to build it", BuildSeconds)
              : Error("it was still running after {} s; --timeout allows more", Seconds);
        continue;
      }
      const ssize_t Count = read(Pipe, Chunk.data(), Chunk.size());
      if (Count <= 0)
        break;
      Deadline = Clock::now() + std::chrono::seconds(Seconds);
      Bytes.append(Chunk, 0, Count);
    }
    checkEnd(!Bytes.empty());
    return Bytes.substr(1);
  }

private:
  [[noreturn]] void become(const std::string &Wrapper, int JobFile, int Results) const {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    rlimit Memory{};
    getrlimit(RLIMIT_DATA, &Memory);
    Memory.rlim_cur = Memory.rlim_max;
    setrlimit(RLIMIT_DATA, &Memory);
    const int Nowhere = open("/dev/null", O_WRONLY);
    dup2(JobFile, STDIN_FILENO);
    dup2(Nowhere, STDOUT_FILENO);
    dup2(Nowhere, STDERR_FILENO);
    dup2(Results, ResultDescriptor);
    if (Wrapper.empty())
      execl(Path.c_str(), Path.c_str(), nullptr);
    else
      execl(Wrapper.c_str(), Wrapper.c_str(), Path.c_str(), nullptr);
    _exit(CannotStart);
  }

  void checkEnd(bool Built) const {
    siginfo_t End{};
    waitid(P_PID, Process, &End, WEXITED | WNOWAIT);
    if (End.si_code != CLD_EXITED)
      throw Error("{} crashed ({})", Built ? "the run" : "the driver", strsignal(End.si_status));
    if (End.si_status == CannotStart)
      throw Error("cannot start {}; it needs an OpenCL loader, such as Debian's ocl-icd-libopencl1",
                  Path);
    if (End.si_status != 0 || !Built)
      throw Error("the driver ended the run with status {}", End.si_status);
  }

  std::string Path;
  pid_t Process = 0;
  int Pipe = 0;
  unsigned WorkerSeconds = 0;
};

void addDevices(std::vector<Device> &Found, const std::string &Wrapper) {
  unsigned Number = 0;
  for (DeviceInfo &Each : runJob({.Wrapper = Wrapper}, {}, LeastBuildSeconds).Devices)
    Found.push_back({std::move(Each), Number++, Wrapper});
}

} // namespace

JobResult runJob(const Device &On, Job Wanted, unsigned Seconds) {
  Wanted.Device = On.Number;
  JobResult Result = unpackJobResult(RunnerProcess(On.Wrapper, pack(Wanted)).result(Seconds));
  if (!Result.Failure.empty())
    throw Error("{}", Result.Failure);
  return Result;
}

std::vector<Device> listDevices() {
  std::vector<Device> Found;
  addDevices(Found, "");
  // Debian does not register it with the loader.
  if (const llvm::ErrorOr<std::string> Oclgrind = llvm::sys::findProgramByName("oclgrind"))
    addDevices(Found, *Oclgrind);
  return Found;
}

Device pickDevice(const std::string &Choice) {
  std::vector<Device> Found;
  if (Choice.empty()) {
    addDevices(Found, "");
    if (Found.empty())
      throw Error("{}", NoDevice);
    const auto Gpu =
        std::ranges::find_if(Found, [](const Device &Each) { return Each.Info.IsGpu; });
    return Gpu == Found.end() ? Found.front() : *Gpu;
  }
  Found = listDevices();
  size_t Number = 0;
  const bool ByNumber = !llvm::StringRef(Choice).getAsInteger(10, Number) && Number < Found.size();
  for (size_t I = 0; I < Found.size(); ++I) {
    const DeviceInfo &Info = Found[I].Info;
    if (ByNumber ? I == Number
                 : llvm::StringRef(Info.Name + " " + Info.Platform + " " + Info.Version)
                       .contains_insensitive(Choice))
      return Found[I];
  }
  throw Error("--device: there is no device {}; 'kernlint devices' lists them", inQuotes(Choice));
}

} // namespace kernlint
