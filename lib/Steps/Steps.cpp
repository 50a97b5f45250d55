#include "Advisor.h"

#include "kernlint/Core/Lists.h"

#include <algorithm>
#include <cmath>

namespace kernlint {

std::vector<SourceRange> Advisor::placesOf(const std::vector<unsigned> &Accesses) const {
  std::vector<SourceRange> Places;
  for (const unsigned Each : Accesses)
    addOnce(Places, Kernel.Accesses[Each].Where.Range);
  return Places;
}

std::string Advisor::buffersOf(const std::vector<unsigned> &Accesses) const {
  std::vector<std::string> Names;
  for (const unsigned Each : Accesses)
    addOnce(Names, inQuotes(Kernel.bufferOf(Each).Name));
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

double underRoof(double Gain, const KernelSummary &Kernel) {
  return Kernel.Roof && !Kernel.LowerBound ? std::min(Gain, Kernel.Seconds / Kernel.Roof->Seconds)
                                           : Gain;
}

} // namespace kernlint
