#include "Printers.h"

namespace kernlint {

std::span<const Format> allFormats() {
  static constexpr Format Formats[] = {
      {"text", printText, /*ShowsFixes=*/true},
      {"concise", printConcise},
      {"json", printJson, /*ShowsFixes=*/true, false, /*ListsNotes=*/true},
      {"sarif", printSarif, /*ShowsFixes=*/true},
      {"github", printGitHub},
      {"gitlab", printGitLab},
      {"html", printHtml, false, /*ShowsSources=*/true}};
  return Formats;
}

} // namespace kernlint
