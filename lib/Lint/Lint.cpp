#include "kernlint/Lint/Lint.h"

#include "Discovery.h"
#include "Wire.h"
#include "Workers.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Files.h"
#include "kernlint/Core/Words.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kernlint {
namespace {

/// A name that matches nothing is a slip, which would otherwise pass for a clean result.
void checkNames(const std::vector<FileResult> &Files, const LintOptions &Options) {
  std::vector<std::string> Kernels;
  std::vector<std::string> Scalars;
  std::vector<std::string> Pointers;
  for (const FileResult &File : Files) {
    if (File.Status == FileStatus::Failed)
      return;
    for (const Signature &Each : File.Declared) {
      Kernels.push_back(Each.Name);
      if (Each.Analyzed) {
        Scalars.insert(Scalars.end(), Each.Scalars.begin(), Each.Scalars.end());
        Pointers.insert(Pointers.end(), Each.Pointers.begin(), Each.Pointers.end());
      }
    }
  }
  const auto Require = [](const std::string &Name, const std::vector<std::string> &Known,
                          const char *Complaint) {
    if (!std::ranges::count(Known, Name))
      throw Error("{} {}{}", Complaint, inQuotes(Name), suggestion(Name, Known));
  };
  for (const std::string &Name : Options.Kernels)
    Require(Name, Kernels, "--kernel: there is no kernel");
  for (const auto &Entry : Options.Launch.Arguments)
    Require(Entry.first, Scalars, "--arg: no kernel has a scalar argument");
  std::vector<std::string> Buffers = Options.Launch.Loaded;
  for (const auto &Entry : Options.Launch.Buffers)
    Buffers.push_back(Entry.first);
  for (const std::string &Name : Buffers)
    Require(Name, Pointers, "--buffer: no kernel has a pointer argument");
}

/// Ranks the findings, and keeps one for each place, however many kernels share it.
std::vector<Finding> rank(std::vector<Finding> Findings) {
  std::ranges::stable_sort(Findings, [](const Finding &A, const Finding &B) {
    // A defect has no gain, and comes before any matter of speed.
    const auto Worth = [](const Finding &Each) {
      return Each.Gain.value_or(Each.Level == Severity::Note ? 0 : INFINITY);
    };
    return std::pair(A.Level, Worth(A)) > std::pair(B.Level, Worth(B));
  });
  std::set<std::tuple<std::string, std::string, SourceRange>> Seen;
  std::erase_if(Findings, [&](const Finding &Each) {
    const bool PerTarget = Each.Gain || Each.Message.find(Each.Target) != std::string::npos;
    return !Seen.emplace(Each.Rule,
                         Each.Kernel.empty() ? Each.Message
                         : PerTarget         ? Each.Target
                                             : "",
                         Each.Range)
                .second;
  });
  return Findings;
}

} // namespace

RunResult lint(const RunOptions &Run, const LintOptions &Options) {
  const std::vector<std::string> Paths = discover(Run.Paths);
  const auto NameOf = [&](size_t Task) { return Paths[Task] == "-" ? Run.StdinName : Paths[Task]; };
  const std::vector<TaskOutcome> Outcomes =
      runInWorkers(Paths.size(), Run.Jobs, Run.Limits, [&](size_t Task) {
        return pack(lintFile(
            {NameOf(Task), Paths[Task] == "-" ? readStandardInput() : readFile(Paths[Task])},
            Options));
      });

  RunResult Result;
  for (const Profile &Target : Options.Targets)
    Result.Targets.push_back(Target.Name);
  for (size_t I = 0; I < Paths.size(); ++I) {
    FileResult &File = Result.Files.emplace_back(
        Outcomes[I].Failure.empty()
            ? unpack(Outcomes[I].Output)
            : FileResult{NameOf(I), FileStatus::Failed, Outcomes[I].Failure});
    std::ranges::move(std::exchange(File.Findings, {}), std::back_inserter(Result.Findings));
  }
  checkNames(Result.Files, Options);
  Result.Findings = rank(std::move(Result.Findings));
  return Result;
}

} // namespace kernlint
