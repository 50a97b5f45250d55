// With no sizes given, a kernel's own guards say where its author means the data to end.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Measure/Census.h"

namespace kernlint {

/// A test of `Index < Size`, where the size is an argument, that no work-item would fail in a
/// launch that fits. A test that spares the edge, such as `i < n - 1`, has a margin.
struct SizeGuard {
  unsigned Block = 0;
  unsigned Input = 0;
  Polynomial Index;
  /// The dimension along which the index grows, and by how much.
  unsigned Dimension = 0;
  int64_t Step = 1;
  /// Where the work-items that pass it go.
  const llvm::BasicBlock *Inside = nullptr;
  int64_t Margin = 0;

  /// Whether the work-item is within the size, the margin aside.
  bool covers(const Scenario &Setting, const kernlint::Index &Group, unsigned Item) const {
    return Setting.globalId(Group, Item, Dimension) * Step < Setting.Inputs[Input].Lane;
  }
};

class SizeGuards {
public:
  SizeGuards(const KernelModel &Model, const Census &Counted);

  const SizeGuard *at(unsigned Block) const;
  /// The group in which the last work-item that passes them all lies.
  Index edgeGroup(const Scenario &Setting) const;
  /// Whether only ids, given values and these guards decide if the block runs. With
  /// `WhateverTheCounts`, so may a loop's bound; with `InStrides`, even if the loop starts at an
  /// id.
  bool aloneDecide(unsigned Block, bool WhateverTheCounts = false, bool InStrides = false) const;
  /// Whether the work-item passes those of them that lead to the block.
  bool admit(const Scenario &Setting, const Index &Group, unsigned Item, unsigned Block) const;

  /// Those with no margin, which all the above go by; and the others.
  std::vector<SizeGuard> All;
  std::vector<SizeGuard> WithMargins;

private:
  const KernelModel &Model;
  const Census &Counted;
};

} // namespace kernlint
