#pragma once

#include "kernlint/Frontend/Program.h"

namespace kernlint {

/// The program's alternatives, less those to numbers that are used only in functions which this
/// kernel never calls.
std::vector<Alternative> alternativesFor(const Program &Guessed, const std::string &Kernel);

} // namespace kernlint
