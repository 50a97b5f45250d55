#include "kernlint/Review/Collect.h"

#include "kernlint/Core/Words.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kernlint {
namespace {

/// Ranks the findings, and keeps one for each place, however many kernels share it.
std::vector<Finding> rank(std::vector<Finding> Findings) {
  std::ranges::stable_sort(Findings, [](const Finding &A, const Finding &B) {
    // A defect has no gain, and comes before any matter of speed.
    const auto Worth = [](const Finding &Each) {
      const double Gain = Each.Gain.value_or(Each.Level == Severity::Note ? 0 : INFINITY);
      const double Saved = Each.Gain ? Each.Share.value_or(0) * (1 - 1 / Gain) : Gain;
      return std::tuple(Each.Level, Saved, Gain, Each.Share);
    };
    return Worth(A) > Worth(B);
  });
  std::set<std::tuple<std::string, std::string, SourceRange>> Seen;
  std::erase_if(Findings, [&](const Finding &Each) {
    return !Seen.emplace(Each.Rule,
                         Each.Kernel.empty() ? Each.Message
                         : Each.AboutTarget  ? Each.Target
                                             : "",
                         Each.Range)
                .second;
  });
  return Findings;
}

void addShares(std::vector<FileResult> &Files) {
  double Total = 0;
  std::map<SourceRange, double> ByKernel;
  for (const FileResult &File : Files) {
    for (const Signature &Each : File.Declared) {
      Total += Each.RecordedSeconds;
      ByKernel[Each.Range] += Each.RecordedSeconds;
    }
  }
  for (FileResult &File : Files) {
    for (Finding &Each : File.Findings) {
      const auto Own = std::ranges::find(File.Declared, Each.Kernel, &Signature::Name);
      if (Own == File.Declared.end() || ByKernel[Own->Range] == 0)
        continue;
      Each.Share = ByKernel[Own->Range] / Total;
      Each.note(fmt::format("'{}' takes {} of the recorded program's estimated time on the device",
                            Each.Kernel, percent(*Each.Share)));
    }
  }
}

} // namespace

RunResult collect(std::vector<FileResult> Files, std::vector<std::string> Targets) {
  addShares(Files);
  RunResult Result{std::move(Targets), std::move(Files)};
  std::set<std::pair<SourceRange, std::string>> Used;
  for (FileResult &File : Result.Files) {
    std::ranges::move(std::exchange(File.Findings, {}), std::back_inserter(Result.Findings));
    Result.Sources.merge(File.Sources);
    Used.insert(File.UsedSuppressions.begin(), File.UsedSuppressions.end());
  }
  std::erase_if(Result.Findings, [&](const Finding &Each) {
    return Each.Rule == "unused-suppression" && Used.contains({Each.Range, Each.Text});
  });
  Result.Findings = rank(std::move(Result.Findings));
  return Result;
}

RunResult collect(const Agenda &Planned, const LintOptions &Options,
                  const std::vector<TaskOutcome> &Outcomes) {
  std::vector<FileResult> Files;
  Files.reserve(Outcomes.size());
  for (size_t I = 0; I < Outcomes.size(); ++I)
    Files.push_back(unpack(Outcomes[I], Planned.Tasks[I].Path));
  checkNames(Files, Options);
  RunResult Result = collect(std::move(Files), Planned.Targets);
  Result.Remarks = Planned.Remarks;
  return Result;
}

} // namespace kernlint
