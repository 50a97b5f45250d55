#include "kernlint/Model/Patterns.h"
#include "kernlint/Model/Transactions.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <bit>
#include <set>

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

/// Whether each work-item takes all of its aligned `Bytes`: in a short loop, or in accesses beside
/// this one.
bool coversBlock(const KernelFacts &Kernel, unsigned Number, int64_t Bytes) {
  const Access &Subject = Kernel.Accesses[Number];
  const AccessWork &Work = Kernel.Work.Accesses[Number];
  const int64_t Parts = Bytes / Subject.Shape.bytes();
  const int Lane = std::countr_zero(Subject.Worst.ActiveLanes);
  const LoopFacts *Loop = loopAround(Kernel, Work.Block);
  if (Loop && walksAlong(Subject) && Loop->ConstantTrips && *Loop->ConstantTrips % Parts == 0)
    return Subject.Worst.Addresses[Lane] % Bytes == 0;
  std::set<int64_t> Taken;
  for (size_t I = 0; I < Kernel.Accesses.size(); ++I) {
    const AccessWork &Other = Kernel.Work.Accesses[I];
    const WarpSample &Warp = Kernel.Accesses[I].Worst;
    if (Other.Block == Work.Block && Other.Buffer == Work.Buffer && Other.Kind == Work.Kind &&
        Warp.ActiveLanes == Subject.Worst.ActiveLanes &&
        Warp.usualStep() == Subject.Worst.usualStep() &&
        Warp.Addresses[Lane] / Bytes == Subject.Worst.Addresses[Lane] / Bytes)
      Taken.insert(Warp.Addresses[Lane]);
  }
  return std::ssize(Taken) == Parts;
}

/// A compiler lays local arrays out itself, so it can join neighbouring words into one wide access.
bool clearOnceJoined(const Check &C, unsigned Number) {
  const Access &Subject = C.Kernel.Accesses[Number];
  const AccessKind Kind = C.Kernel.Work.Accesses[Number].Kind;
  for (unsigned Bytes = C.Target.RequestBytes; Bytes > Subject.Shape.bytes(); Bytes /= 2) {
    if (Kind == AccessKind::Atomic || Subject.AddressGuessed ||
        Subject.Worst.usualStep() % Bytes != 0 || !coversBlock(C.Kernel, Number, Bytes))
      continue;
    std::vector<int64_t> Starts = Subject.Worst.Addresses;
    for (int64_t &Each : Starts)
      Each -= Each % Bytes;
    const Piece Whole{0, Bytes};
    return countTraffic({Starts, Subject.Worst.ActiveLanes, Space::Local, Kind}, {&Whole, 1},
                        C.Target)
               .Transactions <= static_cast<double>(Bytes) / Subject.Shape.bytes();
  }
  return false;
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
    if (Accesses[Each].Whole.waste() >= LeastWays && !clearOnceJoined(C, Each))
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
  const bool Doubtful = Subject.RestsOn == Basis::DataDependent || Subject.AddressGuessed;
  Finding &Found =
      C.cost(Subject.Where,
             {C.gain(cure::clearConflicts(Conflicts)), Subject.RestsOn, Subject.Assumed, Doubtful},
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
