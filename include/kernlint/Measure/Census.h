// Counts for a whole launch, from a sample of its groups.
//
// Edges behave unlike interiors, so each dimension is cut into first, interior and last, and each
// of the resulting strata is sampled and weighed by itself. Sampling stops when the groups agree,
// or when a budget that does not depend on the launch is spent.
#pragma once

#include "kernlint/Measure/Counter.h"

namespace kernlint {

struct Census {
  enum class Depth : uint8_t {
    Quick, ///< Three groups and a few trips of each loop, which is all that a guess deserves.
    Brief, ///< As `Thorough`, on a small part of its budget.
    Thorough,
  };

  Census(const KernelModel &Model, const Scenario &Setting, Depth Wanted);

  /// Looks at the accesses that the scenario did not reach, by forcing the paths to them.
  void explore(const KernelModel &Model, const Scenario &Setting);

  Counter Seen;
  Tally Totals;
  bool EveryGroup = false;
};

/// The blocks that have unvisited accesses or barriers at or below them.
llvm::BitVector leadToUnvisited(const KernelModel &Model, const llvm::BitVector &Visited);

} // namespace kernlint
