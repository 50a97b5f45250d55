// All that decides an analysis, as plain values.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/SourceFile.h"
#include "kernlint/Frontend/BuildOptions.h"
#include "kernlint/Model/Profile.h"

#include <memory>

namespace kernlint {

/// With the macros that the target's compiler has, and without those that it lacks.
BuildOptions forTarget(BuildOptions Given, const Profile &Target);

/// A program as one target's compiler gets it. It never changes, so copies share the text.
class Build {
public:
  struct Parts {
    SourceFile File;
    BuildOptions Options;
    Profile Target;
    /// Guess what the file lacks.
    bool Recover = false;

    bool operator==(const Parts &) const = default;
  };

  explicit Build(Parts Given);

  const Parts *operator->() const { return Shared.get(); }
  bool operator==(const Build &Other) const {
    return Shared == Other.Shared || (Hash == Other.Hash && *Shared == *Other.Shared);
  }
  size_t hash() const { return Hash; }

private:
  std::shared_ptr<const Parts> Shared;
  size_t Hash;
};

struct Request {
  Build Of;
  std::string Kernel;
  LaunchOptions Launch;
  /// Sample less of a launch that is given.
  bool Brief = false;

  Request with(LaunchOptions Other) const { return {Of, Kernel, std::move(Other), Brief}; }
  bool operator==(const Request &) const = default;
};

} // namespace kernlint

template <> struct std::hash<kernlint::Build> {
  size_t operator()(const kernlint::Build &Value) const { return Value.hash(); }
};
