// How values change from one trip of a loop to the next.
#pragma once

#include "kernlint/Kernel/ControlFlow.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"

namespace kernlint {

class Recurrences {
public:
  enum class Change : uint8_t { None, Linear, Other };

  explicit Recurrences(const ControlFlow &Flow);

  Change of(const llvm::Value *Subject, const llvm::Loop &Loop) const;
  /// For a link in a counter's chain from one trip to the next: the operand that has the counter.
  unsigned carriedOperand(const llvm::Instruction &Link, const llvm::Loop &Loop) const;

  /// The comparison that decides whether `Block` leaves `Loop`, if it is made on every trip and
  /// both its sides change linearly: then the trip on which it fails can be worked out.
  const llvm::ICmpInst *closedExit(const llvm::BasicBlock &Block, const llvm::Loop &Loop) const;
  bool isCountable(const llvm::Loop &Loop) const;

  /// The sums, products and extremes that the loop builds up. Empty if a trip takes anything else
  /// from the one before, counters aside.
  std::optional<unsigned> reductionsIn(const llvm::Loop &Loop) const;

  /// How often the body runs, if that is a compile-time constant.
  std::optional<unsigned> constantTrips(const llvm::Loop &Loop) const {
    return Trips[Flow.indexOf(&Loop)];
  }
  /// Whether a compiler would replace the loop by copies of its body.
  bool isUnrolled(const llvm::Loop &Loop) const { return !Rolled.contains(&Loop); }
  /// Whether the value is a compile-time constant once those loops are unrolled.
  bool isFolded(const llvm::Value *Subject) const;

private:
  Change classify(const llvm::Instruction &Subject, const llvm::Loop &Loop) const;
  bool addsInvariant(const llvm::Value *Next, const llvm::PHINode &Phi,
                     const llvm::Loop &Loop) const;
  void countTrips();
  void foldUnrolledLoops();
  /// Whether the way out of this block is known at compile time.
  bool isDecided(const llvm::BasicBlock &Block) const;
  bool mayFold(const llvm::Instruction &Subject) const;
  bool mayUnroll(const llvm::Loop &Loop) const;

  const ControlFlow &Flow;
  mutable llvm::DenseMap<std::pair<const llvm::Value *, const llvm::Loop *>, Change> Known;
  std::vector<std::optional<unsigned>> Trips;
  llvm::DenseSet<const llvm::Loop *> Rolled;
  llvm::DenseSet<const llvm::Value *> Folded;
};

/// Compilers unroll a loop of up to this many trips in full.
inline constexpr unsigned LongestUnrolledLoop = 64;

/// To keep an array in registers, compilers unroll such a loop further.
bool usesPrivateMemory(const llvm::Loop &Subject);

/// The factor that a pragma or attribute asks for; 0 means fully.
std::optional<unsigned> unrollRequest(const llvm::Loop &Loop);

/// Whether an instruction's result follows from its operands alone.
bool isPure(const llvm::Instruction &Subject);
/// Its operands, less the function that it calls.
llvm::User::const_op_range inputsOf(const llvm::Instruction &Subject);

} // namespace kernlint
