// Launches, on a queue and in command buffers.
#include "Layer.h"

#include <algorithm>
#include <cstring>

namespace kernlint {
namespace {

using Sighting = Recorder::Sighting;

Extent extentOf(cl_uint Dimensions, const size_t *Sizes) {
  Extent Size{.Dimensions = std::min(Dimensions, 3U)};
  std::copy_n(Sizes, Size.Dimensions, Size.Size.begin());
  return Size;
}

std::optional<Sighting> sight(cl_kernel Kernel, cl_uint Dimensions, const size_t *Offset,
                              const size_t *Global, const size_t *Local) {
  if (!Global || Dimensions < 1 || Dimensions > 3)
    return std::nullopt;
  Index Start = {};
  if (Offset)
    std::copy_n(Offset, Dimensions, Start.begin());
  return note(&Recorder::sight, Kernel, extentOf(Dimensions, Global),
              Local && Local[0] ? std::optional(extentOf(Dimensions, Local)) : std::nullopt, Start);
}

cl_device_id deviceOf(cl_command_queue Queue) {
  return ask<cl_device_id>(Below.clGetCommandQueueInfo, Queue, CL_QUEUE_DEVICE);
}

/// `Enqueue` makes the host's call, with another place for its event.
cl_int launch(std::optional<Sighting> Seen, cl_command_queue Queue, cl_uint Waits,
              const cl_event *Events, cl_event *Wanted, auto Enqueue) {
  if (!Seen)
    return Enqueue(Wanted);
  if (Seen->IsNew && Log->Totals.ContentLimit)
    keepContents(*Seen, Queue, Waits, Events);
  cl_event Done = nullptr;
  const cl_int Status = Enqueue(Wanted ? Wanted : Seen->IsTimed ? &Done : nullptr);
  if (Status != CL_SUCCESS)
    return Status;
  if (Seen->IsNew)
    Seen->Launch.Device = askText(Below.clGetDeviceInfo, deviceOf(Queue), CL_DEVICE_NAME);
  LaunchCounts *Counts = note(&Recorder::launched, *Seen);
  if (Wanted && Seen->IsTimed)
    Below.clRetainEvent(Done = *Wanted);
  if (Done && Counts)
    timeLaunch(Done, *Counts);
  else if (Done)
    Below.clReleaseEvent(Done);
  return Status;
}

/// cl_khr_command_buffer is provisional, so its types differ between headers. These do not.
namespace commands {

struct Buffer {
  cl_platform_id Platform = nullptr;
  std::vector<Sighting> Launches;
};

/// Under the recorder's lock. It is never destroyed, since hosts call from their exit handlers.
std::map<void *, Buffer> &buffers() {
  static auto *const All = new std::map<void *, Buffer>;
  return *All;
}

template <typename Function>
Function *driversOwn(Function *, cl_platform_id Platform, const char *Name) {
  return reinterpret_cast<Function *>(
      Below.clGetExtensionFunctionAddressForPlatform(Platform, Name));
}

cl_platform_id platformOf(void *Commands) {
  const std::scoped_lock Held(Log->Lock);
  return buffers()[Commands].Platform;
}

constexpr const char *Create = "clCreateCommandBufferKHR";
constexpr const char *Add = "clCommandNDRangeKernelKHR";
constexpr const char *Enqueue = "clEnqueueCommandBufferKHR";

void *create(cl_uint Count, const cl_command_queue *Queues, const cl_ulong *Properties,
             cl_int *Status) {
  auto *Platform = Count && Queues ? ask<cl_platform_id>(Below.clGetDeviceInfo, deviceOf(Queues[0]),
                                                         CL_DEVICE_PLATFORM)
                                   : nullptr;
  auto *Own = Platform ? driversOwn(create, Platform, Create) : nullptr;
  if (!Own && Status)
    *Status = CL_INVALID_VALUE;
  void *Made = Own ? Own(Count, Queues, Properties, Status) : nullptr;
  const std::scoped_lock Held(Log->Lock);
  buffers()[Made] = {Made ? Platform : nullptr};
  return Made;
}

cl_int add(void *Commands, cl_command_queue Queue, const cl_ulong *Properties, cl_kernel Kernel,
           cl_uint Dimensions, const size_t *Offset, const size_t *Global, const size_t *Local,
           cl_uint Waits, const cl_uint *Points, cl_uint *Point, void *Handle) {
  auto *Platform = platformOf(Commands);
  const cl_int Status =
      Platform ? driversOwn(add, Platform, Add)(Commands, Queue, Properties, Kernel, Dimensions,
                                                Offset, Global, Local, Waits, Points, Point, Handle)
               : CL_INVALID_VALUE;
  if (auto Seen = Status ? std::nullopt : sight(Kernel, Dimensions, Offset, Global, Local)) {
    const std::scoped_lock Held(Log->Lock);
    buffers()[Commands].Launches.push_back(std::move(*Seen));
  }
  return Status;
}

cl_int enqueue(cl_uint Count, cl_command_queue *Queues, void *Commands, cl_uint Waits,
               const cl_event *Events, cl_event *Done) {
  auto *Platform = platformOf(Commands);
  const cl_int Status = Platform ? driversOwn(enqueue, Platform, Enqueue)(Count, Queues, Commands,
                                                                          Waits, Events, Done)
                                 : CL_INVALID_VALUE;
  const std::scoped_lock Held(Log->Lock);
  if (Status == CL_SUCCESS)
    for (const Sighting &Each : buffers()[Commands].Launches)
      Log->launched(Each);
  return Status;
}

/// The layer's own function, in place of the driver's.
void *standIn(std::string_view Name, void *Found) {
  return !Found            ? nullptr
         : Name == Create  ? reinterpret_cast<void *>(create)
         : Name == Add     ? reinterpret_cast<void *>(add)
         : Name == Enqueue ? reinterpret_cast<void *>(enqueue)
                           : Found;
}

} // namespace commands
} // namespace

void followLaunches() {
  Ours.clEnqueueNDRangeKernel = [](cl_command_queue Queue, cl_kernel Kernel, cl_uint Dimensions,
                                   const size_t *Offset, const size_t *Global, const size_t *Local,
                                   cl_uint Waits, const cl_event *Events, cl_event *Wanted) {
    return launch(sight(Kernel, Dimensions, Offset, Global, Local), Queue, Waits, Events, Wanted,
                  [&](cl_event *Done) {
                    return Below.clEnqueueNDRangeKernel(Queue, Kernel, Dimensions, Offset, Global,
                                                        Local, Waits, Events, Done);
                  });
  };
  Ours.clEnqueueTask = [](cl_command_queue Queue, cl_kernel Kernel, cl_uint Waits,
                          const cl_event *Events, cl_event *Wanted) {
    const size_t One = 1;
    return launch(
        sight(Kernel, 1, nullptr, &One, &One), Queue, Waits, Events, Wanted,
        [&](cl_event *Done) { return Below.clEnqueueTask(Queue, Kernel, Waits, Events, Done); });
  };
  Ours.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id Platform, const char *Name) {
    return commands::standIn(Name ? Name : "",
                             Below.clGetExtensionFunctionAddressForPlatform(Platform, Name));
  };
}

} // namespace kernlint
