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

/// The runs of such bytes, be they in code, strings or comments.
std::vector<std::string_view> wordsIn(std::string_view Text);

/// Where the word stands alone in the text, at `From` or later; `npos` if nowhere.
size_t findWord(std::string_view Text, std::string_view Word, size_t From = 0);

/// Whether the text holds one of these, in any case. They are given in lower case.
bool mentions(std::string_view Text, std::initializer_list<std::string_view> Parts);

/// By its spelling, it is a macro or a placeholder.
bool shouts(std::string_view Name);

inline constexpr std::string_view Blanks = " \t\r\n\f\v";
inline constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

} // namespace kernlint
