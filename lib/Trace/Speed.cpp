// Compares a trace's counts with a claim about speed.
#include "kernlint/Trace/Verdicts.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace kernlint {
namespace {

using Kind = Claim::Kind;

/// A count bears a claim out if it shows this much of it. Sample groups are not the whole launch.
constexpr double Tolerance = 0.7;
constexpr double LeastWaste = 1.25;
constexpr int64_t LongLoop = 32;

/// For each work-item in a warp's execution of a loop, its trips.
std::map<uint32_t, int64_t> tripsIn(Trace::Records Warp) {
  std::map<uint32_t, int64_t> Trips;
  for (const Record &Each : Warp)
    Trips[Each.Item] = std::max(Trips[Each.Item], LoopTest(Each).Trip);
  return Trips;
}

} // namespace

Confirmation judgeWaste(const Claim &Said, const Trace &Seen) {
  // A macro's accesses share one place, and the finding is about the worst.
  Traffic Worst;
  bool Local = false;
  for (const unsigned Number : Seen.probesAt(Said.At, Probe::Kind::Access)) {
    const Probe &Access = Seen.Code.Probes[Number];
    Traffic Counts = Seen.traffic(Number, Access.Does.front(), Said.Is == Kind::SplitWaste);
    Counts.Ideal = Seen.traffic(Number, Access.Does.front(), false).Ideal;
    if (Access.Memory != Space::Private && Counts.Requests > 0 && Counts.waste() >= Worst.waste()) {
      Worst = Counts;
      Local = Access.Memory == Space::Local;
    }
  }
  if (Worst.Requests <= 0)
    return notReached();
  return decide(Worst.waste() >= std::max(LeastWaste, Tolerance * Said.Predicted),
                fmt::format("{} per request measured: {} the ideal, where {} was predicted",
                            counted(Worst.Transactions / Worst.Requests,
                                    Local ? "pass" : Seen.Target.GranuleName),
                            times(Worst.waste()), times(Said.Predicted)));
}

Confirmation judgeSplits(const Claim &Said, const Trace &Seen) {
  double Share = -1;
  for (const unsigned Number : Seen.probesAt(Said.At, Probe::Kind::Branch))
    if (const BranchCounts Counts = countSplits(Seen, Number); Counts.Executions > 0)
      Share = std::max(Share, Counts.Splits / Counts.Executions);
  return Share < 0
             ? notReached()
             : decide(Share >= Tolerance * Said.Predicted,
                      fmt::format("{} of the {}s split, where {} was predicted", percent(Share),
                                  Seen.Target.WarpName, percent(Said.Predicted)));
}

Confirmation judgeUnevenTrips(const Claim &Said, const Trace &Seen) {
  double Needed = 0;
  double Taken = 0;
  for (const unsigned Number : Seen.probesAt(Said.At, Probe::Kind::Loop)) {
    for (const Trace::Records Warp : Seen.executions(Number)) {
      int64_t Slowest = 0;
      const auto Trips = tripsIn(Warp);
      for (const auto &Entry : Trips) {
        Needed += static_cast<double>(Entry.second);
        Slowest = std::max(Slowest, Entry.second);
      }
      Taken += static_cast<double>(Slowest * std::ssize(Trips));
    }
  }
  return Taken <= 0
             ? notReached()
             : decide(1 - Needed / Taken >= Tolerance * (1 - Said.Predicted),
                      fmt::format("lanes needed {} of their {}'s trips, where {} was predicted",
                                  percent(Needed / Taken), Seen.Target.WarpName,
                                  percent(Said.Predicted)));
}

Confirmation judgeFewPass(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> Tests = recordsAt(Seen, Said.At, Probe::Kind::Branch);
  if (Tests.empty())
    return notReached();
  const double Holds = static_cast<double>(std::ranges::count_if(Tests, &Record::Value)) /
                       static_cast<double>(Tests.size());
  const double Few = std::min(Holds, 1 - Holds);
  return decide(Few > 0 && 1 - Few >= Tolerance,
                fmt::format("{} of the work-items went the rarer way, where {} was predicted",
                            percent(Few), percent(Said.Predicted)));
}

Confirmation judgeOneItem(const Claim &Said, const Trace &Seen) {
  const auto Trips = tripsIn(recordsAt(Seen, Said.At, Probe::Kind::Loop));
  if (Trips.empty())
    return notReached();
  const int64_t First = Trips.begin()->second;
  return decide(Trips.size() == 1 && First >= LongLoop,
                fmt::format("{} ran the loop, for {}{}",
                            counted(static_cast<double>(Trips.size()), "work-item"),
                            First >= static_cast<int64_t>(Seen.Plan.Fuel) ? "more than " : "",
                            counted(static_cast<double>(First), "trip")));
}

Confirmation judgePartialWarps(const Claim &Said, const Trace &Seen) {
  double Lanes = 0;
  double Warps = 0;
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number) {
    if (!Seen.Code.Probes[Number].Does.empty()) {
      Lanes += static_cast<double>(Seen.of(Number).size());
      Warps += static_cast<double>(Seen.executions(Number).size());
    }
  }
  return Warps <= 0
             ? notReached()
             : decide(1 - Lanes / Warps / Seen.Target.Lanes >= Tolerance * (1 - Said.Predicted),
                      fmt::format("its accesses had {} of {} lanes on", amount(Lanes / Warps),
                                  Seen.Target.Lanes));
}

Confirmation judgeContention(const Claim &Said, const Trace &Seen) {
  constexpr int Crowd = 3;
  std::map<std::tuple<int64_t, unsigned, int64_t>, int> Queues;
  int Longest = 0;
  for (const Record &Each : recordsAt(Seen, Said.At, Probe::Kind::Access))
    Longest = std::max(Longest, ++Queues[{Seen.groupOf(Each), Each.Object, Each.Value}]);
  return Longest == 0 ? notReached()
                      : decide(Longest >= Crowd, fmt::format("{} of one group had the same address",
                                                             counted(Longest, "atomic")));
}

Confirmation judgeDynamicIndex(const Claim &Said, const Trace &Seen) {
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number) {
    const Probe &Access = Seen.Code.Probes[Number];
    if (Access.Does.empty() || Access.Memory != Space::Private)
      continue;
    // Work-items that came by the same path would have the same index, if a compiler could know it.
    const Trace::Records All = Seen.of(Number);
    const auto Differs = std::ranges::adjacent_find(All, [&](const Record &A, const Record &B) {
      return A.Context == B.Context && A.Object == B.Object && A.Value != B.Value &&
             Seen.Code.Objects.at(A.Object).Declaration == Said.At;
    });
    if (Differs != All.end())
      return decide(true, fmt::format("on the same trip through line {}, {} used {} and {} byte {}",
                                      Access.Range.Line, Seen.nameItem(Differs[0]),
                                      Seen.namePlace(Differs[0]), Seen.nameItem(Differs[1]),
                                      Differs[1].Value));
  }
  return {Verdict::Inconclusive, "all work-items used the same indices, and a run cannot show "
                                 "whether a compiler would know them"};
}

Confirmation judgeDoubleConstant(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> Uses = recordsAt(Seen, Said.At, Probe::Kind::Constant);
  return Uses.empty()
             ? notReached()
             : decide(
                   Uses.front().Value == sizeof(double),
                   fmt::format(
                       "the device's compiler gave it {} bytes, and the traced groups used it {}",
                       Uses.front().Value, counted(static_cast<double>(Uses.size()), "time")));
}

Confirmation judgeLittleWork(const Trace &Seen) {
  std::set<std::tuple<int64_t, unsigned, bool, int64_t>> Granules;
  const Profile &Target = Seen.Target;
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number)
    if (const Probe &Access = Seen.Code.Probes[Number]; Access.Memory == Space::Global)
      for (const AccessKind Does : Access.Does)
        for (const Record &Each : Seen.of(Number))
          for (int64_t Part = 0; Part < Access.Shape.bytes(); Part += Target.GranuleBytes)
            Granules.emplace(Seen.groupOf(Each), Each.Object, Does == AccessKind::Load,
                             (Seen.offsetOf(Each) + Part) / Target.GranuleBytes);
  const double Bytes = static_cast<double>(Granules.size() * Target.GranuleBytes) /
                       static_cast<double>(Seen.Plan.Groups.size());
  const double Warps = std::ceil(static_cast<double>(Seen.groupSize()) / Target.Lanes);
  const double Worth = Target.dispatchNs(Warps) * Target.BandwidthGbS;
  return decide(Bytes < Worth,
                fmt::format("judged by traced work, not by time: a group moved {} ({} per "
                            "work-item), and {} needs {} to pay for starting it",
                            byteSize(Bytes),
                            byteSize(Bytes / static_cast<double>(Seen.groupSize())), Target.Name,
                            byteSize(Worth)));
}

Confirmation judgeFewGroups(const Claim &Said, const Trace &Seen) {
  double Parts = 1;
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number) {
    const Probe &Source = Seen.Code.Probes[Number];
    for (const Record &Each : Seen.of(Number))
      Parts =
          std::max(Parts, Source.Is == Probe::Kind::Loop ? static_cast<double>(LoopTest(Each).Trip)
                                                         : Source.Shape.Components / 4.0);
    Parts =
        std::max(Parts, static_cast<double>(Seen.of(Number).size()) /
                            static_cast<double>(Seen.groupSize() * std::ssize(Seen.Plan.Groups)));
  }
  return decide(Parts >= Tolerance * std::min(Said.Predicted, static_cast<double>(Seen.Plan.Quota)),
                fmt::format("judged by traced work, not by time: a work-item did at least {} that "
                            "more work-items could share",
                            counted(Parts, "piece")));
}

} // namespace kernlint
