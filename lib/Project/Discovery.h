#pragma once

#include "Project.h"

namespace kernlint {

struct FoundFile {
  std::string Path;
  bool Named = false;
};

/// Replaces each folder by the files below it that may hold kernels, in sorted order. No file
/// comes twice.
std::vector<FoundFile> discover(const RunOptions &Run, Project &Settings);

/// Kernel files, headers, and host files with kernels, from as much of the folders as can be
/// searched in a moment.
std::vector<std::string> sourcesBelow(const std::vector<std::string> &Folders);

} // namespace kernlint
