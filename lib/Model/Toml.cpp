#include "kernlint/Model/Toml.h"

// The library is compiled here, once.
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>

#include <sstream>

namespace kernlint {

std::string tomlString(const std::string &Text) {
  std::ostringstream Out;
  const toml::value<std::string> Value(Text);
  Out << toml::toml_formatter(Value, toml::format_flags::allow_unicode_strings);
  return std::move(Out).str();
}

} // namespace kernlint
