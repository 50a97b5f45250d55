#include "kernlint/Core/Escapes.h"

#include <fmt/format.h>

#include <cctype>

namespace kernlint {

std::string percentEncoded(std::string_view Path) {
  std::string Text;
  for (const unsigned char Byte : Path)
    Text += std::isalnum(Byte) || std::string_view("/-._~").find(Byte) != Path.npos
                ? std::string(1, Byte)
                : fmt::format("%{:02X}", Byte);
  return Text;
}

std::string fileUri(std::string_view Path) { return "file://" + percentEncoded(Path); }

std::string backslashed(std::string_view Text, std::string_view Special) {
  std::string Safe;
  for (const char Byte : Text) {
    if (Special.find(Byte) != std::string_view::npos)
      Safe += '\\';
    Safe += Byte;
  }
  return Safe;
}

} // namespace kernlint
