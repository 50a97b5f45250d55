// An OpenCL layer: it passes each call on, and tells the recorder about those that worked.
#pragma once

#include "Recorder.h"

#include <CL/cl_layer.h>

namespace kernlint {

using Table = cl_icd_dispatch;

/// The calls of the next layer or the loader, and those that the host gets.
inline Table Below;
inline Table Ours;
inline Recorder *Log = nullptr;

template <typename Method, typename... Values> auto note(Method Event, Values &&...Arguments) {
  const std::scoped_lock Held(Log->Lock);
  return (Log->*Event)(std::forward<Values>(Arguments)...);
}

/// Replaces one entry by a call to the original, and then to `Callback` if that has succeeded.
template <auto Entry, typename Callback> void follow(Callback) {
  if (Below.*Entry)
    Ours.*Entry = [](auto... Arguments) {
      const auto Result = (Below.*Entry)(Arguments...);
      if (std::is_pointer_v<decltype(Result)> == static_cast<bool>(Result))
        Callback{}(Result, Arguments...);
      return Result;
    };
}

/// What one of the clGet...Info functions says; zero if it fails.
template <typename Value> Value ask(auto Query, auto Object, cl_uint Name) {
  Value Answer = {};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some are handles.
  Query(Object, Name, sizeof Answer, static_cast<void *>(&Answer), nullptr);
  return Answer;
}

std::string askText(auto Query, auto Object, cl_uint Name) {
  size_t Bytes = 0;
  Query(Object, Name, 0, nullptr, &Bytes);
  std::string Text(Bytes, '\0');
  Query(Object, Name, Bytes, Text.data(), nullptr);
  return Text.substr(0, Text.find('\0'));
}

/// Programs, kernels, memory and samplers.
void followObjects();
void followLaunches();

// In Clock.cpp.
void followQueues();
/// Takes over one reference to the event, and notes its time once that is known.
void timeLaunch(cl_event Done, LaunchCounts &Counts);

// In Contents.cpp.
void followUserEvents();
/// Saves what steers the launch, as it is once these events have happened.
void keepContents(Recorder::Sighting &Seen, cl_command_queue Queue, cl_uint Waits,
                  const cl_event *Events);

} // namespace kernlint
