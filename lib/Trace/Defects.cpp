// Looks in a trace for the witness of a defect.
#include "kernlint/Trace/Verdicts.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <numeric>

namespace kernlint {
namespace {

using Pair = std::optional<std::pair<Record, Record>>;

bool writes(const Trace &Seen, const Record &Each) {
  return Seen.Code.Probes[Each.Probe].Does.back() != AccessKind::Load;
}
bool isAtomic(const Trace &Seen, const Record &Each) { return Seen.Code.Probes[Each.Probe].Atomic; }
bool isLocal(const Trace &Seen, const Record &Each) {
  return Seen.Code.Probes[Each.Probe].Memory == Space::Local;
}

int64_t fencesBefore(const Trace &Seen, const Record &Each) {
  return isLocal(Seen, Each) ? Each.LocalFences : Each.GlobalFences;
}

/// Two work-items that touch one byte in the same `PhaseOf`, one of them writing, and for which
/// `Counts` holds.
template <typename Phase, typename Test>
Pair findPair(const Trace &Seen, const std::vector<Record> &First,
              const std::vector<Record> &Second, Phase PhaseOf, Test Counts) {
  // A few of each cell's visitors are enough, and keep this linear.
  constexpr size_t MostVisitors = 8;
  int64_t Unit = 0;
  for (const auto *Side : {&First, &Second})
    for (const Record &Each : *Side)
      Unit = std::gcd(
          Unit, std::gcd<int64_t>(Seen.offsetOf(Each), Seen.Code.Probes[Each.Probe].Shape.bytes()));
  llvm::DenseMap<std::tuple<int64_t, unsigned, int64_t>, llvm::SmallVector<const Record *, 2>>
      Visitors;
  const auto ForEachCell = [&](const Record &Each, bool IsFirst, auto Visit) {
    for (int64_t Part = 0; Part < Seen.Code.Probes[Each.Probe].Shape.bytes(); Part += Unit)
      Visit(Visitors[{PhaseOf(Each, IsFirst), Each.Object, Seen.offsetOf(Each) + Part}]);
  };
  for (const Record &Each : First)
    ForEachCell(Each, true, [&](auto &Cell) {
      const auto Alike = llvm::count_if(Cell, [&](const Record *Known) {
        return Known->Probe == Each.Probe && Known->Barriers == Each.Barriers &&
               Seen.groupOf(*Known) == Seen.groupOf(Each) &&
               (Each.Meetings == 0 || Seen.subGroupOf(*Known) == Seen.subGroupOf(Each));
      });
      if (Alike < 2 && Cell.size() < MostVisitors)
        Cell.push_back(&Each);
    });
  Pair Found;
  for (const Record &Each : Second)
    ForEachCell(Each, false, [&](const auto &Cell) {
      for (const Record *Known : Cell)
        if (!Found && Known->Item != Each.Item && (writes(Seen, *Known) || writes(Seen, Each)) &&
            !(isAtomic(Seen, *Known) && isAtomic(Seen, Each)) && Counts(*Known, Each))
          Found = {*Known, Each};
    });
  return Found;
}

int64_t within(const Trace &Seen, const Record &Each, int64_t Interval) {
  return Seen.groupOf(Each) << 20 | Interval;
}

std::string describe(const Trace &Seen, const std::pair<Record, Record> &Met, const char *Verb) {
  return fmt::format("{} and {} both {} {}", Seen.nameItem(Met.first), Seen.nameItem(Met.second),
                     Verb, Seen.namePlace(Met.second));
}

} // namespace

Confirmation judgePartOfGroup(const Claim &Said, const Trace &Seen) {
  size_t Meetings = 0;
  for (const unsigned Number : Seen.probesAt(Said.At, Probe::Kind::Barrier)) {
    const Scope Joins = Seen.Code.Probes[Number].Joins;
    for (const Trace::Records Arrived : Seen.executions(Number, Joins)) {
      const int64_t Width = Joins == Scope::Warp ? Seen.Staged.Run.SubGroup : Seen.groupSize();
      const int64_t Due = std::min(Width, Seen.groupSize() - Arrived.front().Item %
                                                                 Seen.groupSize() / Width * Width);
      // Near its quota, a work-item that came may have left no record.
      if (std::ssize(Arrived) < Due &&
          Seen.of(Number).size() < Seen.Plan.Quota * Seen.groupSize() * Seen.Plan.Groups.size())
        return decide(true, fmt::format("only {} of {} work-items arrived with {}", Arrived.size(),
                                        Due, Seen.nameItem(Arrived.front())));
      ++Meetings;
    }
  }
  return Meetings ? decide(false, fmt::format("every work-item arrived, each of {}",
                                              counted(static_cast<double>(Meetings), "time")))
                  : notReached();
}

Confirmation judgeMeeting(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> First = recordsAt(Seen, Said.Other, Probe::Kind::Access);
  const std::vector<Record> Second = recordsAt(Seen, Said.At, Probe::Kind::Access);
  if (First.empty() || Second.empty())
    return notReached();
  const bool ByFence = Said.Is == Claim::Kind::Unfenced;
  const Pair Met = findPair(
      Seen, First, Second,
      [&](const Record &Each, bool) {
        return within(Seen, Each, ByFence ? fencesBefore(Seen, Each) : Each.Barriers);
      },
      [&](const Record &A, const Record &B) {
        return ByFence ? A.Barriers != B.Barriers
                       : A.Meetings == B.Meetings || Seen.subGroupOf(A) != Seen.subGroupOf(B);
      });
  const char *Between = ByFence ? "with no fence for it between" : "with no barrier between";
  return decide(Met.has_value(),
                Met ? fmt::format("{} {}", describe(Seen, *Met, "used"), Between)
                    : fmt::format("no two work-items used one address {}", Between));
}

Confirmation judgeCollision(const Claim &Said, const Trace &Seen) {
  const auto StoresAt = [&](const SourceRange &Range) {
    std::vector<Record> Stores = recordsAt(Seen, Range, Probe::Kind::Access);
    std::erase_if(Stores, [&](const Record &Each) { return !writes(Seen, Each); });
    return Stores;
  };
  const std::vector<Record> First = StoresAt(Said.Other);
  const std::vector<Record> Second = StoresAt(Said.At);
  if (First.empty() || Second.empty())
    return notReached();
  llvm::DenseMap<std::tuple<unsigned, uint32_t, uint64_t>, int64_t> Stored;
  for (unsigned Number = 0; Number < Seen.Code.Probes.size(); ++Number)
    if (const Probe &Source = Seen.Code.Probes[Number]; Source.Is == Probe::Kind::Value)
      for (const Record &Each : Seen.of(Number))
        Stored[{Source.Store, Each.Item, Each.Context}] = Each.Value;
  bool Unseen = false;
  const auto Harms = [&](const Record &A, const Record &B) {
    const auto Left = Stored.find({A.Probe, A.Item, A.Context});
    const auto Right = Stored.find({B.Probe, B.Item, B.Context});
    Unseen |= Left == Stored.end() || Right == Stored.end();
    return Said.Is == Claim::Kind::LostUpdate ||
           (Left != Stored.end() && Right != Stored.end() && Left->second != Right->second);
  };
  Pair Met = findPair(
      Seen, First, Second,
      [&](const Record &Each, bool) { return within(Seen, Each, fencesBefore(Seen, Each)); },
      Harms);
  // Nothing orders one group against another.
  if (!Met)
    Met = findPair(
        Seen, First, Second, [](const Record &, bool) { return int64_t{0}; },
        [&](const Record &A, const Record &B) {
          return !isLocal(Seen, A) && Seen.groupOf(A) != Seen.groupOf(B) && Harms(A, B);
        });
  if (Met)
    return decide(
        true,
        describe(Seen, *Met,
                 Said.Is == Claim::Kind::LostUpdate ? "updated" : "stored different values to"));
  return Unseen ? Confirmation{Verdict::Inconclusive, "work-items stored to one address, but only "
                                                      "integers and floats are compared"}
                : decide(false, "no two work-items stored different values to one address");
}

Confirmation judgeAcrossGroups(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> Stores = recordsAt(Seen, Said.Other, Probe::Kind::Access);
  const std::vector<Record> Loads = recordsAt(Seen, Said.At, Probe::Kind::Access);
  if (Stores.empty() || Loads.empty())
    return notReached();
  const Pair Met = findPair(
      Seen, Stores, Loads, [](const Record &, bool) { return int64_t{0}; },
      [&](const Record &A, const Record &B) { return Seen.groupOf(A) != Seen.groupOf(B); });
  return decide(Met.has_value(),
                Met ? describe(Seen, *Met, "used") : "no traced group read what another wrote");
}

Confirmation judgeNeedlessBarrier(const Claim &Said, const Trace &Seen) {
  llvm::DenseSet<int64_t> Closes;
  for (const Record &Each : recordsAt(Seen, Said.At, Probe::Kind::Barrier))
    Closes.insert(within(Seen, Each, Each.Barriers));
  if (Closes.empty())
    return notReached();
  std::vector<Record> Before;
  std::vector<Record> After;
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number) {
    if (const Probe &Source = Seen.Code.Probes[Number];
        Source.Does.empty() || Source.Memory == Space::Private)
      continue;
    for (const Record &Each : Seen.of(Number)) {
      if (Closes.contains(within(Seen, Each, Each.Barriers)))
        Before.push_back(Each);
      if (Each.Barriers > 0 && Closes.contains(within(Seen, Each, Each.Barriers - 1)))
        After.push_back(Each);
    }
  }
  const Pair Met = findPair(
      Seen, Before, After,
      [&](const Record &Each, bool IsFirst) {
        return within(Seen, Each, Each.Barriers + (IsFirst ? 1 : 0));
      },
      [](const Record &, const Record &) { return true; });
  return decide(!Met, Met ? describe(Seen, *Met, "used") + ", with only this barrier between"
                          : "no two work-items used one address with only this barrier between");
}

Confirmation judgeEndless(const Claim &Said, const Trace &Seen) {
  int64_t Longest = -1;
  for (const Record &Each : recordsAt(Seen, Said.At, Probe::Kind::Loop)) {
    const LoopTest Test(Each);
    if (Test.OutOfFuel && Test.Trip >= static_cast<int64_t>(Seen.Plan.Fuel / 2))
      return decide(true, fmt::format("{} was still going round after {} trips",
                                      Seen.nameItem(Each), Test.Trip));
    Longest = std::max(Longest, Test.Trip);
  }
  return Longest < 0 ? notReached()
                     : decide(false, fmt::format("it ended after at most {}",
                                                 counted(static_cast<double>(Longest), "trip")));
}

} // namespace kernlint
