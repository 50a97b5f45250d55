#pragma once

#include "Config.h"

namespace kernlint {

/// Finds each file's configuration: the nearest one above it, which is not merged with any other.
class Project {
public:
  Project(const RunOptions &Run, const BuildOptions &Given);

  const Boundary &inside() const { return Inside; }
  /// Whether this file's configuration cannot be loaded. It then excludes nothing.
  bool isBroken(const std::string &Path);
  bool excludes(const std::string &Path, bool IsFolder);

  /// These throw `Error` on a bad configuration.
  const Config &configOf(const std::string &Path);
  /// What the configuration says about this file, with `Given` on top.
  LintOptions optionsFor(const std::string &Path, const LintOptions &Given);

private:
  const Config &nearest(const std::filesystem::path &Folder);

  Boundary Inside;
  std::optional<Config> Fixed;
  std::map<std::filesystem::path, std::shared_ptr<const Config>> ByFolder;
};

/// Absolute, with links resolved in its folders but not in its last part.
std::filesystem::path placeOnDisk(const std::string &Path);

} // namespace kernlint
