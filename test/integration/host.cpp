// A host program for the recorder to watch. It pastes two files together, as many do.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

cl_platform_id Platform;
cl_device_id Device;
cl_context Context;

std::string textOf(const char *Path) {
  std::ostringstream Text;
  Text << std::ifstream(Path).rdbuf();
  return Text.str();
}

cl_program build(bool FromBinary) {
  const std::string Text =
      FromBinary ? textOf("binary")
                 : "#define FROM_HOST\n" + textOf("cl/helper.cl") + textOf("cl/kernels.cl");
  const char *Start = Text.c_str();
  const size_t Length = Text.size();
  cl_program Program =
      FromBinary ? clCreateProgramWithBinary(Context, 1, &Device, &Length,
                                             reinterpret_cast<const unsigned char **>(&Start),
                                             nullptr, nullptr)
                 : clCreateProgramWithSource(Context, 1, &Start, nullptr, nullptr);
  clBuildProgram(Program, 0, nullptr, "-D STEP=2", nullptr, nullptr);
  return Program;
}

/// With one work-item, the step may be anything, and changes at each launch.
void launch(cl_program Program, const char *Name, size_t Items, int Times) {
  cl_command_queue Queue = clCreateCommandQueueWithProperties(Context, Device, nullptr, nullptr);
  cl_kernel Kernel = clCreateKernel(Program, Name, nullptr);
  cl_mem Buffer = clCreateBuffer(Context, CL_MEM_READ_WRITE, Items * 4 * 16, nullptr, nullptr);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), static_cast<const void *>(&Buffer));
  const size_t Group = Items == 1 ? 1 : 64;
  for (int I = 0; I < Times; ++I) {
    const int Step = Items == 1 ? I : 2;
    clSetKernelArg(Kernel, 1, sizeof Step, &Step);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Items, &Group, 0, nullptr, nullptr);
    if (I % 1000 == 999 || I + 1 == Times)
      clFinish(Queue);
  }
  clReleaseKernel(Kernel);
  clReleaseMemObject(Buffer);
}

template <typename Function> Function extension(const char *Name) {
  return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(Platform, Name));
}

/// Three runs of one command buffer, with no value at all for its pointer.
void replay(cl_program Program) {
  cl_command_queue Queue = clCreateCommandQueueWithProperties(Context, Device, nullptr, nullptr);
  cl_kernel Kernel = clCreateKernel(Program, "optional", nullptr);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), nullptr);
  const size_t Items = 64;
  auto *Commands = extension<clCreateCommandBufferKHR_fn>("clCreateCommandBufferKHR")(
      1, &Queue, nullptr, nullptr);
  extension<clCommandNDRangeKernelKHR_fn>("clCommandNDRangeKernelKHR")(
      Commands, nullptr, nullptr, Kernel, 1, nullptr, &Items, &Items, 0, nullptr, nullptr, nullptr);
  extension<clFinalizeCommandBufferKHR_fn>("clFinalizeCommandBufferKHR")(Commands);
  for (int I = 0; I < 3; ++I) {
    // PoCL takes a moment after the last command to let a buffer be used again.
    while (extension<clEnqueueCommandBufferKHR_fn>("clEnqueueCommandBufferKHR")(
               0, nullptr, Commands, 0, nullptr, nullptr) == CL_INVALID_OPERATION)
      std::this_thread::yield();
    clFinish(Queue);
  }
}

void save(cl_program Program) {
  size_t Length = 0;
  clGetProgramInfo(Program, CL_PROGRAM_BINARY_SIZES, sizeof Length, &Length, nullptr);
  std::string Binary(Length, '\0');
  char *Start = Binary.data();
  clGetProgramInfo(Program, CL_PROGRAM_BINARIES, sizeof(char *), static_cast<void *>(&Start),
                   nullptr);
  std::ofstream("binary") << Binary;
}

} // namespace

int main(int Count, char **Words) {
  const std::string Mode = Words[1];
  clGetPlatformIDs(1, &Platform, nullptr);
  clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr);
  Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_program Program = build(Mode == "load");
  if (Mode == "plain") {
    launch(Program, "rare", 1 << 18, 1);
    launch(Program, "often", 1 << 18, 20);
    std::puts("done");
    return 7;
  }
  if (Mode == "threads") {
    std::vector<std::jthread> Threads(4);
    for (std::jthread &Each : Threads)
      Each = std::jthread(launch, Program, "rare", 1, 1000);
  } else if (Mode == "save") {
    save(Program);
  } else if (Mode == "replay") {
    replay(Program);
  } else if (Mode == "parent") {
    return std::system(Words[2]); // NOLINT(bugprone-command-processor): the test names it.
  } else {
    launch(Program, "rare", 1, Count > 2 ? std::stoi(Words[2]) : Mode == "flood" ? 100'000 : 1);
  }
  if (Mode == "crash")
    std::abort();
}
