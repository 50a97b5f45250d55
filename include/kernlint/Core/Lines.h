#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// Views into the text, without their ends, which are LF, CRLF or CR. There is always a last one.
std::vector<std::string_view> linesOf(std::string_view Text);

/// What lies between the separators. An empty text has no parts.
std::vector<std::string> partsOf(const std::string &Text, char Separator);

} // namespace kernlint
