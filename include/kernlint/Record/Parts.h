// The contents of a recording: one compressed file for each, in a folder beside it.
#pragma once

#include "kernlint/Record/Recording.h"

namespace kernlint {

std::string partsFolder(const std::string &RecordingPath);

/// Returns the name of the part, which says what it holds. Throws `Error`.
std::string savePart(const std::string &Bytes, const std::string &RecordingPath);
/// Removes the parts that an earlier recording at this path left, and this one does not use.
void pruneParts(const Recording &Subject, const std::string &RecordingPath);

struct LoadedParts {
  Snapshots Whole;
  /// By path: why it could not be loaded.
  std::map<std::string, std::string> Faults;
};

LoadedParts loadParts(const Recording &Subject, const std::string &RecordingPath);

} // namespace kernlint
