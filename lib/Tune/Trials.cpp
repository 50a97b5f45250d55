#include "Trials.h"

#include "Evaluation.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Frontend/Constants.h"
#include "kernlint/Review/Wire.h"

#include <algorithm>
#include <ranges>

namespace kernlint {

KERNLINT_MEMBERS(Configuration, Values, Is, Reason, Seconds, Run, Bound, Measured)
KERNLINT_MEMBERS(Outcome, Tried, Excluded, BadCondition, Caveats)

namespace {

using Fate = Configuration::Fate;

Fate fateBy(const Finding &Found) {
  const RuleDefinition &Broken = ruleNamed(Found.Rule).Does;
  return Found.Rule == "compile-error" ? Fate::Uncompilable
         : Found.AboutTarget || Broken.FindsRefusals || Broken.Group != RuleGroup::Correctness
             ? Fate::Unfit
             : Fate::Defective;
}

/// A device that refuses the launch is the plainest reason, and after that the firmest witness.
void reject(Configuration &Tried, const FileResult &Result) {
  std::optional<std::pair<Fate, bool>> Firmest;
  for (const Finding &Each : Result.Findings) {
    if (Each.Gain || Each.Level == Severity::Note || Each.Rule == "bad-directive")
      continue;
    const std::pair Rank(fateBy(Each), Each.Level != Severity::Error);
    if (Firmest && *Firmest <= Rank)
      continue;
    Firmest = Rank;
    Tried.Is = Rank.first;
    Tried.Reason = fmt::format("{}: {} ({}:{}) [{}]",
                               Tried.Is == Fate::Uncompilable ? "it does not compile"
                               : Tried.Is == Fate::Unfit      ? "it does not fit the device"
                                                              : "it has a defect",
                               Each.Message, Each.Range.File, Each.Range.Line, Each.Rule);
  }
  if (!Firmest && (Result.Kernels.empty() || Result.Status == FileStatus::Failed)) {
    Tried.Is = Fate::Uncompilable;
    Tried.Reason = Result.Reason.empty() ? "it leaves the kernel out" : Result.Reason;
  }
}

std::vector<std::string> caveatsOf(const KernelSummary &Kernel) {
  std::vector<std::string> All = Kernel.Limits;
  if (!Kernel.Run.GlobalGiven)
    All.emplace_back(
        "the global size is guessed for each configuration, so they may not do the same "
        "work; give --global, in terms of the macros");
  for (const ArgumentValue &Each : Kernel.StandIns)
    All.push_back(fmt::format("'{0}' is guessed; give --arg {0}=VALUE", Each.Name));
  if (Kernel.LowerBound)
    All.emplace_back("data decides some of the time, which the estimates leave out");
  return All;
}

} // namespace

Trials::Trials(SourceFile File, LintOptions Given, std::vector<Condition> Conditions)
    : File(std::move(File)), Options(std::move(Given)), Conditions(std::move(Conditions)) {
  // Guesses could hide what a configuration lacks, and would differ from one to the next.
  Options.Recover = Options.Advise = Options.Itemize = Options.OfferFixes = false;
  Options.Summarize = Options.Brief = true;
  Options.Rules = Selection({"correctness", "portability"}, {}).over(Options.Rules);
  Options.Variants.resize(std::min<size_t>(Options.Variants.size(), 1));
}

LintOptions Trials::optionsFor(const Setting &Values) const {
  LintOptions Own = Options;
  for (const auto &[Name, Value] : Values) {
    if (Name == LocalAxis) {
      Own.Launch.take("--local", Value);
      continue;
    }
    // A variant's macros come after the others.
    (Own.Variants.empty() ? Own.Build : Own.Variants.front().Build)
        .Macros.push_back(fmt::format("-D{}={}", Name, Value));
  }
  return Own;
}

FileResult Trials::survey(const Setting &Values) const {
  LintOptions Own = optionsFor(Values);
  Own.Kernels = {""};
  return reviewFile(File, Own);
}

Outcome Trials::judge(const Setting &Values) const {
  const LintOptions Own = optionsFor(Values);
  Outcome Result{{Values}};
  Engine Analyser;
  if (!Conditions.empty()) {
    // The conditions come first, since they may be what makes the launch valid.
    LintOptions Bare = Own;
    Bare.Kernels = {""};
    FileReview Review(Analyser, File, Bare, /*Named=*/true);
    for (const Condition &Each : Review.next() ? std::span(Conditions) : std::span<Condition>()) {
      const Build &Of = Review.build();
      try {
        Result.Excluded = Analyser.compile(Of)->errors().empty() &&
                          !isTrue(evaluateAtEnd(Of->File, Of->Options, {Each.Code}).front());
      } catch (const Error &Failure) {
        Result.BadCondition = fmt::format("the condition {} has no value: {}",
                                          inQuotes(Each.Written), Failure.what());
      }
      if (Result.Excluded || !Result.BadCondition.empty())
        return Result;
    }
  }
  const FileResult Reviewed = FileReview(Analyser, File, Own, /*Named=*/true).finish();
  for (const KernelSummary &Each : Reviewed.Kernels | std::views::reverse) {
    Result.Tried.Seconds += Each.Seconds;
    Result.Tried.Run = Each.Run;
    Result.Tried.Bound = Each.Bound;
    Result.Caveats = caveatsOf(Each);
  }
  reject(Result.Tried, Reviewed);
  return Result;
}

Entrant Trials::entrant(const Setting &Values) const {
  const LintOptions Own = optionsFor(Values);
  Engine Analyser;
  FileReview Review(Analyser, File, Own, /*Named=*/true);
  while (const std::vector<JudgedKernel> *Kernels = Review.next()) {
    if (Kernels->empty())
      continue;
    const AnalysedKernel Subject = Analyser.analyse(Kernels->front().Asked);
    return {Subject.Asked.Of->File, Subject.Source->options(), Subject.Facts};
  }
  throw Error("the kernel is gone");
}

std::string pack(const Outcome &Result) { return toBytes(Result); }

Outcome unpack(const TaskOutcome &Ended, const Setting &Values) {
  return Ended.Failure.empty() ? fromBytes<Outcome>(Ended.Output)
                               : Outcome{{Values, Fate::Unanalysed, Ended.Failure}};
}

} // namespace kernlint
