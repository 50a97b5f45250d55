#include "LintProgram.h"

#include "Directives.h"
#include "Doubts.h"
#include "Summary.h"
#include "kernlint/Analysis/KernelAnalysis.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/Rewrite/Rewrite.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ConvertUTF.h"

#include <fnmatch.h>

#include <algorithm>

namespace kernlint {
namespace {

struct CountedLaunch {
  LaunchOptions Launch;
  uint64_t Recorded = 0;
};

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

template <typename Item> void addOnce(std::vector<Item> &To, const std::vector<Item> &Items) {
  for (const Item &Each : Items)
    if (!std::ranges::count(To, Each))
      To.push_back(Each);
}

/// One program on one target.
class Pass {
public:
  Pass(FileResult &Result, const SourceFile &File, const Program &Compiled, const Variant &Built,
       const Profile &Target, const LintOptions &Options)
      : Result(Result), File(File), Compiled(Compiled), Built(Built), Target(Target),
        Options(Options), Comments(Compiled.directives()), Guesswork(File, Compiled) {}

  void run() {
    for (const Kernel &Each : Compiled.kernels())
      lintKernel(Each);
    std::erase_if(Findings, [&](const Finding &Each) {
      std::vector<SourceRange> Places = Compiled.macroLevels(Each.Range);
      Places.push_back(Each.Range);
      return Comments.suppress(Each.Rule, Places);
    });
    mergeByMacro(Findings, Compiled.kernels());
    addCommentFindings();
    for (Finding &Each : Findings)
      finish(Each);
    if (Options.KeepSources)
      keepSources();
    std::ranges::move(Findings, std::back_inserter(Result.Findings));
  }

private:
  bool runs(const std::string &Rule) const { return Options.Rules.runs(ruleNamed(Rule), Target); }

  /// A recording outranks a comment, and that the configuration.
  std::vector<CountedLaunch> launchesOf(const KernelDeclaration &Declared) {
    std::vector<CountedLaunch> All;
    for (const RecordedLaunch &Each : Built.Recorded)
      if (std::optional<LaunchOptions> Launch = Each.appliedTo(Declared))
        All.push_back({std::move(*Launch), std::max<uint64_t>(Each.Count, 1)});
    if (All.empty() && !Options.OnlyRecorded)
      for (LaunchOptions &Each : Comments.launchesOf(Declared))
        All.push_back({std::move(Each)});
    if (All.empty() && !Options.OnlyRecorded)
      All = configuredLaunches(Declared);
    for (CountedLaunch &Each : All) {
      Each.Launch.override(Options.Launch);
      for (auto [Change, End] = Options.Relaunched.equal_range(Declared.Name); Change != End;
           ++Change)
        Change->second.applyTo(Each.Launch);
    }
    return All;
  }

  /// Launches for a pattern are defaults, on which those that name the kernel build.
  std::vector<CountedLaunch> configuredLaunches(const KernelDeclaration &Declared) const {
    LaunchOptions Defaults;
    for (const StatedLaunch &Each : Options.Launches)
      if (Each.Kernel != Declared.Name &&
          fnmatch(Each.Kernel.c_str(), Declared.Name.c_str(), 0) == 0)
        Defaults.override(Each.Launch);
    std::vector<CountedLaunch> All;
    for (const StatedLaunch &Each : Options.Launches) {
      if (Each.Kernel != Declared.Name)
        continue;
      if (const std::string Why = misfit(Each.Launch, Declared); !Why.empty())
        throw Error("{}: {}", Each.Origin, Why);
      All.push_back({Defaults});
      All.back().Launch.override(Each.Launch);
    }
    return All.empty() ? std::vector<CountedLaunch>{{Defaults}} : All;
  }

  Signature &signatureOf(const KernelDeclaration &Declared) {
    const auto Known = std::ranges::find_if(Result.Declared, [&](const Signature &Each) {
      return Each.Name == Declared.Name && Each.Range == Declared.Range;
    });
    if (Known != Result.Declared.end())
      return *Known;
    Signature &Added = Result.Declared.emplace_back(Signature{Declared.Name, Declared.Range});
    for (const Parameter &Formal : Declared.Parameters)
      (Formal.Is == Parameter::Role::Pointer ? Added.Pointers : Added.Scalars)
          .push_back(Formal.Name);
    return Added;
  }

  void lintKernel(const Kernel &Subject) {
    Signature &Named = signatureOf(Subject.Declared);
    const std::vector<CountedLaunch> Launches = launchesOf(Subject.Declared);
    if (Launches.empty() ||
        (!Options.Kernels.empty() && !std::ranges::count(Options.Kernels, Named.Name)))
      return;
    Named.Analyzed = true;
    Named.Guessed |= !Compiled.guesses().empty();
    const KernelAnalysis Analysis(Subject, Compiled.sources(), Target);
    for (size_t I = 0; I < Launches.size(); ++I) {
      std::string Case = Built.Name;
      if (Launches.size() > 1)
        Case += fmt::format("{}launch {}", Case.empty() ? "" : ", ", I + 1);
      const double Seconds = lintLaunch(Analysis, Launches[I].Launch, Case);
      if (&Target == &Options.Targets.front())
        Named.RecordedSeconds += Seconds * static_cast<double>(Launches[I].Recorded);
    }
  }

  Check checkOf(const KernelAnalysis &Analysis, const KernelFacts &Facts,
                const LaunchOptions &Launch) const {
    return {Facts, Target,
            [&](const Extent &Local) { return Analysis.workloadWith(Launch, Local); }};
  }

  std::vector<Finding> judge(Check &Checker) const {
    std::vector<Finding> Found;
    for (const Rule &Each : allRules())
      if (Each.Does.Judge && Options.Rules.runs(Each, Target))
        std::ranges::move(Checker.run(Each), std::back_inserter(Found));
    return Found;
  }

  /// Returns the estimated time.
  double lintLaunch(const KernelAnalysis &Analysis, const LaunchOptions &Launch,
                    const std::string &Case) {
    const KernelFacts Facts = Analysis.facts(Launch);
    Check Checker = checkOf(Analysis, Facts, Launch);
    std::vector<Finding> Found = judge(Checker);
    if (Options.OfferFixes)
      offerFixes(Found, Facts, Compiled, File);
    if (Options.Summarize)
      addSummary(Analysis, Checker, Case);
    if (Options.Summarize && Options.Inspect) {
      Options.Inspect({File, Compiled.options(), Launch, Target, Facts,
                       [&](const LaunchOptions &Other) { return Analysis.facts(Other); }, Found,
                       Result.Kernels.back()});
      std::erase_if(Found, [&](const Finding &Each) { return !runs(Each.Rule); });
    }
    Guesswork.weigh(Found, [&](const Program &Other, const Kernel &Same) {
      const KernelAnalysis Again(Same, Other.sources(), Target);
      const KernelFacts Then = Again.facts(Launch);
      Check Rechecker = checkOf(Again, Then, Launch);
      return judge(Rechecker);
    });
    for (Finding &Each : Found) {
      if (!Case.empty())
        Each.note(fmt::format("in {}{}", Built.Name.empty() ? "" : "variant ", Case) +
                  (Facts.Run.GlobalGiven
                       ? fmt::format(": {} in groups of {}", toString(Facts.Run.Global),
                                     toString(Facts.Run.Local))
                       : ""));
      Findings.push_back(std::move(Each));
    }
    return Checker.Now.Seconds;
  }

  void addSummary(const KernelAnalysis &Analysis, const Check &Checker, const std::string &Case) {
    KernelSummary &Added = Result.Kernels.emplace_back(summarize(Checker));
    Added.Case = Case;
    if (!Compiled.alternatives().empty())
      for (AccessSummary &Each : Added.Accesses)
        Each.RestsOn = std::max(Each.RestsOn, Basis::Assumed);
    if (Options.Itemize)
      Added.Lines = itemize(Checker, Analysis.arithmeticByLine(Checker.Kernel.Work));
    for (LineCost &Each : Added.Lines)
      Each.Text = Compiled.lineAt(Each.Range);
  }

  void addCommentFindings() {
    std::vector<Finding> Own = Comments.Faults;
    // A comment in a header, or in a kernel that was left out, may be needed elsewhere.
    if (Options.Kernels.empty() && !Options.OnlyRecorded && !Compiled.kernels().empty())
      for (Finding &Each : Comments.unused([&](const std::string &Rule) { return runs(Rule); }))
        if (Each.Range.File == File.Path)
          Own.push_back(std::move(Each));
    std::ranges::copy_if(Own, std::back_inserter(Findings),
                         [&](const Finding &Each) { return runs(Each.Rule); });
    addOnce(Result.UsedSuppressions, Comments.used());
  }

  void finish(Finding &Found) const {
    Found.SourceLine = Compiled.lineAt(Found.Range);
    // A note costs nothing or is doubtful, so a stricter level is only for the rule's warnings.
    const auto Set = Options.Severities.find(Found.Rule);
    if (Set != Options.Severities.end() && (Found.Level != Severity::Note || !Found.Gain))
      Found.Level = Set->second;
  }

  void keepSources() {
    const auto Keep = [&](const SourceRange &Range) {
      if (!Result.Sources.contains(Range.File))
        Result.Sources[Range.File] = Compiled.textOf(Range.File);
    };
    for (const Finding &Each : Findings) {
      Keep(Each.Range);
      for (const Note &Remark : Each.Notes)
        Keep(Remark.Range.value_or(Each.Range));
    }
    for (const Kernel &Each : Compiled.kernels())
      Keep(Each.Declared.Range);
  }

  FileResult &Result;
  const SourceFile &File;
  const Program &Compiled;
  const Variant &Built;
  const Profile &Target;
  const LintOptions &Options;
  Directives Comments;
  Doubts Guesswork;
  std::vector<Finding> Findings;
};

void addErrors(FileResult &Result, const Program &Compiled, const Variant &Built) {
  Result.Status = FileStatus::Failed;
  Result.Reason = "it does not compile";
  for (const CompilerMessage &Each : Compiled.errors()) {
    Result.Findings.push_back({.Rule = "compile-error",
                               .Level = Severity::Error,
                               .Message = Each.Message,
                               .Range = Each.Range,
                               .SourceLine = Compiled.lineAt(Each.Range),
                               .Notes = Each.Notes});
    Result.Errors.push_back(Each.Range);
    if (!Built.Name.empty())
      Result.Findings.back().note("in variant " + Built.Name);
  }
}

} // namespace

void lintProgram(FileResult &Result, const SourceFile &File, const Variant &Built,
                 const LintOptions &Options, bool Named) {
  const auto IsWanted = [&] { return Named || seemsToDefineKernel(File.Text); };
  const size_t FirstSummary = Result.Kernels.size();
  for (const Profile &Target : Options.Targets) {
    BuildOptions Build = Options.Build;
    Build.append(Built.Build);
    Build.TargetMacros = Target.Macros;
    Build.TargetLacks = Target.absentMacros();
    const Program Compiled(File, Build, Options.Recover && IsWanted());
    addOnce(Result.Includes, Compiled.includes());
    if (Compiled.errors().empty()) {
      addOnce(Result.Guesses, Compiled.guesses());
      addOnce(Result.CompiledOut, Compiled.compiledOut());
      Pass(Result, File, Compiled, Built, Target, Options).run();
    } else if (File.IsTemplate) {
      addOnce(Result.Unfinished, kernelsNamedIn(File.Text));
    } else if (IsWanted() || llvm::hasUTF16ByteOrderMark({File.Text.data(), File.Text.size()})) {
      addErrors(Result, Compiled, Built);
    }
  }
  // A kernel's targets go side by side.
  std::map<std::pair<std::string, std::string>, size_t> Order;
  const std::span Added = std::span(Result.Kernels).subspan(FirstSummary);
  for (const KernelSummary &Each : Added)
    Order.try_emplace({Each.Name, Each.Case}, Order.size());
  std::ranges::stable_sort(
      Added, {}, [&](const KernelSummary &Each) { return Order[{Each.Name, Each.Case}]; });
}

} // namespace kernlint
