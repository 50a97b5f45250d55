#include "kernlint/Fix/Fixer.h"

#include <dtl/dtl.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace kernlint {
namespace {

constexpr size_t Context = 3;

/// With their ends, so that a missing last one is a difference.
std::vector<std::string> wholeLines(const std::string &Text) {
  std::vector<std::string> Lines;
  for (size_t Start = 0; Start < Text.size(); Start += Lines.back().size())
    Lines.push_back(Text.substr(Start, std::min(Text.find('\n', Start), Text.size()) - Start + 1));
  return Lines;
}

/// Quoted as git does it.
std::string headerName(const std::string &Path) {
  std::string Quoted;
  for (const unsigned char Byte : Path)
    Quoted += Byte < ' ' || Byte >= 0x7F || Byte == '"' || Byte == '\\'
                  ? fmt::format("\\{:03o}", Byte)
                  : std::string(1, Byte);
  return Quoted != Path                        ? '"' + Quoted + '"'
         : Path.find(' ') != std::string::npos ? Path + '\t'
                                               : Path;
}

} // namespace

std::string unifiedDiff(const std::string &Path, const std::string &Before,
                        const std::string &After) {
  if (Before == After)
    return "";
  dtl::Diff<std::string> Lines(wholeLines(Before), wholeLines(After));
  Lines.compose();
  const auto Steps = Lines.getSes().getSequence();
  std::vector<bool> Shown(Steps.size());
  for (size_t I = 0; I < Steps.size(); ++I)
    for (size_t Near = I - std::min(I, Context);
         Steps[I].second.type != dtl::SES_COMMON && Near <= I + Context && Near < Steps.size();
         ++Near)
      Shown[Near] = true;

  std::string Patch =
      fmt::format("--- {}\n+++ {}\n", headerName("a/" + Path), headerName("b/" + Path));
  for (size_t I = 0, Old = 1, New = 1; I < Steps.size(); ++I, ++Old, ++New) {
    const size_t FirstOld = Old;
    const size_t FirstNew = New;
    std::string Hunk;
    std::string Added;
    for (; I < Steps.size() && Shown[I]; ++I) {
      const auto &[Line, Step] = Steps[I];
      Old += Step.type != dtl::SES_ADD ? 1 : 0;
      New += Step.type != dtl::SES_DELETE ? 1 : 0;
      // People expect the old lines before the new.
      if (Step.type == dtl::SES_COMMON)
        Hunk += std::exchange(Added, "");
      (Step.type == dtl::SES_ADD ? Added : Hunk) +=
          (Step.type == dtl::SES_ADD      ? '+'
           : Step.type == dtl::SES_DELETE ? '-'
                                          : ' ') +
          Line + (Line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    if (Hunk += Added; !Hunk.empty())
      Patch += fmt::format("@@ -{},{} +{},{} @@\n{}", FirstOld, Old - FirstOld, FirstNew,
                           New - FirstNew, Hunk);
  }
  return Patch;
}

} // namespace kernlint
