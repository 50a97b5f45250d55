#include "Scenarios.h"

#include "kernlint/Review/Collect.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr const char *Requirement = "launch-requirement";

/// Whether its witness or its price could be otherwise under the rival.
bool hangsOn(const Finding &Found, const LaunchOptions &Rival, const AnalysedKernel &Subject) {
  const LaunchOptions &Asked = Subject.Asked.Launch;
  if (Found.Level != Severity::Warning)
    return false;
  if (Rival.Proposed != Asked.Proposed)
    return !Found.Gain && Found.Assumed.any();
  if (Rival.Local != Asked.Local)
    return Found.Assumed.LocalSize && Subject.Facts.BoundToLocalSize;
  if (Rival.SubGroup != Asked.SubGroup)
    return Found.Assumed.SubGroup;
  return std::ranges::any_of(Found.Assumed.Values, [&](const ArgumentValue &Each) {
    return Rival.Arguments.contains(Each.Name);
  });
}

/// The author ran the kernel, so a launch that brings defects of its own is not the author's.
bool isPlausible(const Defects &Rival, const Defects &Guess) {
  const auto Kinds = [](const Defects &Of) {
    return std::array{!Of.LocalOverruns.empty(), !Of.Overruns.empty(), !Of.UnsetReads.empty(),
                      Of.Lost.has_value(),       !Of.Hazards.empty(),  !Of.Divergences.empty()};
  };
  return std::ranges::equal(Kinds(Rival), Kinds(Guess), std::less_equal());
}

/// "groups of 64", "n = 128"
std::string choiceIn(const LaunchOptions &Rival, const LaunchOptions &Asked, const Finding &Found) {
  if (Rival.Proposed != Asked.Proposed)
    return "a global size of " + toString(*Rival.Proposed.Global);
  if (Rival.Local != Asked.Local)
    return "groups of " + toString(*Rival.Local);
  if (Rival.SubGroup != Asked.SubGroup)
    return fmt::format("sub-groups of {}", *Rival.SubGroup);
  std::vector<std::string> Values;
  for (const ArgumentValue &Each : Found.Assumed.Values)
    if (const auto Stated = Rival.Arguments.find(Each.Name); Stated != Rival.Arguments.end())
      Values.push_back(fmt::format("{} = {}", Each.Name, Stated->second));
  return listed(Values);
}

void excuse(Finding &Found, const LaunchOptions &Rival, const LaunchOptions &Asked) {
  const std::string Choice = choiceIn(Rival, Asked, Found);
  Found.Level = Severity::Note;
  if (Found.Gain) {
    Found.note(fmt::format("with {}, there is little or nothing to gain", Choice));
    return;
  }
  Found.Notes.insert(Found.Notes.begin(),
                     {fmt::format("otherwise, {} [{}]", Found.Message, Found.Rule)});
  Found.Rule = Requirement;
  Found.Message = fmt::format("'{}' is right only for some launches, such as those with {}",
                              Found.Kernel, Choice);
  Found.Claimed = {};
  Found.Plan = {};
  Found.Help =
      Rival.Local != Asked.Local ? "enforce the size with reqd_work_group_size"
      : Rival.SubGroup != Asked.SubGroup
          ? "enforce the width with intel_reqd_sub_group_size or qcom_reqd_sub_group_size, "
            "or ask for it with get_sub_group_size"
          : "make sure that every host keeps to this";
  if (Rival.Local != Asked.Local)
    Found.plans(FixPlan::Kind::RequireLocal).Plan.Local = *Rival.Local;
}

/// A warning has to hold for every plausible launch.
void weighRivals(std::vector<Finding> &Findings, Engine &Analyser, const AnalysedKernel &Subject,
                 const Selection &Rules) {
  if (std::ranges::count(Findings, Severity::Warning, &Finding::Level) == 0)
    return;
  for (const LaunchOptions &Rival : Subject.rivals()) {
    const auto Hangs = [&](const Finding &Each) { return hangsOn(Each, Rival, Subject); };
    if (std::ranges::none_of(Findings, Hangs))
      continue;
    const AnalysedKernel Then = Analyser.analyse(Subject.Asked.with(Rival));
    if (!isPlausible(Then.Facts, Subject.Facts))
      continue;
    const std::vector<Finding> Remaining =
        judge(Subject.Facts.Optimised ? Then.compiled() : Then, Rules);
    for (Finding &Each : Findings)
      if (Hangs(Each) && std::ranges::none_of(Remaining, [&](const Finding &Other) {
            return Other.Rule == Each.Rule && Other.Level != Severity::Note;
          }))
        excuse(Each, Rival, Subject.Asked.Launch);
  }
}

bool concerns(const Finding &Found, const std::set<SourceRange> &Places) {
  return Places.contains(Found.Range) || std::ranges::any_of(Found.Notes, [&](const Note &Each) {
           return Each.Range && Places.contains(*Each.Range);
         });
}

/// Compiling takes several times as long as all the rest. So the draft stands, whatever the
/// command, unless a warning on speed is near, or a compiler may undo what was found, or registers
/// are short.
bool isWorthCompiling(const AnalysedKernel &Draft, const std::vector<Finding> &Findings,
                      const Selection &Rules) {
  constexpr double NearlyAll = 0.6;
  constexpr double MostOperations = 4000;
  constexpr size_t MostBlocks = 250;
  const Workload &Work = Draft.Facts.Work;
  const Profile &Target = Draft.target();
  double Written = 0;
  for (const BlockWork &Block : Work.Blocks)
    Written += Block.Cost.total();
  // Such a kernel would take seconds.
  if (Written > MostOperations || Work.Blocks.size() > MostBlocks)
    return false;
  const auto MayChange = [&](const Finding &Each) {
    return Each.Gain && (*Each.Gain >= PossibleGain || Draft.Facts.Run.GlobalGiven ||
                         Each.Rule == "private-array" ||
                         (Each.Rule == "narrow-access" && Target.MergesAccesses));
  };
  return std::ranges::any_of(Findings, MayChange) ||
         (Rules.runs(ruleNamed("register-spill"), Target) &&
          Draft.Time.Allocated.Registers >= NearlyAll * mostRegisters(Work.GroupSize, Target));
}

AnalysedKernel analyseWith(Engine &Analyser, Request Asked, const Proposal &Proposed) {
  Asked.Launch.Proposed = Proposed;
  return Analyser.analyse(Asked);
}

} // namespace

std::vector<Finding> judge(const AnalysedKernel &Subject, const Selection &Rules) {
  Check Checker(Subject.Facts, Subject.target(), Subject.Time,
                [&](const Extent &Local) { return Subject.workloadIn(Local); });
  std::vector<Finding> Found;
  // Any defect may turn out to be a requirement.
  const bool Requirements = Rules.runs(ruleNamed(Requirement), Subject.target());
  for (const Rule &Each : allRules())
    if (Each.Does.Judge && (Rules.showsRefusals(Each, Subject.target()) ||
                            (Requirements && Each.Does.Group == RuleGroup::Correctness &&
                             Each.Does.When == RuleDefinition::Runs::Always)))
      std::ranges::move(Checker.run(Each), std::back_inserter(Found));
  return Found;
}

Judgement judgeOverScenarios(Engine &Analyser, const Request &Asked, const Selection &Rules,
                             const VendorCompiler &Named) {
  Judgement Result{Analyser.analyse(Asked)};
  const Reach Reached = Result.Subject.reach();
  if (Reached.Better)
    Result.Subject = analyseWith(Analyser, Asked, *Reached.Better);
  Result.Covered = Reached.Covered;
  Result.Limits = Reached.Unreached;
  const auto AddLimits = [&](const std::vector<Shortfall> &More) {
    Result.Limits.insert(Result.Limits.end(), More.begin(), More.end());
  };
  AddLimits(Result.Subject.Facts.Limits);
  AddLimits(Result.Subject.Facts.Unchecked);
  Result.Findings = judge(Result.Subject, Rules);
  if (Named || isWorthCompiling(Result.Subject, Result.Findings, Rules)) {
    Result.Subject = Result.Subject.compiled(Named);
    Result.Findings = judge(Result.Subject, Rules);
  }
  weighRivals(Result.Findings, Analyser, Result.Subject, Rules);

  for (const auto &[Proposed, Adds, Forced] : Reached.Further) {
    if (Proposed == Reached.Better)
      continue;
    const AnalysedKernel Other = analyseWith(Analyser, Asked, Proposed);
    AddLimits(Other.Facts.Unchecked);
    // These stand-ins were chosen only to reach some code, so they speak only of its defects.
    std::vector<Finding> Found = judge(Other, Rules);
    std::erase_if(Found, [&](const Finding &Each) {
      return Each.Gain || Each.Level == Severity::Note || !concerns(Each, Adds) ||
             std::ranges::any_of(Result.Findings,
                                 [&](const Finding &Known) { return areTwins(Known, Each); });
    });
    for (Finding &Each : Found)
      if (Forced ||
          (Each.Assumed.LocalSize && Other.Facts.Run.Local != Result.Subject.Facts.Run.Local))
        Each.note("no natural launch or guess was found that leads here").Level = Severity::Note;
    weighRivals(Found, Analyser, Other, Rules);
    std::ranges::move(Found, std::back_inserter(Result.Findings));
  }
  std::erase_if(Result.Findings, [&](const Finding &Each) {
    const Rule &By = ruleNamed(Each.Rule);
    return !(Each.Gain ? Rules.runs(By, Result.Subject.target())
                       : Rules.showsRefusals(By, Result.Subject.target()));
  });
  return Result;
}

} // namespace kernlint
