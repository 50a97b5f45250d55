#include "Document.h"

#include "kernlint/Core/Escapes.h"
#include "kernlint/Core/Lines.h"
#include "kernlint/Host/Tokens.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <charconv>

namespace kernlint {

std::string pathOf(const std::string &Uri) {
  const size_t Start =
      Uri.starts_with("file://") ? Uri.find('/', strlen("file://")) : Uri.find(':') + 1;
  const size_t End = std::min(Uri.size(), isOnDisk(Uri) ? Uri.npos : Uri.find_first_of("?#"));
  std::string Path;
  for (size_t I = Start; I < End; ++I) {
    uint8_t Byte = Uri[I];
    if (Byte == '%' && I + 2 < Uri.size() &&
        std::from_chars(&Uri[I + 1], &Uri[I + 3], Byte, 16).ptr == &Uri[I + 3])
      I += 2;
    Path += static_cast<char>(Byte);
  }
  return Path;
}

std::string_view Positions::line(const std::string &File, unsigned Number) {
  const auto [Entry, New] = Lines.try_emplace(File);
  if (const auto Kept = Open.Result.Sources.find(File); New && File == Open.Path)
    Entry->second = linesOf(Open.Text);
  else if (New && Kept != Open.Result.Sources.end())
    Entry->second = linesOf(Kept->second);
  return Number - 1 < Entry->second.size() ? Entry->second[Number - 1] : "";
}

Json Positions::position(const std::string &File, unsigned Line, unsigned Column) {
  const std::string_view Text = line(File, Line);
  // kernlint does not count a byte order mark, and an editor that sends one does.
  Column += Line == 1 && Text.starts_with(ByteOrderMark) ? 1 : 0;
  unsigned Units = 0;
  for (const unsigned char Byte : Text) {
    if ((Byte & 0xC0) == 0x80)
      continue;
    if (Column-- <= 1)
      break;
    Units += Byte >= 0xF0 ? 2 : 1;
  }
  return {{"line", std::max(Line, 1U) - 1}, {"character", Units}};
}

Json Positions::range(const SourceRange &Range) {
  return {{"start", position(Range.File, Range.Line, Range.Column)},
          {"end", position(Range.File, Range.EndLine, Range.EndColumn)}};
}

Json Positions::location(const SourceRange &Range) {
  return {{"uri", Range.File == Open.Path ? Open.Uri : fileUri(realPath(Range.File))},
          {"range", range(Range)}};
}

bool Positions::meets(const SourceRange &Range, const Json &Other) {
  const auto Order = [](const Json &At) {
    return std::pair<int64_t, int64_t>(At.at("line"), At.at("character"));
  };
  if (Range.File != Open.Path)
    return false;
  const Json Own = range(Range);
  return Order(Own["start"]) <= Order(Other.at("end")) &&
         Order(Other.at("start")) <= Order(Own["end"]);
}

} // namespace kernlint
