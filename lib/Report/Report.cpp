#include "Printers.h"

#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

namespace kernlint {

std::span<const Format> allFormats() {
  static constexpr Format Formats[] = {
      {"text", printText}, {"concise", printConcise}, {"json", printJson}};
  return Formats;
}

std::string placeOf(const SourceRange &Range) {
  return fmt::format("{}:{}:{}", inert(Range.File), Range.Line, Range.Column);
}

} // namespace kernlint
