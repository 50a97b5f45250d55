#include "kernlint/Core/Lines.h"

#include <ranges>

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

std::vector<std::string> partsOf(const std::string &Text, char Separator) {
  std::vector<std::string> Parts;
  for (const auto Each : std::views::split(Text, Separator))
    Parts.emplace_back(Each.begin(), Each.end());
  return Parts;
}

} // namespace kernlint
