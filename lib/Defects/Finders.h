// Each finder runs the evaluator as it needs, and returns what it saw.
#pragma once

#include "SizeGuards.h"
#include "kernlint/Defects/Defects.h"
#include "kernlint/Lanes/Guess.h"

namespace kernlint {

/// All that a finder may ask.
struct Inquiry : Observed {
  const Measurements &Facts;
  const SizeGuards Guards;

  /// The same launch, with other stand-ins.
  Scenario with(StandIns Style) const { return chooseArguments(Model, Options, Facts.Run, Style); }
};

std::vector<Endlessness> findEndlessLoops(const Inquiry &In);

std::vector<Divergence> findDivergentBarriers(const Inquiry &In);

struct Meetings {
  std::vector<Hazard> Hazards;
  std::vector<Stray> LocalOverruns;
  /// The buffers in which no two work-items were seen, or could be suspected, to meet.
  llvm::BitVector NeverShared;
  std::vector<Shortfall> Unchecked;
};
Meetings findHazards(const Inquiry &In);

std::vector<BadCopy> findBadCopies(const Inquiry &In);

struct BadAddresses {
  std::vector<Misalignment> Misalignments;
  std::vector<Overflow> Overflows;
};
BadAddresses findBadAddresses(const Inquiry &In);

/// What has overflowed is out of bounds only for that reason, and is left out.
std::vector<Overrun> findOverruns(const Inquiry &In, llvm::ArrayRef<Overflow> Overflows);

struct LocalFlows {
  std::vector<Stray> UnsetReads;
  std::optional<LostPart> Lost;
};
LocalFlows findLocalFlows(const Inquiry &In);

std::vector<unsigned> findRedundantBarriers(const Inquiry &In, const llvm::BitVector &NeverShared);

} // namespace kernlint
