// Workflow commands, which GitHub Actions shows as annotations. It shows only the first few, and
// the run's order has the worst first.
#include "Printers.h"
#include "Services.h"

#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

std::string commandText(std::string_view Text, std::string_view Special) {
  std::string Safe;
  for (size_t At = 0; (At = Text.find_first_of(Special)) != Text.npos; Text.remove_prefix(At + 1))
    Safe += fmt::format("{}%{:02X}", inert(Text.substr(0, At)), Text[At]);
  return Safe + inert(Text);
}

std::string property(std::string_view Text) { return commandText(Text, "%\r\n:,"); }
std::string message(std::string_view Text) { return commandText(Text, "%\r\n"); }

} // namespace

std::string printGitHub(const RunResult &Run, const PrintOptions &Options) {
  std::string Out;
  for (const FileResult *File : silentFailures(Run))
    Out += fmt::format("::error file={},title=kernlint::{}\n", property(inRepository(File->Path)),
                       message(File->Reason));
  for (const Listed &Each : listFindings(Run, Options)) {
    const SourceRange &At = Each.Found.Range;
    Out += fmt::format(
        "::{} file={},line={},endLine={}{},title={}::{}\n",
        Each.Found.Level == Severity::Note ? "notice" : toString(Each.Found.Level),
        property(inRepository(At.File)), At.Line, At.EndLine,
        At.Line == At.EndLine ? fmt::format(",col={},endColumn={}", At.Column, At.EndColumn) : "",
        property(fmt::format("kernlint ({})", Each.Found.Rule)), message(inFull(Each.Found)));
  }
  for (const FileResult &File : Run.Files)
    for (const std::string &Caveat : caveatsOf(File))
      Out += fmt::format("::notice file={},title=kernlint::{}\n", property(inRepository(File.Path)),
                         message(Caveat));
  for (const std::string &Remark : Run.Remarks)
    Out += fmt::format("::notice title=kernlint::{}\n", message(Remark));
  return Out + summaryOf(Run) + '\n';
}

} // namespace kernlint
