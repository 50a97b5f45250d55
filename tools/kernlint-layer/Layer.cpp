// An OpenCL layer: it passes each call on, and tells the recorder about those that worked.
#include "Recorder.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstring>
#include <pthread.h>

namespace kernlint {
namespace {

cl_icd_dispatch Below;
cl_icd_dispatch Ours;
Recorder *Log = nullptr;

template <typename Method, typename... Values> void note(Method Event, Values &&...Arguments) {
  const std::scoped_lock Held(Log->Lock);
  (Log->*Event)(std::forward<Values>(Arguments)...);
}

/// Replaces one entry by a call to the original, and then to `After` if that has succeeded.
template <auto Entry, typename Callback> void follow(Callback) {
  if (Below.*Entry)
    Ours.*Entry = [](auto... Arguments) {
      const auto Result = (Below.*Entry)(Arguments...);
      if (std::is_pointer_v<decltype(Result)> == static_cast<bool>(Result))
        Callback{}(Result, Arguments...);
      return Result;
    };
}

/// An object is forgotten before its last release, after which another thread may get its handle.
template <auto Release, auto Query, cl_uint References> void followRelease() {
  Ours.*Release = [](auto Object) {
    cl_uint Count = 0;
    if ((Below.*Query)(Object, References, sizeof Count, &Count, nullptr) == CL_SUCCESS &&
        Count == 1)
      note(&Recorder::released, Object);
    return (Below.*Release)(Object);
  };
}

void noteKernel(cl_kernel Kernel, cl_program Program) {
  size_t Bytes = 0;
  Below.clGetKernelInfo(Kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &Bytes);
  std::string Name(Bytes, '\0');
  Below.clGetKernelInfo(Kernel, CL_KERNEL_FUNCTION_NAME, Bytes, Name.data(), nullptr);
  note(&Recorder::createdKernel, Kernel, Program, Name.c_str());
}

void noteBuffer(cl_mem Buffer) {
  size_t Bytes = 0;
  Below.clGetMemObjectInfo(Buffer, CL_MEM_SIZE, sizeof Bytes, &Bytes, nullptr);
  note(&Recorder::createdBuffer, Buffer, Bytes);
}

void noteBinaries(cl_program Program, size_t Count, char *const *Binaries) {
  std::vector<size_t> Sizes(Count);
  Below.clGetProgramInfo(Program, CL_PROGRAM_BINARY_SIZES, Count * sizeof(size_t), Sizes.data(),
                         nullptr);
  for (size_t I = 0; I < Count; ++I)
    if (Sizes[I] && Binaries[I])
      note(&Recorder::saved, Program, std::string_view(Binaries[I], Sizes[I]));
}

Extent extentOf(cl_uint Dimensions, const size_t *Sizes) {
  Extent Size{.Dimensions = std::min(Dimensions, 3U)};
  std::copy_n(Sizes, Size.Dimensions, Size.Size.begin());
  return Size;
}

void followPrograms() {
  using Table = cl_icd_dispatch;
  follow<&Table::clCreateProgramWithSource>([](cl_program Made, cl_context, cl_uint Count,
                                               const char **Texts, const size_t *Lengths,
                                               cl_int *) {
    std::string Source;
    for (cl_uint I = 0; I < Count; ++I)
      Source.append(Texts[I],
                    Lengths && Lengths[I] ? strnlen(Texts[I], Lengths[I]) : strlen(Texts[I]));
    note(&Recorder::created, Made, std::move(Source));
  });
  follow<&Table::clCreateProgramWithBinary>([](cl_program Made, cl_context, cl_uint, auto,
                                               const size_t *Lengths,
                                               const unsigned char **Binaries, auto...) {
    note(&Recorder::loaded, Made,
         std::string_view(reinterpret_cast<const char *>(Binaries[0]), Lengths[0]));
  });
  const auto Built = [](cl_int, cl_program Program, cl_uint, auto, const char *Options, auto...) {
    note(&Recorder::built, Program, Options);
  };
  follow<&Table::clBuildProgram>(Built);
  follow<&Table::clCompileProgram>(Built);
  follow<&Table::clLinkProgram>([](cl_program Made, cl_context, cl_uint, auto, const char *,
                                   cl_uint Count, const cl_program *Parts, auto...) {
    note(&Recorder::linked, Made, std::vector<Recorder::Handle>(Parts, Parts + Count));
  });
  follow<&Table::clGetProgramInfo>(
      [](cl_int, cl_program Program, cl_program_info Asked, size_t Bytes, void *Value, size_t *) {
        if (Asked == CL_PROGRAM_BINARIES && Value)
          noteBinaries(Program, Bytes / sizeof(char *), static_cast<char *const *>(Value));
      });
  followRelease<&Table::clReleaseProgram, &Table::clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT>();
}

void followKernels() {
  using Table = cl_icd_dispatch;
  follow<&Table::clCreateKernel>(
      [](cl_kernel Made, cl_program Program, auto...) { noteKernel(Made, Program); });
  follow<&Table::clCreateKernelsInProgram>(
      [](cl_int, cl_program Program, cl_uint Room, cl_kernel *Made, cl_uint *) {
        size_t Count = 0;
        Below.clGetProgramInfo(Program, CL_PROGRAM_NUM_KERNELS, sizeof Count, &Count, nullptr);
        for (size_t I = 0; Made && I < std::min<size_t>(Count, Room); ++I)
          noteKernel(Made[I], Program);
      });
  follow<&Table::clCloneKernel>(
      [](cl_kernel Made, cl_kernel From, cl_int *) { note(&Recorder::cloned, Made, From); });
  follow<&Table::clSetKernelArg>(
      [](cl_int, auto... Argument) { note(&Recorder::setArgument, Argument...); });
  follow<&Table::clSetKernelArgSVMPointer>(
      [](cl_int, cl_kernel Kernel, cl_uint Number, const void *) {
        note(&Recorder::setArgument, Kernel, Number, 0, nullptr);
      });
  follow<&Table::clEnqueueNDRangeKernel>([](cl_int, cl_command_queue, cl_kernel Kernel,
                                            cl_uint Dimensions, const size_t *Offset,
                                            const size_t *Global, const size_t *Local, auto...) {
    if (Global)
      note(&Recorder::launched, Kernel, extentOf(Dimensions, Global),
           Local && Local[0] ? std::optional(extentOf(Dimensions, Local)) : std::nullopt,
           Offset &&
               std::any_of(Offset, Offset + Dimensions, [](size_t Each) { return Each != 0; }));
  });
  follow<&Table::clEnqueueTask>([](cl_int, cl_command_queue, cl_kernel Kernel, auto...) {
    note(&Recorder::launched, Kernel, Extent{}, Extent{}, false);
  });
  followRelease<&Table::clReleaseKernel, &Table::clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT>();

  const auto Allocated = [](cl_mem Made, auto...) { noteBuffer(Made); };
  follow<&Table::clCreateBuffer>(Allocated);
  follow<&Table::clCreateSubBuffer>(Allocated);
  follow<&Table::clCreateBufferWithProperties>(Allocated);
  followRelease<&Table::clReleaseMemObject, &Table::clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT>();
}

} // namespace
} // namespace kernlint

cl_int clGetLayerInfo(cl_layer_info Asked, size_t Bytes, void *Value, size_t *Needed) {
  const cl_layer_api_version Version = CL_LAYER_API_VERSION_100;
  if (Asked != CL_LAYER_API_VERSION || (Value && Bytes < sizeof Version))
    return CL_INVALID_VALUE;
  if (Value)
    std::memcpy(Value, &Version, sizeof Version);
  if (Needed)
    *Needed = sizeof Version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint Entries, const cl_icd_dispatch *Target, cl_uint *Offered,
                   const cl_icd_dispatch **Table) {
  using namespace kernlint;
  *Offered = std::min<cl_uint>(Entries, sizeof Ours / sizeof(void *));
  std::memcpy(&Below, Target, *Offered * sizeof(void *));
  Ours = Below;
  *Table = &Ours;
  Log = Recorder::open();
  if (Log) {
    // A child must not inherit the lock from a thread that it does not have.
    const auto Unlock = [] { Log->Lock.unlock(); };
    pthread_atfork([] { Log->Lock.lock(); }, Unlock, Unlock);
    followPrograms();
    followKernels();
  }
  return CL_SUCCESS;
}
