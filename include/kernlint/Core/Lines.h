#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// Views into the text, without their ends, which are LF, CRLF or CR. There is always a last one.
std::vector<std::string_view> linesOf(std::string_view Text);

/// For the path of a URI.
std::string percentEncoded(std::string_view Path);

} // namespace kernlint
