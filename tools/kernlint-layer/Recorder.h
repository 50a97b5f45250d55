// What is known about the host's OpenCL objects, by handle. Callers hold `Lock`.
#pragma once

#include "kernlint/Job/Journal.h"

#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>

namespace kernlint {

class Recorder {
public:
  using Handle = const void *;

  /// Null if no `kernlint record` is listening.
  static Recorder *open();

  void created(Handle Program, std::string Source);
  void loaded(Handle Program, std::string_view Binary);
  void linked(Handle Program, const std::vector<Handle> &Parts);
  void built(Handle Program, const char *Options);
  void saved(Handle Program, std::string_view Binary);
  void createdKernel(Handle Kernel, Handle Program, std::string Name);
  void cloned(Handle Kernel, Handle From);
  void createdBuffer(Handle Buffer, uint64_t Bytes);
  /// A null value with no bytes is an argument that cannot be described.
  void setArgument(Handle Kernel, uint32_t Number, size_t Bytes, const void *Value);
  void launched(Handle Kernel, const Extent &Global, const std::optional<Extent> &Local,
                bool HasOffset);
  void released(Handle Object);

  std::mutex Lock;

private:
  struct Program {
    uint64_t Key = 0;
    RecordedProgram Built;
  };
  struct Kernel {
    std::shared_ptr<const Program> From;
    RecordedLaunch Next;
    std::vector<Handle> Buffers;
  };
  struct Tally {
    std::vector<RecordedLaunch> Launches;
    std::vector<uint64_t> Slots;
  };

  void write(const JournalEntry &Entry) const;
  void announce(const Program &Subject);

  std::string Folder;
  JournalCounts *Counts = nullptr;
  std::unordered_map<Handle, std::shared_ptr<const Program>> Programs;
  std::unordered_map<Handle, Kernel> Kernels;
  std::unordered_map<Handle, uint64_t> Buffers;
  std::set<uint64_t> Announced;
  std::map<std::pair<uint64_t, std::string>, Tally> Tallies;
};

} // namespace kernlint
