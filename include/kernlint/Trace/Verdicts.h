// Each of these looks for one kind of claim in a trace.
#pragma once

#include "kernlint/Trace/Trace.h"

#include "kernlint/Core/Words.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {

Confirmation judgeByTrace(const Claim &Said, const Trace &Seen);

// In Defects.cpp.
Confirmation judgePartOfGroup(const Claim &Said, const Trace &Seen);
Confirmation judgeMeeting(const Claim &Said, const Trace &Seen);
Confirmation judgeCollision(const Claim &Said, const Trace &Seen);
Confirmation judgeAcrossGroups(const Claim &Said, const Trace &Seen);
Confirmation judgeNeedlessBarrier(const Claim &Said, const Trace &Seen);
Confirmation judgeEndless(const Claim &Said, const Trace &Seen);

// In Strays.cpp.
Confirmation judgeOverrun(const Claim &Said, const Trace &Seen);
Confirmation judgeBeyond(const Claim &Said, const Trace &Seen);
Confirmation judgeMisaligned(const Claim &Said, const Trace &Seen);
Confirmation judgeUnset(const Claim &Said, const Trace &Seen);
Confirmation judgeUnread(const Claim &Said, const Trace &Seen);
Confirmation judgeNegative(const Claim &Said, const Trace &Seen);
Confirmation judgeRepeats(const Claim &Said, const Trace &Seen);

// In Speed.cpp.
Confirmation judgeWaste(const Claim &Said, const Trace &Seen);
Confirmation judgeSplits(const Claim &Said, const Trace &Seen);
Confirmation judgeUnevenTrips(const Claim &Said, const Trace &Seen);
Confirmation judgeFewPass(const Claim &Said, const Trace &Seen);
Confirmation judgeOneItem(const Claim &Said, const Trace &Seen);
Confirmation judgePartialWarps(const Claim &Said, const Trace &Seen);
Confirmation judgeContention(const Claim &Said, const Trace &Seen);
Confirmation judgeDynamicIndex(const Claim &Said, const Trace &Seen);
Confirmation judgeDoubleConstant(const Claim &Said, const Trace &Seen);
Confirmation judgeLittleWork(const Trace &Seen);
Confirmation judgeFewGroups(const Claim &Said, const Trace &Seen);

inline Confirmation decide(bool Shown, std::string Evidence) {
  return {Shown ? Verdict::Confirmed : Verdict::Refuted, std::move(Evidence)};
}

/// All the records of the probes at a place: those of private memory, or the others.
std::vector<Record> recordsAt(const Trace &Seen, const SourceRange &Range, Probe::Kind Is,
                              bool Private = false);

Confirmation notReached();

} // namespace kernlint
