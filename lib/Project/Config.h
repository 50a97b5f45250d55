// One configuration file. docs/configuration.md describes the format.
#pragma once

#include "Patterns.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

struct Config {
  struct Build {
    /// With none, it holds for every file.
    Patterns Files;
    BuildOptions Options;
    std::vector<Variant> Variants;
  };
  struct Launch {
    Patterns Files;
    StatedLaunch Stated;
  };

  std::vector<Profile> Targets;
  Selection Rules;
  std::map<std::string, Severity> Severities;
  Patterns Exclude;
  std::vector<Build> Builds;
  std::vector<Launch> Launches;
  /// It lies outside the checkout, so the paths that it names are the user's own choice.
  bool IsUsers = false;
};

/// Empty for a pyproject.toml with no [tool.kernlint]. Throws `Error`.
std::optional<Config> loadConfig(const std::string &Path, const Boundary &Inside);

} // namespace kernlint
