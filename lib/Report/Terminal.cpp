#include "kernlint/Report/Terminal.h"

#include <algorithm>

namespace kernlint {

std::string inert(std::string_view Text) {
  std::string Safe;
  for (size_t I = 0; I < Text.size(); ++I) {
    const auto Byte = static_cast<unsigned char>(Text[I]);
    // U+0080 to U+009F are controls as well.
    const bool Wide = Byte == 0xC2 && I + 1 < Text.size() && (Text[I + 1] & 0xE0) == 0x80;
    I += Wide ? 1 : 0;
    if (Byte == '\t')
      Safe += ' ';
    else if (Wide || Byte < ' ' || Byte == 0x7F)
      Safe += "\uFFFD";
    else
      Safe += Text[I];
  }
  return Safe;
}

size_t widthOf(std::string_view Text) {
  return std::ranges::count_if(Text, [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

void Table::add(std::vector<std::string> Cells) {
  for (std::string &Cell : Cells)
    Cell = inert(Cell);
  Rows.push_back(std::move(Cells));
}

std::string Table::render(std::string_view Indent) const {
  std::vector<size_t> Widths;
  for (const std::vector<std::string> &Row : Rows) {
    Widths.resize(std::max(Widths.size(), Row.size()));
    for (size_t I = 0; I < Row.size(); ++I)
      Widths[I] = std::max(Widths[I], widthOf(Row[I]));
  }
  std::string Text;
  for (const std::vector<std::string> &Row : Rows) {
    std::string Line(Indent);
    for (size_t I = 0; I < Row.size(); ++I) {
      const std::string Gap(Widths[I] - widthOf(Row[I]), ' ');
      Line += (I < Alignment.size() && Alignment[I] == 'r' ? Gap + Row[I] : Row[I] + Gap) + "  ";
    }
    Text += Line.erase(Line.find_last_not_of(' ') + 1) + '\n';
  }
  return Text;
}

} // namespace kernlint
