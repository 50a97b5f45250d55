// What a kernel costs per execution of each of its blocks.
//
//   kernel --optimise--> clone --probes and tags--> listing --> operations, rounds of loads,
//   registers
//
// Findings point at the unoptimised IR, and the lane evaluator counts its blocks. So the costs of
// the optimised clone are stated in those blocks and accesses. A draft lists the kernel as it is
// written instead, which is eight times as fast, and shows whether the rest is worth its time.
#pragma once

#include "kernlint/Kernel/Structure.h"
#include "kernlint/Model/Profile.h"

namespace kernlint {

struct StaticCosts {
  struct Line {
    const llvm::DILocation *At = nullptr;
    unsigned Block = 0;
    Operations Cost;
  };
  /// An instruction that makes an access.
  struct Issue {
    /// Counted through the shared accesses, and then on through the private ones.
    unsigned Site = 0;
    unsigned Block = 0;
    /// Per execution of the block.
    double Times = 1;
    /// Of the instruction, which may stand for several accesses.
    double Part = 1;
    /// How many times as wide as the access it is.
    double Merged = 1;
  };
  /// A private array that stays in memory.
  struct Array {
    unsigned Object = 0;
    /// A private access whose index is not a constant.
    std::optional<unsigned> Dynamic;
  };

  /// The same arithmetic as in `Blocks`, by where it is written.
  std::vector<Line> Lines;
  /// With no executions yet.
  std::vector<BlockWork> Blocks;
  std::vector<Issue> Issues;
  /// The issues that are in flight together.
  std::vector<std::vector<unsigned>> Rounds;
  double WordsInFlight = 0;
  /// By loop: the trips that stand side by side, if there turn out to be enough.
  std::vector<unsigned> Unrolling;
  std::vector<Array> Arrays;
  std::vector<Promotion> Promotions;
  std::vector<SlowOperation> SlowOperations;
  double ArithmeticWidth = 1;
  bool Optimised = false;
  std::optional<CompiledKernel> FromVendor;

  /// For a vendor's compiler that needs no private memory.
  void leaveArraysInRegisters(const Inventory &Sites);
};

/// How far compilers unroll an innermost loop whose trip count is known on entry.
inline constexpr unsigned UsualUnrolling = 4;

/// A compiler knows the group's size only if the kernel requires one.
double groupSizeCompiledFor(const Structure &Of, const Profile &Target);

StaticCosts draftCosts(const Structure &Of, const Profile &Target);

/// Throws `Error` if the kernel is too large. With `Text`, the clone is also printed there.
StaticCosts compileCosts(const Structure &Of, const Profile &Target, std::string *Text = nullptr);

} // namespace kernlint
