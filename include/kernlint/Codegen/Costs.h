// What each block costs per execution. The IR is unoptimised, so this allows for what any compiler
// does: it folds constants, hoists invariants, unrolls short loops and steps addresses.
#pragma once

#include "kernlint/Kernel/Structure.h"

namespace kernlint {

/// How far compilers unroll an innermost loop whose trip count is known on entry.
inline constexpr double UsualUnrolling = 4;

/// The executions of an access that a value in a register stands in for.
struct Reuse {
  /// All of them, since it repeats an earlier load.
  bool Echoes = false;
  /// All but one of the trips of each of these loops.
  llvm::SmallVector<const llvm::Loop *, 0> Across;
  /// Its loop stores to that memory, so the value differs from trip to trip.
  bool Rewritten = false;
};

std::vector<Reuse> findReuse(const ControlFlow &Flow, const Inventory &Sites,
                             const Recurrences &Changes, const Formulas &Algebra);

struct StaticCosts {
  struct Line {
    const llvm::DILocation *At = nullptr;
    unsigned Block = 0;
    Operations Cost;
  };
  /// The same arithmetic as in `Blocks`, by where it is written.
  std::vector<Line> Lines;
  /// With no executions yet.
  std::vector<BlockWork> Blocks;
  /// By access.
  std::vector<Reuse> Reused;
  /// By loop: the trips whose loads overlap, if there are enough. `Blocks` do not allow for it.
  std::vector<double> TripsInFlight;
  std::vector<Promotion> Promotions;
  double ArithmeticWidth = 1;
  int64_t LiveVectorBytes = 0;
};

StaticCosts findCosts(const Structure &Of);

/// Fills in how loads wait for one another.
/// `Unrolling` has, by loop, the trips that stand side by side.
void overlapLoads(StaticCosts &Costs, const ControlFlow &Flow, const Inventory &Sites,
                  const Recurrences &Changes, const Formulas &Algebra,
                  llvm::ArrayRef<double> Unrolling);

/// Of one instruction, before any optimisation. A call to a helper counts as nothing here.
Operations operationsOf(const llvm::Instruction &Subject);
/// The same, had its doubles been floats.
Operations operationsInFloat(const llvm::Instruction &Subject);

/// Double operations that a constant alone made double.
struct PromotedCode {
  Site Constant;
  std::vector<const llvm::Instruction *> Members;
  /// Compilers turn it back into float, since the result is the same.
  bool Free = false;
};

std::vector<PromotedCode> findPromotions(const ControlFlow &Flow, const SourceMap &Sources);

} // namespace kernlint
