#include "Cures.h"

#include "kernlint/Core/Numbers.h"
#include "kernlint/Model/Roofline.h"
#include "kernlint/Rules/Rule.h"
#include "kernlint/Steps/Steps.h"

#include <algorithm>

namespace kernlint {

void addCures(KernelSummary &Summary, std::span<const Finding> Findings) {
  // Two cures of one place that gain about as much are one cure.
  constexpr double Alike = 1.25;
  std::vector<NextStep> &Steps = *Summary.Steps;
  for (const Finding &Each : Findings) {
    const bool SavesWork = ruleNamed(Each.Rule).Does.SavesWork;
    const double Gain =
        SavesWork ? Each.Gain.value_or(1) : underRoof(Each.Gain.value_or(1), Summary);
    const auto Covers = [&](const NextStep &Step) {
      return std::ranges::count(Step.Places, Each.Range) && Step.Gain * Alike >= Gain;
    };
    if (Each.Level == Severity::Note || Gain < WorthAStep || Each.Help.empty() ||
        (Each.Plan.Is != FixPlan::Kind::SwapDimensions && std::ranges::any_of(Steps, Covers)))
      continue;
    Steps.push_back({.Id = Each.Rule,
                     .Title = Each.Help,
                     .Gain = Gain,
                     .Places = {Each.Range},
                     .Remedy = Each.Remedy});
  }
  std::ranges::stable_sort(Steps, std::greater(), &NextStep::Gain);
}

} // namespace kernlint
