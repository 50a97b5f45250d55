// The steps from a kernel to its costs.
#pragma once

#include "kernlint/Codegen/Costs.h"

namespace kernlint {

/// One instruction, in terms of the kernel as it is written.
struct Placed {
  const llvm::Instruction *At = nullptr;
  /// It runs `Times` for each execution of this block.
  unsigned Block = 0;
  double Times = 1;
  /// The accesses that it makes, numbered as in `StaticCosts::Issue`.
  llvm::SmallVector<unsigned, 1> Sites;
};

/// A function's instructions, in the order of its blocks.
struct Listing {
  const Structure &Of;
  const ControlFlow &Flow;
  std::vector<Placed> Steps;
  /// Whether a value is known when the kernel is compiled.
  std::function<bool(const llvm::Value *)> IsConstant;
  /// As in `StaticCosts`.
  std::vector<unsigned> Unrolling;
};

const AccessSite &siteNumbered(const Inventory &Sites, unsigned Number);
llvm::DenseMap<const llvm::Instruction *, llvm::SmallVector<unsigned, 1>>
sitesByInstruction(const Inventory &Sites);

/// The values that differ between work-items. The others need no register in each of them.
using Varying = llvm::DenseSet<const llvm::Instruction *>;
Varying findVarying(const Listing &Code);

StaticCosts readCosts(const Listing &Code, const Profile &Target);

/// An array in registers, from the step of its first access to that of its last.
struct HeldArray {
  size_t First = 0;
  size_t Last = 0;
  double Words = 0;
};

/// Finds the arrays that stay in memory, and charges for picking among the registers of the others.
std::vector<HeldArray> placeArrays(StaticCosts &Costs, const Listing &Code, const Profile &Target);

/// Sets each block's live words.
void countLiveWords(StaticCosts &Costs, const Listing &Code, const Varying &Differs,
                    llvm::ArrayRef<HeldArray> Arrays);

/// Lists the accesses, and puts the loads into rounds of at most `MostWords`.
void issueAccesses(StaticCosts &Costs, const Listing &Code, double MostWords);

/// Double operations that a constant alone made double.
std::vector<Promotion> findPromotions(const Listing &Code);

std::vector<SlowOperation> findSlowOperations(const Listing &Code, const Varying &Differs);

/// Of one instruction. A call to a helper counts as nothing here.
Operations operationsOf(const llvm::Instruction &Subject, const llvm::Loop *Around = nullptr);
/// The same, had its doubles been floats.
Operations operationsInFloat(const llvm::Instruction &Subject);

} // namespace kernlint
