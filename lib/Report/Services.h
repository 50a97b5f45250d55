// What the formats for hosting services share.
#pragma once

#include "kernlint/Report/Report.h"

namespace kernlint {

/// The git checkout that the working folder is in, or else that folder.
std::string repositoryRoot();

/// Relative to that root, with links resolved; absolute if it lies outside.
std::string inRepository(const std::string &Path);

struct Listed {
  const Finding &Found;
  /// It stays the same when the code is moved or laid out anew, and no two are alike.
  std::string Fingerprint;
};

/// In the run's order, without the notes unless they were asked for.
std::vector<Listed> listFindings(const RunResult &Run, const PrintOptions &Options);

/// Files that failed with no finding to say so.
std::vector<const FileResult *> silentFailures(const RunResult &Run);

} // namespace kernlint
