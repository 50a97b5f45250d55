#pragma once

#include "kernlint/Report/Report.h"

namespace kernlint {

std::string printText(const RunResult &Run, const PrintOptions &Options);
std::string printConcise(const RunResult &Run, const PrintOptions &Options);
std::string printJson(const RunResult &Run, const PrintOptions &Options);
std::string printSarif(const RunResult &Run, const PrintOptions &Options);
std::string printGitHub(const RunResult &Run, const PrintOptions &Options);
std::string printGitLab(const RunResult &Run, const PrintOptions &Options);
std::string printHtml(const RunResult &Run, const PrintOptions &Options);

/// Each kernel's estimates as a table, with a column for each target.
std::string printEstimates(const RunResult &Run);

/// Where the time goes, line by line, and the next steps. `Kernels` are one kernel on each target.
std::string printAdvice(std::span<const KernelSummary> Kernels);
std::string describe(const NextStep &Step);
std::string whyNoSteps(const KernelSummary &Kernel);
/// "'kernlint fix' can pad each row of 'tile' by 1"
std::string offerOf(const Fix &Remedy);
/// A line for each, made inert.
std::string asNotes(const std::vector<std::string> &Remarks, std::string_view Indent = "");
std::string headingOf(const KernelSummary &Kernel);
/// "32 (4)": transactions, and the ideal.
std::string perRequest(const std::optional<Traffic> &Counts);

/// Its number, after its file if that is not the kernel's.
std::string lineOf(const SourceRange &Range, const KernelSummary &Kernel);

/// For each kernel that was run: the launch, the time and the measured counts.
std::string printRuns(const RunResult &Run);

/// "blur.cl:9:15", made inert.
std::string placeOf(const SourceRange &Range);

inline std::string evidenceOf(const Confirmation &Judged) {
  return Judged.Evidence + (Judged.Assumed ? " (in a run under the same guesses)" : "");
}

} // namespace kernlint
