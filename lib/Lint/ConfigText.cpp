#include "ConfigText.h"

#include "kernlint/Model/Toml.h"

#include <algorithm>

namespace kernlint {
namespace {

std::string escaped(const std::string &Text, std::string_view Special) {
  std::string Result;
  for (const char Byte : Text)
    Result += (Special.find(Byte) != Special.npos ? "\\" : "") + std::string(1, Byte);
  return Result;
}

} // namespace

std::string patternFor(const std::string &Path) { return tomlString("/" + escaped(Path, "*?[\\")); }

std::string quotedOption(const std::string &Option) {
  return tomlString(Option.find_first_of(" \t\"'\\") == std::string::npos
                        ? Option
                        : "'" + escaped(Option, "'\\") + "'");
}

std::string remark(std::string Text) {
  std::ranges::replace_if(Text, [](unsigned char Byte) { return Byte < ' ' || Byte == 127; }, ' ');
  return "# " + Text + "\n";
}

} // namespace kernlint
