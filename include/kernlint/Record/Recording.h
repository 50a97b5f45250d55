// A host program's sources and launches. docs/recording.md describes the file.
#pragma once

#include "kernlint/Core/Declarations.h"
#include "kernlint/Job/Journal.h"

namespace kernlint {

struct Recording {
  std::vector<std::string> Command;
  /// Where the files behind the sources may lie.
  std::vector<std::string> Folders;
  std::vector<RecordedProgram> Programs;

  /// The kernels that were launched from a program with no source.
  std::vector<std::string> withoutSource() const;
};

/// By the names of the parts.
using Snapshots = std::map<std::string, std::shared_ptr<const Snapshot>>;

/// Empty if it does not fit the kernel's parameters.
std::optional<LaunchOptions> appliedTo(const RecordedLaunch &Seen,
                                       const KernelDeclaration &Declared,
                                       const Snapshots &Parts = {});

/// Folders are stored relative to the file, so that a project can move. All throw `Error`.
void saveRecording(const Recording &Subject, const std::string &Path);
Recording loadRecording(const std::string &Path);
Recording parseRecording(const std::string &Text, const std::string &Path);

} // namespace kernlint
