#include "kernlint/Lint/Lint.h"

#include "Summary.h"
#include "kernlint/Analysis/KernelAnalysis.h"

namespace kernlint {
namespace {

void lintKernel(FileResult &Result, const SourceFile &File, const Program &Compiled,
                const Kernel &Subject, const Profile &Target, const LintOptions &Options) {
  const KernelAnalysis Analysis(Subject, Compiled.sources(), Target);
  const KernelFacts Facts = Analysis.facts(Options.Launch);
  Check Checker(Facts, Target,
                [&](const Extent &Local) { return Analysis.workloadWith(Options.Launch, Local); });
  std::vector<Finding> Findings;
  for (const Rule &Each : allRules())
    if (Each.Does.Judge && Options.Rules.runs(Each, Target))
      std::ranges::move(Checker.run(Each), std::back_inserter(Findings));
  if (Options.Summarize)
    Result.Kernels.push_back(summarize(Checker));
  if (Options.Summarize && Options.Inspect) {
    Options.Inspect({File, Options, Target, Facts,
                     [&](const LaunchOptions &Other) { return Analysis.facts(Other); }, Findings,
                     Result.Kernels.back()});
    std::erase_if(Findings, [&](const Finding &Each) {
      return !Options.Rules.runs(ruleNamed(Each.Rule), Target);
    });
  }
  std::ranges::move(Findings, std::back_inserter(Result.Findings));
}

/// Kernels that one macro stamps out share its faults, and each fault is one finding.
void mergeByMacro(std::vector<Finding> &Findings, const std::vector<Kernel> &Kernels) {
  std::map<std::string, std::string> MacroOf;
  for (const Kernel &Each : Kernels)
    MacroOf[Each.Declared.Name] = Each.Declared.Macro;
  std::map<std::tuple<std::string, std::string, std::string, Severity>, size_t> First;
  std::vector<Finding> Kept;
  for (Finding &Each : Findings) {
    const std::string &Macro = MacroOf[Each.Kernel];
    const auto [Entry, New] =
        First.try_emplace({Macro, Each.Rule, Each.Target, Each.Level}, Kept.size());
    if (New || Macro.empty() || Kept[Entry->second].Kernel == Each.Kernel)
      Kept.push_back(std::move(Each));
    else
      Kept[Entry->second].note(fmt::format("'{}' comes from the same macro", Each.Kernel),
                               Each.Range);
  }
  Findings = std::move(Kept);
}

} // namespace

FileResult lintFile(const SourceFile &File, const LintOptions &Options) {
  FileResult Result{.Path = File.Path};
  const Program Compiled(File, Options.Build);
  for (const CompilerMessage &Each : Compiled.errors())
    Result.Findings.push_back({.Rule = "compile-error",
                               .Level = Severity::Error,
                               .Message = Each.Message,
                               .Range = Each.Range,
                               .Notes = Each.Notes});
  if (!Compiled.errors().empty()) {
    Result.Status = FileStatus::Failed;
    Result.Reason = "it does not compile";
  } else if (Compiled.kernels().empty()) {
    Result.Status = FileStatus::Skipped;
    Result.Reason = "it holds no kernel";
  }
  for (const Kernel &Each : Compiled.kernels()) {
    const KernelDeclaration &Declared = Each.Declared;
    const bool Wanted =
        Options.Kernels.empty() || std::ranges::count(Options.Kernels, Declared.Name);
    Result.Declared.push_back({Declared.Name, Wanted});
    for (const Parameter &Formal : Declared.Parameters)
      (Formal.Is == Parameter::Role::Pointer ? Result.Declared.back().Pointers
                                             : Result.Declared.back().Scalars)
          .push_back(Formal.Name);
    for (const Profile &Target : Options.Targets)
      if (Wanted)
        lintKernel(Result, File, Compiled, Each, Target, Options);
  }
  mergeByMacro(Result.Findings, Compiled.kernels());
  for (Finding &Each : Result.Findings)
    Each.SourceLine = Compiled.lineAt(Each.Range);
  return Result;
}

} // namespace kernlint
