// How Clang is told to read a program as a device's compiler would.
#pragma once

#include "kernlint/Frontend/BuildOptions.h"

namespace kernlint {

/// Where the headers that the binary carries seem to lie.
inline constexpr const char *HeaderFolder = "/<kernlint>";
/// The file that holds the target's macros and the options' preamble.
inline constexpr const char *PreambleFile = "/<kernlint>/preamble.h";

/// What Clang needs to read a program under these options, whatever it compiles for.
std::vector<std::string> languageArguments(const BuildOptions &Options);

/// Those, and what it needs to emit the code that is analysed.
std::vector<std::string> clangArguments(const BuildOptions &Options);

/// The directives that leave the target's macros defined, and no others.
std::string targetMacros(const BuildOptions &Options);

} // namespace kernlint
