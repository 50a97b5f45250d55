// Shapes of code that rules and next steps both look for, each with its cure.
#pragma once

#include "kernlint/Model/Cures.h"

namespace kernlint {

/// The innermost loop around a block; null if there is none.
const LoopFacts *loopAround(const Measurements &Kernel, unsigned Block);
/// For each work-item that enters it.
double tripsOf(const Measurements &Kernel, const LoopFacts &Loop);
bool hasBarrier(const Measurements &Kernel, const LoopFacts &Loop);
/// It holds no other loop, and its trips could run in any order but for the rounding of a sum.
bool hasIndependentTrips(const Measurements &Kernel, const LoopFacts &Loop);

/// Whether the access moves on by one element with each trip of its loop.
bool walksAlong(const Access &Subject);

/// The groups in which a tile is shared: the launch's own, unless the kernel lets them be square.
Extent tileShape(const Measurements &Kernel, const Profile &Target);
Cure tiled(const Measurements &Kernel, const cure::Factors &Sharers);

/// Atomic operations that data spreads over so few counters that a group could have its own.
struct Bins {
  unsigned Access = 0;
  double Count = 0;
  /// How many times the elements a work-item needs, to pay for adding its group's counters.
  double Coarsening = 1;
  Cure InLocalMemory;
};
std::vector<Bins> findBins(const Measurements &Kernel, const Profile &Target);

/// Each work-item walks along rows of its own, in loops whose trips others could take over.
struct Rows {
  /// The loads and stores whose lanes are a row apart.
  std::vector<unsigned> Apart;
  /// Where data decides their length and no buffer's size tells it: the one that is supposed.
  std::optional<double> Supposed;
  /// The launch, with rows of that length.
  Workload Before;
  /// The best number of work-items for a row, and the launch then.
  double Ways = 1;
  Workload After;
};
std::optional<Rows> findRows(const Measurements &Kernel, const Profile &Target);

} // namespace kernlint
