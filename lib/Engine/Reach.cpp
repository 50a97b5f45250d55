// A cover of blocks, in terms of the source.
#include "Prepared.h"

#include "kernlint/Lanes/Cover.h"

namespace kernlint {
namespace {

/// Helpers that are inlined twice give one piece of source several sites.
struct Spot {
  SourceRange Range;
  bool IsAccess = true;
  llvm::SmallVector<unsigned, 1> Blocks;

  bool in(const llvm::BitVector &Set) const {
    return llvm::any_of(Blocks, [&](unsigned Block) { return Set[Block]; });
  }
};

std::vector<Spot> spotsOf(const Measurements &Facts) {
  std::map<std::pair<SourceRange, std::optional<AccessKind>>, Spot> ByPlace;
  const auto Add = [&](const SourceRange &Range, std::optional<AccessKind> Kind, unsigned Block) {
    ByPlace.try_emplace({Range, Kind}, Spot{Range, Kind.has_value()})
        .first->second.Blocks.push_back(Block);
  };
  for (const auto [Each, Work] : llvm::zip(Facts.Accesses, Facts.Work.Accesses))
    Add(Each.Where.Range, Work.Kind, Work.Block);
  for (const Barrier &Each : Facts.Barriers)
    Add(Each.Where.Range, std::nullopt, Each.Block);
  const auto All = llvm::make_second_range(ByPlace);
  return {All.begin(), All.end()};
}

} // namespace

Reach AnalysedKernel::reach() const {
  llvm::BitVector Known(Facts.Work.Blocks.size());
  for (const unsigned Block : Visited)
    Known.set(Block);
  const Cover Found =
      findCover(Stages->Model, Asked.Launch, Known, !Source->alternatives().empty());
  const std::vector<Spot> Spots = spotsOf(Facts);
  Reach Result;
  for (const Spot &Each : Spots) {
    const bool Ran = Each.in(Found.Reached);
    Result.Covered.Reached += Each.IsAccess && Ran ? 1 : 0;
    Result.Covered.Total += Each.IsAccess && Each.in(Found.Live) ? 1 : 0;
    if (!Ran && Each.in(Found.Open))
      Result.Unreached.push_back({Shortfall::Kind::Unreached, Each.Range});
  }
  const auto Count = [&](const llvm::BitVector &Blocks) {
    return llvm::count_if(Spots, [&](const Spot &Each) { return Each.in(Blocks); });
  };
  // An arm that is an alternative to another is no better a guess; nor is a tail.
  ptrdiff_t Most = 2 * Count(Known);
  for (const Cover::Step &Step : llvm::drop_begin(Found.Steps, Found.Steps.empty() ? 0 : 1)) {
    Reach::Step &Added = Result.Further.emplace_back(Reach::Step{Step.Proposed, {}, Step.Forced});
    for (const Spot &Each : Spots)
      if (Each.in(Step.Adds))
        Added.Adds.insert(Each.Range);
    if (Added.Adds.empty()) {
      Result.Further.pop_back();
    } else if (!Step.Forced && Count(Step.Runs) > Most &&
               llvm::all_of(Spots, [&](const Spot &Each) {
                 return !Each.in(Known) || Each.in(Step.Runs);
               })) {
      Most = Count(Step.Runs);
      Result.Better = Step.Proposed;
    }
  }
  return Result;
}

} // namespace kernlint
