#include "kernlint/Core/Lines.h"

#include <fmt/format.h>

#include <cctype>

namespace kernlint {

std::vector<std::string_view> linesOf(std::string_view Text) {
  std::vector<std::string_view> Lines;
  for (size_t End = 0; (End = Text.find_first_of("\r\n")) != Text.npos;) {
    Lines.push_back(Text.substr(0, End));
    Text.remove_prefix(End + (Text.substr(End).starts_with("\r\n") ? 2 : 1));
  }
  Lines.push_back(Text);
  return Lines;
}

std::string percentEncoded(std::string_view Path) {
  std::string Text;
  for (const unsigned char Byte : Path)
    Text += std::isalnum(Byte) || std::string_view("/-._~").find(Byte) != Path.npos
                ? std::string(1, Byte)
                : fmt::format("%{:02X}", Byte);
  return Text;
}

} // namespace kernlint
