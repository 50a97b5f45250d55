// A host program's sources and launches. docs/recording.md describes the file.
#pragma once

#include "kernlint/Core/Declarations.h"
#include "kernlint/Job/Journal.h"

#include <functional>

namespace kernlint {

struct Recording {
  std::vector<std::string> Command;
  /// Where the files behind the sources may lie.
  std::vector<std::string> Folders;
  std::vector<RecordedProgram> Programs;

  /// The kernels that were launched from a program with no source.
  std::vector<std::string> withoutSource() const;
};

/// Empty if it does not fit the kernel's parameters.
std::optional<LaunchOptions> appliedTo(const RecordedLaunch &Seen,
                                       const KernelDeclaration &Declared);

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
