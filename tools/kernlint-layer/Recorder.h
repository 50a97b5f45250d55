// What is known about the host's OpenCL objects, by handle. Callers hold `Lock`.
#pragma once

#include "kernlint/Job/Journal.h"

#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>

namespace kernlint {

uint64_t hashOf(std::string_view Bytes);
/// Of a count that other processes share. Returns what it was.
uint64_t increment(uint64_t &Shared);

class Recorder {
public:
  using Handle = const void *;
  using Headers = std::map<std::string, Handle>;

  struct Program {
    uint64_t Key = 0;
    /// None for a binary that this process did not make.
    std::vector<RecordedProgram> Units;
    bool IsBinary = false;
  };
  /// Whatever an argument can be set to.
  struct Object {
    RecordedArgument Described;
    /// Of memory: its handle or address, the buffer or allocation that it is part of, and where.
    Handle Own = nullptr;
    Handle Whole = nullptr;
    uint64_t Origin = 0;
    bool IsShared = false;
  };
  /// A launch that the host has asked for.
  struct Sighting {
    std::shared_ptr<const Program> From;
    RecordedLaunch Launch;
    std::vector<Object> Objects;
    /// It would get an entry of its own; and its entry still lacks times.
    bool IsNew = false;
    bool IsTimed = false;
  };

  /// Null if no `kernlint record` is listening.
  static Recorder *open();

  void created(Handle Made, std::string Source);
  void loaded(Handle Made, std::string_view Binary);
  void linked(Handle Made, const std::vector<Handle> &Parts);
  void built(Handle Subject, const char *Options, const Headers &Included);
  void saved(Handle Subject, std::string_view Binary);
  void createdKernel(Handle Made, Handle From, std::string Name, size_t Arguments);
  void cloned(Handle Made, Handle From);
  void createdObject(Handle Made, Object Described);
  /// Shared virtual memory.
  void allocated(Handle Start, uint64_t Bytes);
  void setArgument(Handle Subject, uint32_t Number, size_t Bytes, const void *Value);
  void setPointer(Handle Subject, uint32_t Number, Handle Address);
  std::optional<Sighting> sight(Handle Subject, const Extent &Global,
                                const std::optional<Extent> &Local, const Index &Offset);
  /// Null if there is no room to count it.
  LaunchCounts *launched(const Sighting &Seen);
  void released(Handle Gone);

  std::mutex Lock;
  const std::string Folder;
  JournalTotals &Totals;

private:
  struct Kernel {
    std::shared_ptr<const Program> From;
    std::string Name;
    std::vector<Object> Arguments;
  };
  struct Tally {
    std::vector<RecordedLaunch> Launches;
    std::vector<LaunchCounts *> Slots;
    std::vector<uint64_t> Timed;
  };

  Recorder(std::string Folder, JournalCounts &Counts)
      : Folder(std::move(Folder)), Totals(Counts.Totals), Counts(Counts) {}

  void write(const JournalEntry &Entry) const;
  void announce(const Program &Subject);
  void define(Handle Subject, std::vector<RecordedProgram> Units);
  const std::vector<RecordedProgram> &unitsOf(Handle Subject) const;
  void set(Handle Subject, uint32_t Number, Object To);

  JournalCounts &Counts;
  std::unordered_map<Handle, std::shared_ptr<const Program>> Programs;
  std::unordered_map<Handle, Kernel> Kernels;
  std::unordered_map<Handle, Object> Objects;
  /// The bytes of shared virtual memory, by its start.
  std::map<Handle, uint64_t> Allocations;
  /// By the hash of a binary.
  std::unordered_map<uint64_t, std::shared_ptr<const Program>> Saved;
  std::set<uint64_t> Announced;
  std::map<std::pair<uint64_t, std::string>, Tally> Tallies;
};

} // namespace kernlint
