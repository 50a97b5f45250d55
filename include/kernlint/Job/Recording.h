// A host program's sources and launches. docs/recording.md describes the file.
#pragma once

#include "kernlint/Core/Declarations.h"

#include <functional>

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

  /// Empty if it does not fit the kernel's parameters.
  std::optional<LaunchOptions> appliedTo(const KernelDeclaration &Declared) const;
};

struct RecordedProgram {
  /// Empty if it was loaded as a binary whose source never passed by.
  std::string Source;
  std::string Options;
  /// The host's working folder.
  std::string Folder;
  std::vector<RecordedLaunch> Launches;
};

struct Recording {
  std::vector<std::string> Command;
  /// Where the files behind the sources may lie.
  std::vector<std::string> Folders;
  std::vector<RecordedProgram> Programs;

  /// The kernels that were launched from a program with no source.
  std::vector<std::string> withoutSource() const;
};

/// The entry that a launch is counted under: one that is the same; or, once its kernel has its fill
/// of different ones, the most alike. It is `Known.size()` if the launch needs its own.
size_t entryFor(const RecordedLaunch &Launch, const std::vector<RecordedLaunch> &Known);

/// Folders are stored relative to the file, so that a project can move. Both throw `Error`.
void saveRecording(const Recording &Subject, const std::string &Path);
Recording loadRecording(const std::string &Path);
Recording parseRecording(const std::string &Text, const std::string &Path);

struct RecordedRun {
  Recording Seen;
  /// As a shell would give it.
  int Status = 0;
  bool LayerLoaded = false;
  /// Launches that the layer had no room to count.
  uint64_t Lost = 0;
};

/// Runs the command under the layer. If that is never loaded, `Probe` is called, under the layer
/// as well, to tell a program that made no call from a loader that has no layers. Throws `Error`.
RecordedRun record(const std::vector<std::string> &Command, const std::function<void()> &Probe);

} // namespace kernlint
