// Times launches by their events. Every queue is made to profile, and the times are fetched when
// the host has waited anyway, so that nothing waits for the layer's sake.
#include "Layer.h"

#include <bit>
#include <deque>
#include <utility>

namespace kernlint {
namespace {

/// Past this many launches in flight, further ones are not timed.
constexpr size_t MostPending = 1024;

struct Pending {
  cl_event Done;
  LaunchCounts *Counts;
};

/// Under the recorder's lock, which is never held over a call to the driver: that may be inside a
/// callback of the host's.
struct Timers {
  std::deque<Pending> Waiting;
  /// The queues whose host did not ask for profiling.
  std::set<cl_command_queue> Forced;
};

Timers &timers() {
  static auto *const Only = new Timers;
  return *Only;
}

/// Returns whether it has ended.
bool settle(const Pending &Launch) {
  const auto Status =
      ask<cl_int>(Below.clGetEventInfo, Launch.Done, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (Status > CL_COMPLETE)
    return false;
  const auto Start =
      ask<cl_ulong>(Below.clGetEventProfilingInfo, Launch.Done, CL_PROFILING_COMMAND_START);
  const auto End =
      ask<cl_ulong>(Below.clGetEventProfilingInfo, Launch.Done, CL_PROFILING_COMMAND_END);
  if (Status == CL_COMPLETE && End > Start)
    if (const uint64_t Place = increment(Launch.Counts->Timed); Place < LaunchCounts::MostTimed)
      Launch.Counts->Nanoseconds[Place] = End - Start;
  Below.clReleaseEvent(Launch.Done);
  return true;
}

void fetchTimes() {
  std::unique_lock Held(Log->Lock);
  if (timers().Waiting.empty())
    return;
  std::deque<Pending> Taken = std::exchange(timers().Waiting, {});
  Held.unlock();
  std::erase_if(Taken, settle);
  Held.lock();
  timers().Waiting.insert(timers().Waiting.begin(), Taken.begin(), Taken.end());
}

cl_command_queue noteQueue(cl_command_queue Made, bool Forced) {
  const std::scoped_lock Held(Log->Lock);
  if (Forced)
    timers().Forced.insert(Made);
  else
    timers().Forced.erase(Made);
  return Made;
}

cl_command_queue createQueue(cl_context Context, cl_device_id Device,
                             const cl_queue_properties *Given, cl_int *Status) {
  std::vector<cl_queue_properties> Wanted = {CL_QUEUE_PROPERTIES, 0};
  for (const cl_queue_properties *Each = Given; Each && *Each; Each += 2) {
    if (*Each == CL_QUEUE_PROPERTIES)
      Wanted[1] = Each[1];
    else
      Wanted.insert(Wanted.end(), Each, Each + 2);
  }
  Wanted.push_back(0);
  if (!(Wanted[1] & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE))) {
    Wanted[1] |= CL_QUEUE_PROFILING_ENABLE;
    if (auto *Made =
            Below.clCreateCommandQueueWithProperties(Context, Device, Wanted.data(), Status))
      return noteQueue(Made, true);
  }
  return noteQueue(Below.clCreateCommandQueueWithProperties(Context, Device, Given, Status), false);
}

template <auto... Entries> void fetchAfter() {
  (follow<Entries>([](auto...) { fetchTimes(); }), ...);
}

} // namespace

void timeLaunch(cl_event Done, LaunchCounts &Counts) {
  std::unique_lock Held(Log->Lock);
  const size_t Waiting = timers().Waiting.size();
  if (Waiting < MostPending)
    timers().Waiting.push_back({Done, &Counts});
  Held.unlock();
  if (Waiting >= MostPending)
    Below.clReleaseEvent(Done);
  // For a host that waits in some other way. The doubling keeps the cost of a launch level.
  else if (std::has_single_bit(Waiting))
    fetchTimes();
}

void followQueues() {
  Ours.clCreateCommandQueue = [](cl_context Context, cl_device_id Device,
                                 cl_command_queue_properties Given, cl_int *Status) {
    return noteQueue(
        Below.clCreateCommandQueue(Context, Device, Given | CL_QUEUE_PROFILING_ENABLE, Status),
        !(Given & CL_QUEUE_PROFILING_ENABLE));
  };
  if (Below.clCreateCommandQueueWithProperties)
    Ours.clCreateCommandQueueWithProperties = createQueue;
  follow<&Table::clGetCommandQueueInfo>([](cl_int, cl_command_queue Queue,
                                           cl_command_queue_info Asked, size_t, void *Value,
                                           size_t *) {
    const std::scoped_lock Held(Log->Lock);
    if (Asked == CL_QUEUE_PROPERTIES && Value && timers().Forced.contains(Queue))
      *static_cast<cl_command_queue_properties *>(Value) &= ~cl_ulong{CL_QUEUE_PROFILING_ENABLE};
  });
  fetchAfter<&Table::clFinish, &Table::clWaitForEvents, &Table::clEnqueueReadBuffer,
             &Table::clEnqueueReadBufferRect, &Table::clEnqueueReadImage,
             &Table::clEnqueueMapBuffer, &Table::clEnqueueMapImage, &Table::clEnqueueSVMMap,
             &Table::clEnqueueSVMMemcpy, &Table::clReleaseCommandQueue>();
}

} // namespace kernlint
