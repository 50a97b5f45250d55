// The commands and their options, from which the help, the man page and the completions all come.
#pragma once

#include "CommandLine.h"

#include <CLI/CLI.hpp>

namespace kernlint {

inline std::vector<std::string> failingLevels() { return {"note", "warning", "error", "never"}; }
inline std::vector<std::string> colourChoices() { return {"auto", "always", "never"}; }

/// Options that need more reading than the parser gives them.
struct Typed {
  using Names = std::vector<std::string>;
  /// By flag.
  std::map<std::string, Names> Launch;
  Names Select;
  Names Ignore;
  Names Space;
  Names Where;
  std::string Format = allFormats().front().Name;
  std::string Compiler;
  std::string FailOn = "warning";
  std::string Colour = "auto";
  std::optional<std::string> Regression;
  bool NoCache = false;
};

/// As much as these words may need. Parsing then fills in `Wanted` and `Given`.
void defineGrammar(CLI::App &Tool, const Typed::Names &Words, Invocation &Wanted, Typed &Given);

/// "man", "bash", "zsh" or "fish". Throws `Error` on any other.
std::string generate(const CLI::App &Tool, const std::string &What);

} // namespace kernlint
