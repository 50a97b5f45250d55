// One job in, one result out. It is a program of its own because a driver may bring another LLVM,
// and because a bad kernel can hang or crash the process that runs it.
#include "Runner.h"

#include "kernlint/Core/Error.h"

#include <cstdio>
#include <iostream>
#include <sstream>
#include <unistd.h>
#include <utility>

namespace kernlint {
namespace {

std::string explain(const cl::Error &Failure) {
  const bool Short =
      Failure.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || Failure.err() == CL_OUT_OF_HOST_MEMORY;
  return fmt::format("{} ({} gave {})",
                     Short ? "the device has too little memory" : "the driver refused it",
                     Failure.what(), Failure.err());
}

JobResult serve(const Job &Wanted, const std::function<void()> &OnBuilt) try {
  const std::vector<cl::Device> Devices = allDevices();
  if (!Wanted.Source.empty())
    return execute(Wanted, Devices.at(Wanted.Device), OnBuilt);
  JobResult Result;
  for (const cl::Device &Each : Devices)
    Result.Devices.push_back(describe(Each));
  return Result;
} catch (const cl::Error &Failure) {
  return {explain(Failure)};
} catch (const std::bad_alloc &) {
  return {"this machine has too little memory"};
} catch (const std::exception &Failure) {
  return {Failure.what()};
}

} // namespace
} // namespace kernlint

int main() { // NOLINT(bugprone-exception-escape): kernlint reports a runner that dies.
  using namespace kernlint;
  std::FILE *Out = fdopen(ResultDescriptor, "w");
  if (!Out) {
    std::fputs("kernlint-run is started by 'kernlint confirm', and not by hand\n", stderr);
    return 2;
  }
  bool Announced = false;
  const auto Announce = [&] {
    if (!std::exchange(Announced, true))
      std::fputc(0, Out);
    std::fflush(Out);
  };
  std::ostringstream Input;
  std::ios::sync_with_stdio(false);
  Input << std::cin.rdbuf();
  const std::string Bytes = pack(serve(unpackJob(std::move(Input).str()), Announce));
  Announce();
  std::fwrite(Bytes.data(), 1, Bytes.size(), Out);
  // Drivers are slow to unload, and some crash in it.
  _exit(std::fclose(Out) == 0 ? 0 : 2);
}
