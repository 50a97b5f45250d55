#include "kernlint/Model/Transactions.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr double LeastWays = 1.5;
constexpr int64_t MostPadding = 8;

/// The ways of an access's worst request, once `Padding` bytes follow every `Row` bytes.
double waysOf(const Check &C, unsigned Number, int64_t Row = 1, int64_t Padding = 0) {
  const Access &Subject = C.Kernel.Accesses[Number];
  const AccessKind Kind = C.Kernel.Work.Accesses[Number].Kind;
  std::vector<int64_t> Addresses = Subject.Worst.Addresses;
  for (int64_t &Address : Addresses)
    Address += Address / Row * Padding;
  return countTraffic({Addresses, Subject.Worst.ActiveLanes, Space::Local, Kind},
                      splitAccess(Subject.Shape, Kind, C.Target), C.Target)
      .waste();
}

std::string paddingFor(Finding &Found, const Check &C, unsigned Worst,
                       const std::vector<unsigned> &OnArray) {
  const Buffer &Array = C.Kernel.bufferOf(Worst);
  const int64_t Element = Array.ElementBytes;
  const int64_t Step = std::abs(C.Kernel.Accesses[Worst].Worst.usualStep());
  const int64_t AllBanks = std::max<int64_t>(int64_t{C.Target.Banks} * BankBytes / Element, 1);
  const bool HasRows = Array.Extents.size() > 1 || (Step >= 8 * Element && Step % Element == 0);
  const int64_t Row = Array.Extents.size() > 1 ? Array.Extents.back()
                      : HasRows                ? Step / Element
                                               : AllBanks;
  for (int64_t Padding = 1; Padding <= MostPadding && Row > 0; ++Padding) {
    const auto Ways = [&](unsigned Each) {
      return waysOf(C, Each, Row * Element, Padding * Element);
    };
    if (Ways(Worst) >= LeastWays ||
        std::ranges::any_of(OnArray, [&](unsigned Each) { return Ways(Each) > 2; }))
      continue;
    if (Array.Extents.size() > 1)
      Found.plans(FixPlan::Kind::PadRows, Padding, Array.Declaration);
    return HasRows ? fmt::format("pad the rows of '{}' from {} to {} elements", Array.Name, Row,
                                 Row + Padding)
                   : fmt::format("leave a gap after every {} elements of '{}': use index i + {}i / "
                                 "{}{} in place of i",
                                 Row, Array.Name, Padding > 1 ? fmt::format("{} * (", Padding) : "",
                                 Row, Padding > 1 ? ")" : "");
  }
  return fmt::format(
      "no padding clears it: index '{}' so that neighbouring work-items use neighbouring elements",
      Array.Name);
}

void judgeArray(Check &C, const std::vector<unsigned> &OnArray) {
  const auto &Accesses = C.Kernel.Accesses;
  std::vector<unsigned> Conflicts;
  for (const unsigned Each : OnArray)
    if (Accesses[Each].Whole.waste() >= LeastWays)
      Conflicts.push_back(Each);
  if (Conflicts.empty())
    return;
  const unsigned Worst = std::ranges::max(Conflicts, {}, [&](unsigned Each) {
    return Accesses[Each].Whole.Transactions - Accesses[Each].Whole.Ideal;
  });
  const Access &Subject = Accesses[Worst];
  const auto Summary = [&](unsigned Each) {
    return fmt::format("{} has a {}-way bank conflict", inQuotes(Accesses[Each].Where.Text),
                       amount(waysOf(C, Each)));
  };
  // Banks repeat so quickly that a guessed stride says nothing about the real one.
  Finding &Found = C.cost(Subject.Where, priceOf(C.gain(cure::clearConflicts(Conflicts)), Subject),
                          Summary(Worst));
  Found.note(fmt::format("neighbouring work-items are {} bytes apart: {} per {} through the {} "
                         "banks, where {} would do",
                         Subject.Worst.usualStep(),
                         counted(Subject.Whole.Transactions / Subject.Whole.Requests, "pass"),
                         C.Target.WarpName, C.Target.Banks,
                         amount(Subject.Whole.Ideal / Subject.Whole.Requests)));
  for (const unsigned Each : Conflicts)
    alsoAt(Found, Accesses[Each].Where, Summary(Each));
  Found.claims(Claim::Kind::Waste, Subject.Whole.waste());
  Found.help(paddingFor(Found, C, Worst, OnArray));
}

void judge(Check &C) {
  std::map<unsigned, std::vector<unsigned>> ByArray;
  for (unsigned I = 0; I < C.Kernel.Accesses.size() && C.Target.Banks; ++I) {
    const Access &Each = C.Kernel.Accesses[I];
    if (C.Kernel.Work.Accesses[I].Memory == Space::Local && !Each.Gather && Each.Worst.ActiveLanes)
      ByArray[C.Kernel.Work.Accesses[I].Buffer].push_back(I);
  }
  for (const auto &Entry : ByArray)
    judgeArray(C, Entry.second);
}

} // namespace

extern const RuleDefinition BankConflict{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                         judge};

} // namespace kernlint
