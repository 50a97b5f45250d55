// How the layer reports to `kernlint record`. Entries are appended whole to one file, and counts
// live in another that every process maps, so nothing is lost when a host crashes.
#pragma once

#include "kernlint/Core/Launch.h"

namespace kernlint {

struct RecordedArgument {
  enum class Kind : uint8_t { Unknown, Value, Buffer, Local };
  Kind Is = Kind::Unknown;
  std::string Value;
  uint64_t Bytes = 0;
  /// An earlier argument that was given the same buffer.
  std::optional<uint32_t> SameAs;

  bool operator==(const RecordedArgument &) const = default;
};

struct RecordedLaunch {
  std::string Kernel;
  Extent Global;
  std::optional<Extent> Local;
  bool HasOffset = false;
  std::vector<RecordedArgument> Arguments;
  uint64_t Count = 0;
};

struct RecordedProgram {
  /// Empty if it was loaded as a binary whose source never passed by.
  std::string Source;
  std::string Options;
  /// The host's working folder.
  std::string Folder;
  std::vector<RecordedLaunch> Launches;
};

/// The entry that a launch is counted under: one that is the same; or, once its kernel has its fill
/// of different ones, the most alike. It is `Known.size()` if the launch needs its own.
size_t entryFor(const RecordedLaunch &Launch, const std::vector<RecordedLaunch> &Known);

/// Names the folder of the two files.
inline constexpr const char *JournalVariable = "KERNLINT_JOURNAL";
inline constexpr const char *EntriesFile = "/entries";
inline constexpr const char *CountsFile = "/counts";

struct JournalCounts {
  static constexpr uint64_t Capacity = 1 << 18;
  uint64_t Loads;
  uint64_t Used;
  uint64_t Lost;
  uint64_t Launches[Capacity];
};

struct JournalEntry {
  enum class Kind : uint8_t {
    Program, ///< `Key` stands for `Built`.
    Binary,  ///< The binary whose hash is `Number` came from program `Key`.
    Launch,  ///< Of program or binary `Key`; it is counted at `Number`.
  };
  Kind Is = Kind::Program;
  uint64_t Key = 0;
  uint64_t Number = 0;
  RecordedProgram Built;
  RecordedLaunch Launched;
};

/// With its length in front.
std::string pack(const JournalEntry &Entry);
/// Empty at the end, and at an entry that was cut off.
std::optional<JournalEntry> readEntry(std::istream &Entries);

} // namespace kernlint
