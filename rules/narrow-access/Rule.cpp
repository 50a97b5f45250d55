#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <bit>
#include <set>

namespace kernlint {
namespace {

constexpr int64_t WidestVector = 16;
constexpr int64_t WordBytes = 4;

/// Scalar accesses that one vector access could replace.
struct Bundle {
  std::vector<unsigned> Members;
  /// How many of today's requests would become one.
  int64_t Merged = 1;
};

std::vector<Bundle> findBundles(const KernelFacts &Kernel) {
  // By block, array, kind, step between work-items, and the element that the first lane is in.
  std::map<std::tuple<unsigned, unsigned, AccessKind, int64_t, int64_t>, std::vector<unsigned>>
      Neighbours;
  const auto FirstAddress = [&](unsigned Each) {
    const WarpSample &Warp = Kernel.Accesses[Each].Worst;
    return Warp.Addresses[std::countr_zero(Warp.ActiveLanes)];
  };
  for (unsigned I = 0; I < Kernel.Accesses.size(); ++I) {
    const Access &Each = Kernel.Accesses[I];
    const AccessWork &Work = Kernel.Work.Accesses[I];
    const int64_t Step = Each.Worst.usualStep();
    if (Work.Memory == Space::Global && !Each.Atomic && !Each.Gather && Each.Field.empty() &&
        Each.Shape.Components == 1 && Work.made().Requests > 0 && Work.Merged == 1 && Step > 0 &&
        Step <= WidestVector)
      Neighbours[{Work.Block, Work.Buffer, Work.Kind, Step, FirstAddress(I) / Step}].push_back(I);
  }
  std::vector<Bundle> Bundles;
  for (const auto &[Key, Members] : Neighbours) {
    const int64_t Step = std::get<3>(Key);
    const int64_t Bytes = Kernel.Accesses[Members.front()].Shape.bytes();
    std::set<int64_t> Starts;
    for (const unsigned Member : Members)
      Starts.insert(FirstAddress(Member));
    if (Starts.size() > 1 && std::ssize(Starts) * Bytes == Step &&
        std::has_single_bit(Starts.size()))
      Bundles.push_back({Members, std::ssize(Starts)});
    else if (Step == Bytes && Bytes < WordBytes)
      Bundles.push_back({Members, WordBytes / Bytes});
  }
  return Bundles;
}

void judge(Check &C) {
  const std::vector<Bundle> Bundles = findBundles(C.Kernel);
  if (Bundles.empty())
    return;
  cure::Factors Merged;
  for (const Bundle &Each : Bundles)
    for (const unsigned Member : Each.Members)
      Merged[Member] = static_cast<double>(Each.Merged);
  const Bundle &Busiest = *std::ranges::max_element(Bundles, {}, [&](const Bundle &Each) {
    return C.Kernel.Accesses[Each.Members.front()].Whole.Requests;
  });
  const Access &First = C.Kernel.Accesses[Busiest.Members.front()];
  const auto Summary = [](const Access &Each) {
    return fmt::format("{} moves only {} per work-item", inQuotes(Each.Where.Text),
                       byteSize(Each.Shape.bytes()));
  };
  Finding &Found = C.cost(First.Where,
                          {C.gain(cure::widen(Merged)), First.RestsOn, First.Assumed,
                           First.RestsOn == Basis::DataDependent},
                          Summary(First));
  for (const Bundle &Each : Bundles)
    for (const unsigned Member : Each.Members)
      alsoAt(Found, C.Kernel.Accesses[Member].Where, Summary(C.Kernel.Accesses[Member]));
  const bool HasNeighbours = First.Worst.usualStep() > First.Shape.bytes();
  if (HasNeighbours)
    Found.plans(FixPlan::Kind::WidenAccesses);
  Found.help(
      HasNeighbours
          ? fmt::format(
                "move the {0} neighbouring elements at once, through a pointer to a vector of {0}",
                Busiest.Merged)
          : fmt::format("give each work-item {} or more elements, through a pointer to a vector",
                        Busiest.Merged));
}

} // namespace

extern const RuleDefinition NarrowAccess{
    RuleGroup::Performance, RuleDefinition::Runs::Always, judge,
    "no run can add to it, since the width of an access is written in the source"};

} // namespace kernlint
