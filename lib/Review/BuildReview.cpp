#include "BuildReview.h"

#include "Doubts.h"
#include "Summary.h"
#include "kernlint/Project/Launches.h"
#include "kernlint/Rewrite/Rewrite.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Kernels that one macro stamps out share its faults, and each fault is one finding.
void mergeByMacro(std::vector<Finding> &Findings, const std::vector<Kernel> &Kernels) {
  std::map<std::string, std::string> MacroOf;
  for (const Kernel &Each : Kernels)
    MacroOf[Each.Declared.Name] = Each.Declared.Macro;
  std::map<std::tuple<std::string, std::string, Severity>, size_t> First;
  std::vector<Finding> Kept;
  for (Finding &Each : Findings) {
    const std::string &Macro = MacroOf[Each.Kernel];
    const auto [Entry, New] = First.try_emplace({Macro, Each.Rule, Each.Level}, Kept.size());
    if (New || Macro.empty() || Kept[Entry->second].Kernel == Each.Kernel)
      Kept.push_back(std::move(Each));
    else
      Kept[Entry->second].note(fmt::format("'{}' comes from the same macro", Each.Kernel),
                               Each.Range);
  }
  Findings = std::move(Kept);
}

} // namespace

std::vector<Finding> judge(const AnalysedKernel &Subject, const Selection &Rules) {
  Check Checker(Subject.Facts, Subject.target(), Subject.Time,
                [&](const Extent &Local) { return Subject.workloadIn(Local); });
  std::vector<Finding> Found;
  for (const Rule &Each : allRules())
    if (Each.Does.Judge && Rules.showsRefusals(Each, Subject.target()))
      for (Finding &One : Checker.run(Each))
        if (!One.Gain || Rules.runs(Each, Subject.target()))
          Found.push_back(std::move(One));
  return Found;
}

BuildReview::BuildReview(Engine &Analyser, const Build &Of, const Variant &Built,
                         const LintOptions &Options, FileResult &Result)
    : Analyser(Analyser), Of(Of), Built(Built), Options(Options), Result(Result),
      Compiled(Analyser.compile(Of)), Comments(Compiled->directives()) {
  addOnce(Result.Guesses, Compiled->guesses());
  addOnce(Result.CompiledOut, Compiled->compiledOut());
  for (const Kernel &Each : Compiled->kernels())
    reviewKernel(Each.Declared);
}

Signature &BuildReview::signatureOf(const KernelDeclaration &Declared) {
  const auto Known = std::ranges::find_if(Result.Declared, [&](const Signature &Each) {
    return Each.Name == Declared.Name && Each.Range == Declared.Range;
  });
  if (Known != Result.Declared.end())
    return *Known;
  Signature &Added = Result.Declared.emplace_back(Signature{Declared.Name, Declared.Range});
  for (const Parameter &Formal : Declared.Parameters)
    (Formal.Is == Parameter::Role::Pointer ? Added.Pointers : Added.Scalars).push_back(Formal.Name);
  return Added;
}

void BuildReview::reviewKernel(const KernelDeclaration &Declared) {
  Signature &Named = signatureOf(Declared);
  const std::vector<CountedLaunch> Launches = launchesOf(Declared, Built, Comments, Options);
  if (Launches.empty() ||
      (!Options.Kernels.empty() && !std::ranges::count(Options.Kernels, Named.Name)))
    return;
  Named.Analyzed = true;
  Named.Guessed |= !Compiled->guesses().empty();
  for (size_t I = 0; I < Launches.size(); ++I) {
    const AnalysedKernel Subject = Analyser.analyse({Of, Declared.Name, Launches[I].Launch});
    if (!Options.Dump.empty())
      std::fputs(Subject.dump(Options.Dump).c_str(), stderr);
    JudgedKernel &Added = Kernels.emplace_back(
        JudgedKernel{Subject.Asked, Subject.Facts.Run, Built.Name, judge(Subject, Options.Rules)});
    if (Launches.size() > 1)
      Added.Case += fmt::format("{}launch {}", Added.Case.empty() ? "" : ", ", I + 1);
    if (Options.OfferFixes)
      offerFixes(Added.Findings, Subject.Facts, *Compiled, Of->File);
    if (Options.Summarize)
      Added.Summary = summarize(Subject, Added.Case, Options.Itemize);
    if (Of->Target == Options.Targets.front())
      Named.RecordedSeconds += Subject.Time.Seconds * static_cast<double>(Launches[I].Recorded);
  }
}

void BuildReview::conclude() && {
  std::vector<Finding> Findings;
  for (auto &[Asked, Run, Case, Found, Summary] : Kernels) {
    std::erase_if(Found, [&](const Finding &Each) {
      return !Options.Rules.showsRefusals(ruleNamed(Each.Rule), Of->Target);
    });
    weighDoubts(Found, Asked, *Compiled, Options.Rules);
    for (Finding &Each : Found) {
      if (!Case.empty())
        Each.note(fmt::format("in {}{}", Built.Name.empty() ? "" : "variant ", Case) +
                  (Run.GlobalGiven ? fmt::format(": {} in groups of {}", toString(Run.Global),
                                                 toString(Run.Local))
                                   : ""));
      std::vector<SourceRange> Places = Compiled->macroLevels(Each.Range);
      Places.push_back(Each.Range);
      if (!Comments.suppress(Each.Rule, Places))
        Findings.push_back(std::move(Each));
    }
    if (Summary)
      Result.Kernels.push_back(std::move(*Summary));
  }
  mergeByMacro(Findings, Compiled->kernels());
  addCommentFindings(Findings);
  for (Finding &Each : Findings) {
    Each.SourceLine = Compiled->lineAt(Each.Range);
    // A note costs nothing or is doubtful, so a stricter level is only for the rule's warnings.
    const auto Set = Options.Severities.find(Each.Rule);
    if (Set != Options.Severities.end() && (Each.Level != Severity::Note || !Each.Gain))
      Each.Level = Set->second;
  }
  if (Options.KeepSources)
    keepSources(Findings);
  std::ranges::move(Findings, std::back_inserter(Result.Findings));
}

void BuildReview::addCommentFindings(std::vector<Finding> &Findings) {
  std::vector<Finding> Own = Comments.Faults;
  // A comment in a header, or in a kernel that was left out, may be needed elsewhere.
  if (Options.Kernels.empty() && !Options.OnlyRecorded && !Compiled->kernels().empty())
    for (Finding &Each : Comments.unused([&](const std::string &Rule) { return runs(Rule); }))
      if (Each.Range.File == Of->File.Path)
        Own.push_back(std::move(Each));
  std::ranges::copy_if(Own, std::back_inserter(Findings),
                       [&](const Finding &Each) { return runs(Each.Rule); });
  addOnce(Result.UsedSuppressions, Comments.used());
}

void BuildReview::keepSources(const std::vector<Finding> &Findings) {
  const auto Keep = [&](const SourceRange &Range) {
    if (!Result.Sources.contains(Range.File))
      Result.Sources[Range.File] = Compiled->textOf(Range.File);
  };
  for (const Finding &Each : Findings) {
    Keep(Each.Range);
    for (const Note &Remark : Each.Notes)
      Keep(Remark.Range.value_or(Each.Range));
  }
  for (const Kernel &Each : Compiled->kernels())
    Keep(Each.Declared.Range);
}

} // namespace kernlint
