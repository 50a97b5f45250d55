// How the layer reports to `kernlint record`. Entries are appended whole to one file, and counts
// live in another that every process maps, so nothing is lost when a host crashes.
#pragma once

#include "kernlint/Job/Launches.h"

namespace kernlint {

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
