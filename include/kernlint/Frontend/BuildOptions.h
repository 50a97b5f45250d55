#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// The options of clBuildProgram that bear on what a kernel means, and what kernlint adds to them.
struct BuildOptions {
  /// "-DNAME=VALUE" and "-UNAME", in the order given.
  std::vector<std::string> Macros;
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> Preludes;
  /// Such as "CL2.0"; empty for the default.
  std::string Standard;
  /// The other -cl-* options that Clang knows.
  std::vector<std::string> Flags;
  /// Arm's option, which allows them before OpenCL C 2.0.
  bool NonUniformGroups = false;

  /// The target's macros, as "NAME=VALUE", and the feature macros that it lacks.
  std::vector<std::string> TargetMacros;
  std::vector<std::string> TargetLacks;
  /// Declarations that stand in for what the host did not supply.
  std::string Preamble;
  /// Some of those stand in for functions, whose effects are then unknown.
  bool FakesFunctions = false;
  /// Includes that count as empty, by the name written.
  std::vector<std::string> Absent;
  /// Functions whose bodies are passed over, in order of name.
  std::vector<std::string> Dormant;
  /// Text that replaces a file's, by its real path.
  std::map<std::string, std::string> Unsaved;

  /// `Standard` by a name that Clang and older drivers know.
  std::string commonStandard() const { return Standard == "CL3.1" ? "CL3.0" : Standard; }

  /// Whether a -D or a -U is about this macro.
  bool setsMacro(std::string_view Name) const;

  /// Reads the build option that `Words` starts with. Returns how many words it took, or 0 if
  /// that is no build option. Throws `Error` on a bad value, and names an unknown -cl-* option on
  /// standard error.
  size_t take(std::span<const std::string> Words);

  /// Reads a whole option string, quoted as for a shell. An unknown option throws `Error`, unless
  /// a driver has accepted the string.
  void takeAll(std::string_view Text, bool Accepted = false);

  /// As if `Later`'s options followed these.
  void append(const BuildOptions &Later);

  /// Makes paths that are relative to `Folder` work from here.
  void anchor(const std::string &Folder);

  bool operator==(const BuildOptions &) const = default;
};

/// As a shell would.
std::vector<std::string> splitWords(std::string_view Text);

} // namespace kernlint
