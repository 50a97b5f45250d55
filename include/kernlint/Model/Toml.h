#pragma once

#include <string>

namespace kernlint {

/// The text as a quoted value in a TOML file.
std::string tomlString(const std::string &Text);

} // namespace kernlint
