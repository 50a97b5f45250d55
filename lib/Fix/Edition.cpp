#include "Edition.h"

#include <algorithm>

namespace kernlint {

Flaw::Flaw(const Finding &Found)
    : Rule(Found.Rule), Kernel(Found.Kernel), Anchor(Found.anchor()), Level(Found.Level),
      Message(Found.Message), Range(Found.Range), OfSpeed(Found.Gain.has_value()),
      Claimed(Found.Claimed.Is), Plan(Found.Plan.Is), Remedy(Found.Remedy) {}

Flaw::Flaw(const NextStep &Step, std::string Kernel)
    : Rule(Step.Id), Kernel(std::move(Kernel)), Anchor(Step.Title), Range(Step.Places.front()),
      Plan(Step.Plan.Is), Remedy(Step.Remedy) {}

Edition::Edition(Engine &Analyser, SourceFile Text, LintOptions Given, bool Named)
    : File(std::move(Text)), Options(std::move(Given)) {
  Options.OfferFixes = true;
  Options.Advise &= Options.Rules.selects(RuleGroup::Performance);
  FileReview Review(Analyser, File, Options, Named);
  while (const std::vector<JudgedKernel> *Kernels = Review.next()) {
    for (const JudgedKernel &Each : *Kernels)
      Occasions.push_back(
          {Each.Asked, Each.Case, std::vector<Flaw>(Each.Findings.begin(), Each.Findings.end())});
    if (!Kernels->empty())
      Latest = Analyser.compile(Kernels->front().Asked.Of);
  }
  Result = std::move(Review).finish();
  Flaws = std::vector<Flaw>(Result.Findings.begin(), Result.Findings.end());
  for (const KernelSummary &Kernel : Result.Kernels)
    addSteps(Kernel);
  for (const Flaw &Each : Flaws)
    ByKernel.emplace(Each.Kernel, ByKernel.size());
}

void Edition::addSteps(const KernelSummary &Kernel) {
  for (const NextStep &Step : Kernel.Steps.value_or(std::vector<NextStep>())) {
    if (Step.Plan.Is == FixPlan::Kind::None)
      continue;
    const Flaw &Added = Flaws.emplace_back(Step, Kernel.Name);
    for (Occasion &Each : Occasions)
      if (Each.Asked.Kernel == Kernel.Name && Each.Case == Kernel.Case &&
          Each.Asked.Of->Target.Name == Kernel.Target)
        Each.Flaws.push_back(Added);
  }
}

ptrdiff_t Edition::count(const std::string &Kernel,
                         const std::function<bool(const Flaw &)> &Test) const {
  const auto [First, End] = ByKernel.equal_range(Kernel);
  return std::count_if(First, End, [&](auto &Each) { return Test(Flaws[Each.second]); });
}

Round pick(const Edition &From, size_t Most, const std::function<bool(const Flaw &)> &IsWanted) {
  Round Picked;
  std::set<std::string> Kernels;
  std::map<size_t, size_t> StartsByEnd;
  for (const Flaw &Each : From.Flaws) {
    if (Picked.size() == Most || !Each.Remedy || Kernels.contains(Each.Kernel) || !IsWanted(Each))
      continue;
    Kernels.insert(Each.Kernel);
    const std::vector<Edit> &Edits = Each.Remedy->Edits;
    if (std::ranges::any_of(Edits, [&](const Edit &New) {
          const auto Next = StartsByEnd.lower_bound(New.Offset);
          return Next != StartsByEnd.end() && Next->second <= New.Offset + New.Length;
        }))
      continue;
    for (const Edit &New : Edits)
      StartsByEnd[New.Offset + New.Length] = New.Offset;
    Picked.push_back(Each);
  }
  return Picked;
}

Edition edited(Engine &Analyser, const Edition &From, const Round &Fixes) {
  LintOptions Options = From.Options;
  std::map<size_t, const Edit *> Edits;
  for (const Flaw &Found : Fixes) {
    Options.Relaunched.emplace(Found.Kernel, Found.Remedy->Relaunch);
    for (const Edit &Each : Found.Remedy->Edits)
      Edits[Each.Offset] = &Each;
  }
  SourceFile File = From.File;
  File.Text.clear();
  size_t Done = 0;
  for (const auto &[Offset, Each] : Edits) {
    File.Text.append(From.File.Text, Done, Offset - Done).append(Each->Text);
    Done = Offset + Each->Length;
  }
  File.Text.append(From.File.Text, Done);
  return {Analyser, std::move(File), std::move(Options), true};
}

} // namespace kernlint
