#include "Advisor.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// A time that data decides has a roofline that data decides too.
double underRoof(double Gain, const KernelSummary &Kernel) {
  return Kernel.Roof && !Kernel.LowerBound ? std::min(Gain, Kernel.Seconds / Kernel.Roof->Seconds)
                                           : Gain;
}

} // namespace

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
    Each.Gain = underRoof(Each.Gain, Summary);
    if (Each.Gain >= WorthAStep)
      Summary.Steps->push_back(std::move(Each));
  }
}

void addCures(KernelSummary &Summary, std::span<const Finding> Findings) {
  // Two cures of one place that gain about as much are one cure.
  constexpr double Alike = 1.25;
  std::vector<NextStep> &Steps = *Summary.Steps;
  for (const Finding &Each : Findings) {
    // These cures leave less to do, which lowers the roofline as well.
    const bool SavesWork = Each.Rule == "implicit-double" || Each.Rule == "slow-arithmetic";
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
