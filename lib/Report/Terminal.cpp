#include "kernlint/Report/Terminal.h"

#include "kernlint/Core/Words.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

bool isControl(char32_t Code) { return Code < ' ' || (Code >= 0x7F && Code < 0xA0); }

/// It shows nothing itself, and may hide, reorder or break the text around it.
bool isInvisible(char32_t Code) {
  return Code == U'\u2028' || Code == U'\u2029' ||
         (Code > 0x7F && llvm::sys::unicode::isFormatting(static_cast<int>(Code)));
}

/// `Replace` gives nothing for a character that stays. Bytes that are no UTF-8 stay too.
std::string replaced(std::string_view Text, std::string (*Replace)(char32_t)) {
  std::string Safe;
  const auto *Next = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  for (const llvm::UTF8 *End = Next + Text.size(); Next != End;) {
    const llvm::UTF8 *Start = Next;
    llvm::UTF32 Code = 0;
    const bool Valid =
        llvm::convertUTF8Sequence(&Next, End, &Code, llvm::strictConversion) == llvm::conversionOK;
    Next = Valid ? Next : Start + 1;
    const std::string Other = Valid ? Replace(Code) : "";
    Other.empty() ? Safe.append(Start, Next) : Safe.append(Other);
  }
  return Safe;
}

} // namespace

std::string inert(std::string_view Text) {
  return replaced(Text, [](char32_t Code) -> std::string {
    if (isInvisible(Code))
      return fmt::format("<U+{:04X}>", uint32_t{Code});
    return Code == '\t' ? " " : isControl(Code) ? "\uFFFD" : "";
  });
}

std::string inertJson(std::string_view Json) {
  return replaced(Json, [](char32_t Code) -> std::string {
    if (Code < ' ' || (!isControl(Code) && !isInvisible(Code)))
      return "";
    const uint32_t Rest = Code - 0x10000;
    return Code < 0x10000
               ? fmt::format("\\u{:04x}", uint32_t{Code})
               : fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + (Rest >> 10), 0xDC00 + (Rest & 0x3FF));
  });
}

std::string excerptOf(std::string_view Line) {
  return shortened(Line.substr(std::min(Line.find_first_not_of(" \t"), Line.size())), 70);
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
