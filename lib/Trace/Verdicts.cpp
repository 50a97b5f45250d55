// Which judge takes which claim, and what a trace is too thin to decide.
#include "kernlint/Trace/Verdicts.h"

#include <algorithm>

namespace kernlint {
namespace {

using Kind = Claim::Kind;

Confirmation judge(const Claim &Said, const Trace &Seen) {
  switch (Said.Is) {
  case Kind::Waste:
  case Kind::SplitWaste:
    return judgeWaste(Said, Seen);
  case Kind::PartOfGroup:
    return judgePartOfGroup(Said, Seen);
  case Kind::Unordered:
  case Kind::Unfenced:
    return judgeMeeting(Said, Seen);
  case Kind::DifferentValues:
  case Kind::LostUpdate:
    return judgeCollision(Said, Seen);
  case Kind::AcrossGroups:
    return judgeAcrossGroups(Said, Seen);
  case Kind::Negative:
    return judgeNegative(Said, Seen);
  case Kind::Overrun:
  case Kind::PrivateOverrun:
    return judgeOverrun(Said, Seen);
  case Kind::Beyond:
    return judgeBeyond(Said, Seen);
  case Kind::Misaligned:
    return judgeMisaligned(Said, Seen);
  case Kind::Unset:
    return judgeUnset(Said, Seen);
  case Kind::Unread:
    return judgeUnread(Said, Seen);
  case Kind::Repeats:
    return judgeRepeats(Said, Seen);
  case Kind::Endless:
    return judgeEndless(Said, Seen);
  case Kind::Splits:
    return judgeSplits(Said, Seen);
  case Kind::UnevenTrips:
    return judgeUnevenTrips(Said, Seen);
  case Kind::FewPass:
    return judgeFewPass(Said, Seen);
  case Kind::OneItem:
    return judgeOneItem(Said, Seen);
  case Kind::PartialWarps:
    return judgePartialWarps(Said, Seen);
  case Kind::Contention:
    return judgeContention(Said, Seen);
  case Kind::DynamicIndex:
    return judgeDynamicIndex(Said, Seen);
  case Kind::NeedlessBarrier:
    return judgeNeedlessBarrier(Said, Seen);
  case Kind::DoubleConstant:
    return judgeDoubleConstant(Said, Seen);
  case Kind::LittleWork:
    return judgeLittleWork(Seen);
  case Kind::FewGroups:
    return judgeFewGroups(Said, Seen);
  case Kind::None:
    break;
  }
  return {};
}

} // namespace

std::vector<Record> recordsAt(const Trace &Seen, const SourceRange &Range, Probe::Kind Is,
                              bool Private) {
  std::vector<Record> All;
  for (const unsigned Number : Seen.probesAt(Range, Is))
    if ((Seen.Code.Probes[Number].Memory == Space::Private) == Private)
      All.insert(All.end(), Seen.of(Number).begin(), Seen.of(Number).end());
  return All;
}

Confirmation notReached() {
  return {Verdict::Inconclusive, "no traced work-item got there with this launch and data"};
}

Confirmation judgeByTrace(const Claim &Said, const Trace &Seen) {
  Confirmation Result = judge(Said, Seen);
  // A first time can show a defect, but neither its absence nor how much work there is.
  if (Seen.Plan.Quota == 1 && (Result.Is == Verdict::Refuted || Said.Is == Kind::FewGroups))
    return {Verdict::Inconclusive, "the trace had room for each access only once"};
  const bool RealData = std::ranges::any_of(
      Seen.Staged.Memory, [](const MemorySpec &Each) { return !Each.Contents.empty(); });
  if (Result.Is == Verdict::Refuted && Said.NeedsData && !RealData)
    Result = {Verdict::Inconclusive,
              Result.Evidence +
                  ", but that was with seeded data; --buffer NAME=@FILE loads the real data"};
  return Result;
}

} // namespace kernlint
