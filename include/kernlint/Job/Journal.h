// How the layer reports to `kernlint record`. Entries are appended whole to one file, and counts
// live in another that every process maps, so nothing is lost when a host crashes.
#pragma once

#include "kernlint/Core/Launch.h"

namespace kernlint {

struct RecordedArgument {
  /// A driver takes a size with no value as local memory or as NULL, by the parameter's type. So
  /// `Local` may be either.
  enum class Kind : uint8_t { Unknown, Value, Buffer, Local, Image, Sampler };
  Kind Is = Kind::Unknown;
  std::string Value;
  uint64_t Bytes = 0;
  /// An earlier argument that shares memory with it, and the bytes from that one's start to its
  /// own.
  std::optional<uint32_t> SameAs;
  int64_t Shift = 0;
  ImageFormat Image;
  /// As in `Images.h`.
  uint32_t Sampler = 0;

  bool operator==(const RecordedArgument &) const = default;
};

struct RecordedLaunch {
  std::string Kernel;
  Extent Global;
  std::optional<Extent> Local;
  /// Empty if it had one that was not kept.
  std::optional<Index> Offset = Index{};
  std::vector<RecordedArgument> Arguments;
  uint64_t Count = 0;
  /// By argument: the name of the part that has its contents.
  std::map<uint32_t, std::string> Parts;
  std::string Device;
  /// Of its first few runs.
  std::vector<double> Seconds;
};

/// One text that was compiled. A program that was linked has several.
struct RecordedProgram {
  /// Empty if it was loaded as a binary whose source never passed by.
  std::string Source;
  std::string Options;
  /// The host's working folder.
  std::string Folder;
  std::vector<RecordedLaunch> Launches;
  /// The texts that the host gave for its includes, by name.
  std::map<std::string, std::string> Headers;
};

bool isSameLaunch(const RecordedLaunch &One, const RecordedLaunch &Other);

/// The entry that a launch is counted under: one that is the same; or, once its kernel has its fill
/// of different ones, the most alike. It is `Known.size()` if the launch needs its own.
size_t entryFor(const RecordedLaunch &Launch, const std::vector<RecordedLaunch> &Known);

/// Names the folder of these files. The parts of the contents lie there too.
inline constexpr const char *JournalVariable = "KERNLINT_JOURNAL";
inline constexpr const char *EntriesFile = "/entries";
inline constexpr const char *CountsFile = "/counts";
/// A socket. To a packed program, it answers with its packed `Steering`.
inline constexpr const char *QuestionsFile = "/questions";
/// OPENCL_LAYERS, before a loader has cut it up.
inline constexpr const char *LayersVariable = "KERNLINT_LAYERS";

/// By kernel: the numbers of the arguments whose contents decide its addresses or paths.
using Steering = std::map<std::string, std::vector<uint32_t>>;

struct JournalTotals {
  /// Processes in which a loader opened the layer, and those in which it then took it on.
  uint64_t Opened;
  uint64_t Loads;
  uint64_t Used;
  uint64_t Lost;
  /// In bytes. With no limit, no contents are kept.
  uint64_t ContentLimit;
  uint64_t ContentBytes;
  /// Contents that were wanted, and were over the limit, or could not be read.
  uint64_t OverLimit;
  uint64_t Unread;
};

struct LaunchCounts {
  /// Enough for a median that a slow first run does not move.
  static constexpr uint64_t MostTimed = 15;
  uint64_t Launches;
  uint64_t Timed;
  std::array<uint64_t, MostTimed> Nanoseconds;
};

struct JournalCounts {
  static constexpr uint64_t Capacity = 1 << 18;
  JournalTotals Totals;
  std::array<LaunchCounts, Capacity> Slots;
};

struct JournalEntry {
  enum class Kind : uint8_t {
    Program, ///< `Key` stands for `Units`.
    Binary,  ///< The binary whose hash is `Number` came from program `Key`.
    Launch,  ///< Of program or binary `Key`; it is counted at `Number`.
  };
  Kind Is = Kind::Program;
  uint64_t Key = 0;
  uint64_t Number = 0;
  std::vector<RecordedProgram> Units;
  RecordedLaunch Launched;
};

/// With its length in front.
std::string pack(const JournalEntry &Entry);
/// Empty at the end, and at an entry that was cut off.
std::optional<JournalEntry> readEntry(std::istream &Entries);

std::string pack(const RecordedProgram &Unit);
std::string pack(const Steering &Answer);
RecordedProgram unpackProgram(std::string Bytes);
/// Empty if there is no whole answer.
Steering unpackSteering(std::string Bytes);

} // namespace kernlint
