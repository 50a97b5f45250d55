// With no sizes given, a kernel's own guards say where its author means the data to end.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Measure/Census.h"

namespace kernlint {

/// A test of `Index < Size`, where the size is an argument, that no work-item would fail in a
/// launch that fits. A test that only spares the edge, such as `i < n - 1`, is none.
struct SizeGuard {
  unsigned Block = 0;
  unsigned Input = 0;
  Polynomial Index;
  /// The dimension along which the index grows, and by how much.
  unsigned Dimension = 0;
  int64_t Step = 1;
};

class SizeGuards {
public:
  SizeGuards(const KernelModel &Model, const Census &Counted);

  const SizeGuard *at(unsigned Block) const;
  /// The group in which the last work-item that passes them all lies.
  Index edgeGroup(const Scenario &Setting) const;
  /// Whether only ids, given values and these guards decide if the block runs. With
  /// `WhateverTheCounts`, so may a loop's bound.
  bool aloneDecide(unsigned Block, bool WhateverTheCounts = false) const;

  std::vector<SizeGuard> All;

private:
  const KernelModel &Model;
  const Census &Counted;
};

/// One work-item, with the guesses behind these marks.
Witness witnessOf(const Scenario &Setting, const Index &Group, unsigned Item, Taint Marks);

} // namespace kernlint
