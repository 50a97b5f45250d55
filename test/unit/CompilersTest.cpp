#include "kernlint/Compilers/Compilers.h"
#include "kernlint/Core/Error.h"

#include <gtest/gtest.h>

namespace kernlint {
namespace {

TEST(BuildLogs, TellOfTheNamedKernelOnly) {
  const char *Log = "ptxas info    : Function properties for sum_rows\n"
                    "ptxas         .     0 bytes stack frame, 0 bytes spill stores\n"
                    "ptxas info    : Used 12 registers\n"
                    "ptxas info    : Function properties for sum\n"
                    "ptxas         .     200 bytes stack frame, 96 bytes spill stores\n"
                    "ptxas info    : Used 255 registers\n";
  const CompiledKernel Sum = readBuildLog(Log, "sum");
  EXPECT_EQ(Sum.Registers, 255);
  EXPECT_EQ(Sum.SpillBytes, 96);
  EXPECT_EQ(Sum.ScratchBytes, 200);
  EXPECT_EQ(readBuildLog(Log, "other").Registers, std::nullopt);
}

TEST(IntelInfo, DoesNotTakeArraysForSpills) {
  const CompiledKernel Told = readIntelInfo(
      "kernels: [{name: k, execution_env: {simd_size: 16}, per_thread_memory_buffers: "
      "[{usage: single_space, size: 4096}]}]",
      "k");
  EXPECT_EQ(Told.ScratchBytes, 256);
  EXPECT_EQ(Told.SpillBytes, std::nullopt);
  EXPECT_THROW(readIntelInfo("kernels: [", "k"), Error);
}

} // namespace
} // namespace kernlint
