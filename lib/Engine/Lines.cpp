// An estimate, in terms of the source.
#include "Prepared.h"

#include "kernlint/Frontend/SourceMap.h"

namespace kernlint {

std::vector<LineCost> AnalysedKernel::lines() const {
  std::map<std::pair<std::string, unsigned>, LineCost> ByLine;
  const auto Add = [&](const SourceRange &At, double Seconds) {
    ByLine.try_emplace({At.File, At.Line}, LineCost{At}).first->second.Seconds += Seconds;
  };
  for (const auto [Each, Seconds] : llvm::zip(Facts.Accesses, Time.Shares.Accesses))
    Add(Each.Where.Range, Seconds);
  for (const SpilledArray &Array : Facts.Spills)
    for (const unsigned Each : Array.Accesses)
      Add(Array.Declaration, Time.Shares.Accesses[Each]);
  for (const Barrier &Each : Facts.Barriers)
    if (Each.Joins >= Scope::Group)
      Add(Each.Where.Range,
          Time.Shares.Barriers[Each.Block] / Facts.Work.Blocks[Each.Block].Barriers);
  // A loop's own overhead is on no line, and goes with the rest of its block.
  std::vector<double> Slots(Facts.Work.Blocks.size());
  for (const StaticCosts::Line &Each : Costs->Lines)
    Slots[Each.Block] += issueSlots(Each.Cost, target());
  for (const StaticCosts::Line &Each : Costs->Lines)
    if (Slots[Each.Block] > 0)
      Add(Source->sources().find(Each.At, SourceMap::Role::Call).Where.Range,
          Time.Shares.Arithmetic[Each.Block] * issueSlots(Each.Cost, target()) / Slots[Each.Block]);
  std::vector<LineCost> Lines;
  Lines.reserve(ByLine.size());
  for (const LineCost &Each : llvm::make_second_range(ByLine))
    Lines.push_back({Each.Range, Each.Seconds, Source->lineAt(Each.Range)});
  return Lines;
}

} // namespace kernlint
