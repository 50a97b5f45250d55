// As much of the syntax of C, C++ and Python as it takes to find their strings.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kernlint {

struct HostToken {
  enum class Kind : uint8_t { Word, String, Mark };
  Kind Is = Kind::Mark;
  /// Views into the file.
  std::string_view Text;
  /// Of a string: what lies between its quotes.
  std::string_view Content;
  bool Raw = false;
  /// A Python f-string.
  bool Formatted = false;
  bool StartsLine = false;
  /// It is part of a preprocessor directive.
  bool InDirective = false;
};

/// Leaves out comments. Any text is accepted.
std::vector<HostToken> hostTokens(std::string_view Text, bool Python);

inline bool isWordByte(char Byte) {
  return (Byte >= '0' && Byte <= '9') || ((Byte | 32) >= 'a' && (Byte | 32) <= 'z') ||
         Byte == '_' || Byte == '$';
}

inline constexpr std::string_view Blanks = " \t\r\n\f\v";
inline constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

} // namespace kernlint
