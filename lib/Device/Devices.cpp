#include "kernlint/Device/Devices.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Interrupt.h"
#include "kernlint/System/Process.h"
#include "kernlint/System/Streams.h"

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <chrono>

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr unsigned LeastBuildSeconds = 60;
constexpr int PollMilliseconds = 100;

/// The runner writes one byte once the program is built, and then its result.
std::string resultOf(const Subprocess &Runner, unsigned Seconds) {
  const unsigned BuildSeconds = std::max(Seconds, LeastBuildSeconds);
  Clock::time_point Deadline = Clock::now() + std::chrono::seconds(BuildSeconds);
  for (std::string Bytes; !interrupted();) {
    if (!awaitInput({Runner.output()}, PollMilliseconds).empty()) {
      const std::string Chunk = readSome(Runner.output());
      if (Chunk.empty())
        return Bytes;
      Bytes += Chunk;
      Deadline = Clock::now() + std::chrono::seconds(Seconds);
    } else if (Clock::now() > Deadline) {
      throw Bytes.empty()
          ? Error("the driver took more than {} s to build it", BuildSeconds)
          : Error("it was still running after {} s; --timeout allows more", Seconds);
    }
  }
  throw Error("the run was interrupted");
}

void addDevices(std::vector<Device> &Found, const std::string &Wrapper) {
  unsigned Number = 0;
  for (DeviceInfo &Each : runJob({.Wrapper = Wrapper}, {}, LeastBuildSeconds).Devices)
    Found.push_back({std::move(Each), Number++, Wrapper});
}

} // namespace

JobResult runJob(const Device &On, Job Wanted, unsigned Seconds) {
  Wanted.Device = On.Number;
  std::vector<std::string> Command = {On.Wrapper, programFolder() + "/kernlint-run"};
  std::erase(Command, "");
  const Subprocess Runner(Command, pack(Wanted), ResultDescriptor);
  const std::string Bytes = resultOf(Runner, Seconds);
  const auto [Status, Signal] = Runner.awaitEnd();
  if (!Signal.empty())
    throw Error("{} crashed ({})", Bytes.empty() ? "the driver" : "the run", Signal);
  if (Status == CannotStart)
    throw Error("cannot start {}", Command.back());
  if (Status != 0 || Bytes.empty())
    throw Error("the driver ended the run with status {}", Status);
  JobResult Result = unpackJobResult(Bytes.substr(1));
  if (!Result.Failure.empty())
    throw Error("{}", Result.Failure);
  return Result;
}

std::vector<Device> listDevices() {
  std::vector<Device> Found;
  addDevices(Found, "");
  // Debian does not register it with the loader.
  if (const std::optional<std::string> Oclgrind = findProgram("oclgrind"))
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
