#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

namespace kernlint {

std::string printConcise(const RunResult &Run, const PrintOptions &Options) {
  std::string Out;
  for (const FileResult &File : Run.Files)
    for (const KernelSummary &Each : File.Kernels)
      if (Options.Estimates)
        Out += inert(fmt::format("{}: '{}' takes {} on {}, bound by {}", placeOf(Each.Range),
                                 Each.Name, estimatedTime(Each), Each.Target, Each.Bound)) +
               '\n';
  for (const Finding &Each : Run.Findings) {
    if (!Options.shows(Each))
      continue;
    const std::string Gain =
        Each.Gain && Each.Level != Severity::Note
            ? fmt::format(" ({} to gain on {})", times(*Each.Gain), Each.Target)
            : "";
    const std::string Verdict =
        Each.Confirmed ? fmt::format(" ({})", toString(Each.Confirmed->Is)) : "";
    Out += inert(fmt::format("{}: {}: {}{} [{}]", placeOf(Each.Range), toString(Each.Level),
                             Each.Message, Gain + Verdict, Each.Rule)) +
           '\n';
  }
  for (const FileResult &File : Run.Files)
    for (const std::string &Caveat : caveatsOf(File))
      Out += fmt::format("{}: note: {}\n", placeOf({File.Path, 1, 1}), inert(Caveat));
  for (const std::string &Remark : Run.Remarks)
    Out += inert(Remark) + '\n';
  return Out;
}

} // namespace kernlint
