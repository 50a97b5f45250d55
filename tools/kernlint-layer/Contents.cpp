// Reads back the buffers that steer a launch. `kernlint record` says which those are, so that no
// other data leaves the host.
#include "Layer.h"

#include <atomic>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

namespace kernlint {
namespace {

using Kind = RecordedArgument::Kind;

/// The host may set one only after the launch has returned, so a wait might never end.
std::atomic<int> OpenUserEvents = 0;

bool sendAll(int To, std::string_view Bytes, auto Send) {
  while (!Bytes.empty()) {
    const ssize_t Sent = Send(To, Bytes.data(), Bytes.size());
    if (Sent < 0 && errno != EINTR)
      return false;
    Bytes.remove_prefix(std::max<ssize_t>(Sent, 0));
  }
  return true;
}

Steering askRecorder(const RecordedProgram &Unit) {
  // The folder's own path may be too long for a socket's address.
  const int Folder = open(Log->Folder.c_str(), O_PATH | O_CLOEXEC);
  const int Line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_un Address{AF_UNIX};
  fmt::format_to(Address.sun_path, "/proc/self/fd/{}{}", Folder, QuestionsFile);
  std::string Answer;
  if (connect(Line, reinterpret_cast<sockaddr *>(&Address), sizeof Address) == 0 &&
      sendAll(Line, pack(Unit), [](auto... Part) { return send(Part..., MSG_NOSIGNAL); }) &&
      shutdown(Line, SHUT_WR) == 0) {
    std::array<char, 4096> Chunk;
    for (ssize_t Got;
         (Got = read(Line, Chunk.data(), Chunk.size())) > 0 || (Got && errno == EINTR);)
      Answer.append(Chunk.data(), std::max<ssize_t>(Got, 0));
  }
  close(Line);
  close(Folder);
  return unpackSteering(std::move(Answer));
}

/// Empty if the kernel's source could not be analysed.
std::optional<std::vector<uint32_t>> steeringArguments(const Recorder::Sighting &Seen) {
  static auto *const ByProgram = new std::map<uint64_t, Steering>;
  const std::scoped_lock Held(Log->Lock);
  const auto [Entry, New] = ByProgram->try_emplace(Seen.From->Key);
  if (New)
    for (const RecordedProgram &Unit : Seen.From->Units)
      Entry->second.merge(askRecorder(Unit));
  const auto Found = Entry->second.find(Seen.Launch.Kernel);
  return Found == Entry->second.end() ? std::nullopt : std::optional(Found->second);
}

struct Reader {
  cl_command_queue Queue;
  cl_uint Waits;
  const cl_event *Events;

  /// The host may have denied itself access, which a copy does not inherit.
  bool readBuffer(cl_mem From, std::string &To) const {
    if (!Below.clEnqueueReadBuffer(Queue, From, CL_TRUE, 0, To.size(), To.data(), Waits, Events,
                                   nullptr))
      return true;
    cl_mem Copy =
        Below.clCreateBuffer(ask<cl_context>(Below.clGetMemObjectInfo, From, CL_MEM_CONTEXT),
                             CL_MEM_READ_WRITE, To.size(), nullptr, nullptr);
    cl_event Copied = nullptr;
    const bool Read =
        Copy &&
        !Below.clEnqueueCopyBuffer(Queue, From, Copy, 0, 0, To.size(), Waits, Events, &Copied) &&
        !Below.clEnqueueReadBuffer(Queue, Copy, CL_TRUE, 0, To.size(), To.data(), 1, &Copied,
                                   nullptr);
    if (Copied)
      Below.clReleaseEvent(Copied);
    if (Copy)
      Below.clReleaseMemObject(Copy);
    return Read;
  }

  bool read(const Recorder::Object &From, std::string &To) const {
    auto *Memory = static_cast<cl_mem>(const_cast<void *>(From.Own));
    if (From.IsShared)
      return !Below.clEnqueueSVMMemcpy(Queue, CL_TRUE, To.data(), From.Own, To.size(), Waits,
                                       Events, nullptr);
    if (From.Described.Is == Kind::Buffer)
      return readBuffer(Memory, To);
    const std::array<size_t, 3> Origin = {};
    std::array<size_t, 3> Region = {};
    std::ranges::copy(From.Described.Image.Pixels.Size, Region.begin());
    return !Below.clEnqueueReadImage(Queue, Memory, CL_TRUE, Origin.data(), Region.data(), 0, 0,
                                     To.data(), Waits, Events, nullptr);
  }
};

/// The name of the part; empty if it was not kept.
std::string keep(const Recorder::Object &Subject, const Reader &Device) {
  JournalTotals &Totals = Log->Totals;
  const auto Miss = [](uint64_t &Reason) { return increment(Reason), std::string(); };
  const RecordedArgument &Given = Subject.Described;
  const uint64_t Size = Given.Is == Kind::Image
                            ? Given.Image.Pixels.count() * Given.Image.PixelBytes.value_or(0)
                            : Given.Bytes;
  if (Size > Totals.ContentLimit)
    return Miss(Totals.OverLimit);
  std::string Bytes(Size, '\0');
  if (Size == 0 || OpenUserEvents > 0 || !Device.read(Subject, Bytes))
    return Miss(Totals.Unread);
  std::string Name = fmt::format("{:x}-{}", hashOf(Bytes), Size);
  const std::string Path = Log->Folder + '/' + Name;
  if (access(Path.c_str(), F_OK) == 0)
    return Name;
  if (std::atomic_ref Used(Totals.ContentBytes);
      Used.fetch_add(Size) + Size > Totals.ContentLimit) {
    Used.fetch_sub(Size);
    return Miss(Totals.OverLimit);
  }
  // It gets its name only once it is whole.
  const std::string Draft = fmt::format("{}.{}", Path, syscall(SYS_gettid));
  const int File = open(Draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool Written = sendAll(File, Bytes, write);
  close(File);
  return Written && rename(Draft.c_str(), Path.c_str()) == 0 ? Name : Miss(Totals.Unread);
}

} // namespace

void keepContents(Recorder::Sighting &Seen, cl_command_queue Queue, cl_uint Waits,
                  const cl_event *Events) {
  const std::optional<std::vector<uint32_t>> Wanted = steeringArguments(Seen);
  if (!Wanted && !Seen.From->Units.empty())
    increment(Log->Totals.Unread);
  for (const uint32_t Number : Wanted.value_or(std::vector<uint32_t>()))
    if (Number < Seen.Objects.size() && Seen.Objects[Number].Own)
      if (std::string Part = keep(Seen.Objects[Number], {Queue, Waits, Events}); !Part.empty())
        Seen.Launch.Parts[Number] = std::move(Part);
}

void followUserEvents() {
  follow<&Table::clCreateUserEvent>([](auto...) { ++OpenUserEvents; });
  follow<&Table::clSetUserEventStatus>([](auto...) { --OpenUserEvents; });
}

} // namespace kernlint
