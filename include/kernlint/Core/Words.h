// Numbers and lists as people read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// "8x", "1.7x"
std::string times(double Ratio);
/// "4", "4.9", "1.05M"
std::string amount(double Value);
/// "96 bytes", "1.8 KiB"
std::string byteSize(double Bytes);
/// "5.5 us", "1.2 ms"
std::string duration(double Seconds);
/// "17%"
std::string percent(double Share);
/// "1 file", "2 files"
std::string counted(double Count, std::string_view Noun);
/// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string> &Items);
/// Cut to `Longest` bytes, with dots at the end if it was longer.
std::string shortened(std::string_view Text, size_t Longest);
/// The text in quotes, cut short if it is long.
std::string inQuotes(std::string_view Text);
std::string withoutSpace(std::string_view Text);
/// Sixteen hexadecimal digits. Baselines store them, so they never change.
std::string digest(std::string_view Text);
/// "; did you mean 'x'?", or nothing if no candidate is near.
std::string suggestion(std::string_view Typed, const std::vector<std::string> &Candidates);

/// In code points.
size_t widthOf(std::string_view Text);

} // namespace kernlint
