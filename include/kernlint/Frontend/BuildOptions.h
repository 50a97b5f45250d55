#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// The options of clBuildProgram that bear on what a kernel means.
struct BuildOptions {
  /// "-DNAME=VALUE" and "-UNAME", in the order given.
  std::vector<std::string> Macros;
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> Preludes;
  /// Such as "CL2.0"; empty for the default.
  std::string Standard;
  /// The other -cl-* options that Clang knows.
  std::vector<std::string> Flags;

  /// Reads the build option that `Words` starts with. Returns how many words it took, or 0 if
  /// that is no build option. Throws `Error` on a bad value.
  size_t take(std::span<const std::string> Words);

  /// Reads a whole option string, quoted as for a shell. Throws `Error` on an unknown option.
  void takeAll(std::string_view Text);
};

} // namespace kernlint
