#pragma once

#include <string>
#include <string_view>

namespace kernlint {

/// For the path of a URI.
std::string percentEncoded(std::string_view Path);

/// `Path` is absolute.
std::string fileUri(std::string_view Path);

/// With a backslash before each of the `Special` bytes.
std::string backslashed(std::string_view Text, std::string_view Special);

} // namespace kernlint
