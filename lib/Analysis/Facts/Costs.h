// What each block costs per execution. The IR is unoptimised, so this allows for what any compiler
// does: it folds constants, hoists invariants, unrolls short loops and steps addresses.
#pragma once

#include "Static/Inventory.h"
#include "Static/Recurrences.h"

namespace kernlint {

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
  std::vector<Promotion> Promotions;
  double ArithmeticWidth = 1;
  int64_t LiveVectorBytes = 0;
};

StaticCosts findCosts(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
                      const SourceMap &Sources);

/// Of one instruction, before any optimisation. A call to a helper counts as nothing here.
Operations operationsOf(const llvm::Instruction &Subject);

/// Double operations that a constant alone made double.
struct PromotedCode {
  Site Constant;
  std::vector<const llvm::Instruction *> Members;
  /// Compilers turn it back into float, since the result is the same.
  bool Free = false;
};

std::vector<PromotedCode> findPromotions(const ControlFlow &Flow, const SourceMap &Sources);

} // namespace kernlint
