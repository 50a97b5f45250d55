#include "BuildReview.h"

#include "Cures.h"
#include "Doubts.h"
#include "Formulas.h"
#include "HostChoices.h"
#include "Scenarios.h"
#include "Summary.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Project/Launches.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/Steps/Steps.h"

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

Finding asFinding(const CompilerMessage &Error, std::string SourceLine) {
  return {.Rule = "compile-error",
          .Level = Severity::Error,
          .Message = Error.Message,
          .Range = Error.Range,
          .SourceLine = std::move(SourceLine),
          .Notes = Error.Notes};
}

BuildReview::BuildReview(Engine &Analyser, const Build &Of, const Variant &Built,
                         const LintOptions &Options, FileState &File, const ArmBuild *Arm)
    : Analyser(Analyser), Of(Of), Built(Built), Options(Options), File(File), Result(File.Result),
      Arm(Arm), Compiled(Analyser.compile(Of)), Comments(Compiled->directives()) {
  if (!Arm)
    addEachOnce(Result.Guesses, Compiled->guesses());
  addEachOnce(Result.CompiledOut, Compiled->compiledOut());
  for (const Kernel &Each : Compiled->kernels())
    if (!Arm || std::ranges::count(Arm->Changed, &Each))
      reviewKernel(Each.Declared);
}

void BuildReview::reviewArms() {
  if (!Compiled->errors().empty())
    return;
  ArmTour Tour(Of->File, *Compiled);
  while (std::optional<ArmBuild> Next = Tour.next()) {
    const Build Other({Of->File, Next->Compiled->options(), Of->Target});
    const std::shared_ptr<const Program> Held = Analyser.adopt(Other, std::move(Next->Compiled));
    addEachOnce(Result.Includes, Held->includes());
    // The file counts as guessed at only if none of its kernels could be had without.
    if (Compiled->kernels().empty() && !Next->Added.empty())
      addEachOnce(Result.Guesses, Held->guesses());
    try {
      BuildReview(Analyser, Other, Built, Options, File, &*Next).conclude();
    } catch (const Error &Misfit) {
      addOnce(Result.Limits, fmt::format("1 #if arm not analysed, since {}: line {} ({})",
                                         Misfit.what(), Next->Range.Line, Next->Selection));
    }
  }
  addEachOnce(Result.Limits, Tour.limits());
  for (const auto &[Error, Selection, Line] : Tour.faults()) {
    Finding &Added = Result.Findings.emplace_back(asFinding(Error, Line));
    Added.Level = Severity::Warning;
    Added.RestsOn = Basis::Assumed;
    Added.Notes = {{"when built with " + Selection}};
  }
}

/// No host is known to select the arm, so that is one more assumption.
void BuildReview::placeInArm(std::vector<Finding> &Findings) const {
  const bool ForCpu =
      Of->Target.Kind != DeviceKind::Cpu && Arm->Selection.find("CPU") != std::string::npos;
  for (Finding &Each : Findings) {
    // A host picks tuning values for their speed, and vendors' code for the device at hand.
    const bool HostAvoids = (Each.Gain && (Arm->Tunes || ForCpu)) || Each.Rule == "non-portable";
    Each.Level = std::min(Each.Level, HostAvoids ? Severity::Note : Severity::Warning);
    Each.RestsOn = std::max(Each.RestsOn, Basis::Assumed);
    Each.note("when built with " + Arm->Selection, Arm->Range);
  }
  std::erase_if(Findings, [&](const Finding &Each) {
    return std::ranges::any_of(Result.Findings, [&](const Finding &Known) {
      return areTwins(Known, Each) && Known.Target == Each.Target && Known.Level >= Each.Level;
    });
  });
}

Signature &BuildReview::signatureOf(const KernelDeclaration &Declared) {
  const auto Known = std::ranges::find_if(Result.Declared, [&](const Signature &Each) {
    return Each.Name == Declared.Name && (Arm || Each.Range == Declared.Range);
  });
  if (Known != Result.Declared.end())
    return *Known;
  using enum Parameter::Role;
  return Result.Declared.emplace_back(Signature{.Name = Declared.Name,
                                                .Range = Declared.Range,
                                                .Scalars = Declared.namesOf(Other),
                                                .Pointers = Declared.namesOf(Pointer),
                                                .Images = Declared.namesOf(Image)});
}

Proposal BuildReview::fromHost(const KernelDeclaration &Declared, Signature &Named) {
  const std::vector<ProposedLaunch> Found = File.Project.launchesOf(Declared);
  if (Found.empty())
    return {};
  const LaunchOptions &First = Found.front().Launch;
  Named.InHost = {{First.Global, First.Local, {}, First.Arguments},
                  {Found.front().File, Found.front().Line}};
  return Named.InHost->first;
}

void BuildReview::reviewKernel(const KernelDeclaration &Declared) {
  Signature &Named = signatureOf(Declared);
  const std::vector<CountedLaunch> Launches = launchesOf(Declared, Built, Comments, Options);
  if (Launches.empty())
    return;
  Named.Analyzed = true;
  const bool IsFirst = !Arm || Arm->Added.contains(Named.Name);
  Named.Guessed |= IsFirst && !Compiled->guesses().empty();
  for (size_t I = 0; I < Launches.size(); ++I) {
    LaunchOptions Launch = evaluated(Launches[I].Launch, Declared, Of->File, *Compiled);
    for (auto [Change, End] = Options.Relaunched.equal_range(Declared.Name); Change != End;
         ++Change)
      Change->second.applyTo(Launch);
    if (!Launch.Global && Options.Recover)
      Launch.Proposed = fromHost(Declared, Named);
    auto [Subject, Findings, Covered, Limits] =
        judgeOverScenarios(Analyser, {Of, Declared.Name, std::move(Launch), Options.Brief},
                           Options.Rules, Options.Compiler);
    if (Options.Recover)
      deferToHost(Findings, Subject.Facts, File.Project);
    // The findings stand, so that they are the same with an estimate and without.
    if (Options.Summarize && IsFirst)
      Subject = Subject.compiled();
    addEachOnce(Result.Limits, Subject.Fallbacks);
    if (!Options.Dump.empty())
      std::fputs(Subject.dump(Options.Dump).c_str(), stderr);
    JudgedKernel &Added = Kernels.emplace_back(
        JudgedKernel{Subject.Asked, Subject.Facts.Run, Built.Name, std::move(Findings)});
    if (Launches.size() > 1)
      Added.Case += fmt::format("{}launch {}", Added.Case.empty() ? "" : ", ", I + 1);
    // An edit is checked only in the first build.
    const auto OfferFix = [&, &Facts = Subject.Facts](auto &Planned) {
      if (Options.OfferFixes && !Arm && Compiled->errors().empty())
        Planned.Remedy = Fixes.make(Planned.Plan, Facts);
    };
    for (Finding &Each : Added.Findings)
      if (!Options.HidesNotes || Each.Level != Severity::Note ||
          Options.Severities.contains(Each.Rule))
        OfferFix(Each);
    if (Options.Summarize && IsFirst) {
      Added.Summary = summarize(Subject, Added.Case, Options.Itemize);
      Added.Summary->Covered = Covered;
      Added.Summary->Recorded = Launches[I].Time;
      for (const Buffer &Each : Subject.Facts.Buffers)
        if (Each.Steers && Each.Contents)
          Added.Summary->Replayed.push_back(Each.Name);
      Added.Summary->Limits = describe(Limits, Result.Path);
      addEachOnce(Added.Summary->Limits, Subject.Fallbacks);
      if (Options.Advise) {
        advise(*Added.Summary, Subject);
        std::ranges::for_each(*Added.Summary->Steps, OfferFix);
      }
    }
    // Without an estimate, there is no time for a loop on data to fall short of.
    std::ranges::copy_if(Limits, std::back_inserter(File.Shortfalls), [&](const Shortfall &Each) {
      return Options.Summarize || Each.Is != Shortfall::Kind::DataLoop;
    });
    if (Of->Target == Options.Targets.front())
      Named.RecordedSeconds += Subject.Time.Seconds * static_cast<double>(Launches[I].Recorded);
  }
}

void BuildReview::conclude() {
  std::vector<Finding> Findings;
  for (auto &[Asked, Run, Case, Found, Summary] : Kernels) {
    std::erase_if(Found, [&](const Finding &Each) {
      return !Options.Rules.showsRefusals(ruleNamed(Each.Rule), Of->Target);
    });
    weighDoubts(Found, Asked, *Compiled, Options.Rules);
    const size_t First = Findings.size();
    for (Finding &Each : Found) {
      if (!Case.empty())
        Each.note(fmt::format("in {}{}", Built.Name.empty() ? "" : "variant ", Case) +
                  (Run.GlobalGiven ? ": " + sizesOf(Run) : ""));
      std::vector<SourceRange> Places = Compiled->macroLevels(Each.Range);
      Places.push_back(Each.Range);
      if (!Comments.suppress(Each.Rule, Places))
        Findings.push_back(std::move(Each));
    }
    if (Summary && Summary->Steps)
      addCures(*Summary, std::span(Findings).subspan(First));
    if (Summary)
      Result.Kernels.push_back(std::move(*Summary));
  }
  mergeByMacro(Findings, Compiled->kernels());
  if (Arm)
    placeInArm(Findings);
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
  if (!Arm && Options.Kernels.empty() && !Options.OnlyRecorded && !Compiled->kernels().empty() &&
      Compiled->errors().empty())
    for (Finding &Each : Comments.unused([&](const std::string &Rule) { return runs(Rule); }))
      if (Each.Range.File == Of->File.Path)
        Own.push_back(std::move(Each));
  std::ranges::copy_if(Own, std::back_inserter(Findings),
                       [&](const Finding &Each) { return runs(Each.Rule); });
  addEachOnce(Result.UsedSuppressions, Comments.used());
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
