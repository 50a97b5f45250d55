// A Code Quality report.
#include "Printers.h"
#include "Services.h"

#include "Json.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

namespace kernlint {

std::string printGitLab(const RunResult &Run, const PrintOptions &Options) {
  auto Out = json::Json::array();
  const auto Add = [&](const std::string &Text, const std::string &Check,
                       const std::string &Fingerprint, const char *Level, const std::string &Path,
                       unsigned Line) {
    Out.push_back({{"description", inert(Text)},
                   {"check_name", Check},
                   {"fingerprint", Fingerprint},
                   {"severity", Level},
                   {"location", {{"path", inRepository(Path)}, {"lines", {{"begin", Line}}}}}});
  };
  for (const FileResult *File : silentFailures(Run))
    Add(File->Reason, "kernlint", digest(inRepository(File->Path)), "blocker", File->Path, 1);
  for (const auto &[Found, Fingerprint] : listFindings(Run, Options))
    Add(Found.Message, Found.Rule, Fingerprint,
        std::array{"info", "major", "critical"}[static_cast<size_t>(Found.Level)], Found.Range.File,
        Found.Range.Line);
  return json::textOf(Out);
}

} // namespace kernlint
