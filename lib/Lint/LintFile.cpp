#include "LintProgram.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Host/Strings.h"

#include <algorithm>

namespace kernlint {
namespace {

void settleStatus(FileResult &Result) {
  const auto IsDeclared = [&](const std::string &Name) {
    return std::ranges::count(Result.Declared, Name, &Signature::Name) > 0;
  };
  std::erase_if(Result.CompiledOut, IsDeclared);
  if (Result.Declared.empty())
    Result.Guesses.clear();
  if (Result.Status == FileStatus::Failed)
    return;
  if (Result.Declared.empty()) {
    Result.Status = FileStatus::Skipped;
    Result.Reason = !Result.Unfinished.empty()    ? "its kernels are put together as the host runs"
                    : !Result.CompiledOut.empty() ? "its kernels are compiled out by an #if"
                                                  : "it holds no kernel";
  } else if (!Result.Guesses.empty()) {
    std::vector<std::string> Parts;
    std::ranges::transform(Result.Guesses, std::back_inserter(Parts), &Guess::What);
    Result.Status = FileStatus::Assumed;
    Result.Reason = "guessed that " + listed(Parts);
  }
}

} // namespace

FileResult lintFile(const SourceFile &File, const LintOptions &Options, bool Named) {
  FileResult Result{.Path = File.Path};
  for (const SourceFile &Each : File.Stretches.empty() ? programsIn(File) : std::vector{File})
    for (const Variant &Built :
         Options.Variants.empty() ? std::vector<Variant>(1) : Options.Variants)
      lintProgram(Result, Each, Built, Options, Named);
  for (const Rule &Each : allRules())
    if (std::ranges::none_of(Options.Targets, [&](const Profile &Target) {
          return Options.Rules.runs(Each, Target);
        }))
      Result.Unjudged.emplace_back(Each.Id);
  settleStatus(Result);
  return Result;
}

} // namespace kernlint
