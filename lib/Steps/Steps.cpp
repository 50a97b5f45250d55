#include "Advisor.h"

#include <algorithm>
#include <cmath>

namespace kernlint {

std::vector<SourceRange> Advisor::placesOf(const std::vector<unsigned> &Accesses) const {
  std::vector<SourceRange> Places;
  for (const unsigned Each : Accesses)
    if (const SourceRange &At = Kernel.Accesses[Each].Where.Range; !std::ranges::count(Places, At))
      Places.push_back(At);
  return Places;
}

std::string Advisor::buffersOf(const std::vector<unsigned> &Accesses) const {
  std::vector<std::string> Names;
  for (const unsigned Each : Accesses)
    if (std::string Name = inQuotes(Kernel.bufferOf(Each).Name); !std::ranges::count(Names, Name))
      Names.push_back(std::move(Name));
  return listed(Names);
}

void advise(KernelSummary &Summary, const AnalysedKernel &Subject) {
  Advisor A(Subject);
  Summary.Steps.emplace();
  if (A.Kernel.SingleItem || A.Target.Kind == DeviceKind::Fpga)
    return;
  Summary.BestLocal = reshapeGroup(A);
  if (!Summary.nearRoofline())
    for (const auto Author :
         {holdSums, shareLoads, keepBinsLocal, shareRows, overlapLoads, useFewerRegisters})
      Author(A);
  for (NextStep &Each : A.Steps) {
    // A time that data decides has a roofline that data decides too.
    if (Summary.Roof && !Summary.LowerBound)
      Each.Gain = std::min(Each.Gain, Summary.Seconds / Summary.Roof->Seconds);
    if (Each.Gain >= WorthAStep)
      Summary.Steps->push_back(std::move(Each));
  }
}

void addCures(std::vector<NextStep> &Steps, std::span<const Finding> Findings) {
  // Two cures of one place that gain about as much are one cure.
  constexpr double Alike = 1.25;
  for (const Finding &Each : Findings) {
    const auto Covers = [&](const NextStep &Step) {
      return std::ranges::count(Step.Places, Each.Range) && Step.Gain * Alike >= *Each.Gain;
    };
    if (Each.Level == Severity::Note || !(Each.Gain >= WorthAStep) || Each.Help.empty() ||
        (Each.Plan.Is != FixPlan::Kind::SwapDimensions && std::ranges::any_of(Steps, Covers)))
      continue;
    Steps.push_back({.Id = Each.Rule,
                     .Title = Each.Help,
                     .Gain = *Each.Gain,
                     .Places = {Each.Range},
                     .Remedy = Each.Remedy});
  }
  std::ranges::stable_sort(Steps, std::greater(), &NextStep::Gain);
}

} // namespace kernlint
