#pragma once

#include "Listing.h"

#include "llvm/IR/Module.h"

namespace kernlint {

/// A copy of a kernel, in a module of its own, that an optimiser may do as it likes with. Two marks
/// that LLVM's passes keep up lead back. A pseudo probe in each block is copied when a loop is
/// unrolled. An alias scope on each access is joined with others when accesses merge.
class Clone {
public:
  Clone(const Structure &Of, const Profile &Target);
  Clone(const Clone &) = delete;

  /// `Flow` is of the clone as it is now.
  std::vector<Placed> steps(const ControlFlow &Flow) const;
  /// The kernel's loop that this one comes from.
  const llvm::Loop *originOf(const llvm::Loop &Subject) const;

  llvm::Module Unit;
  llvm::Function *Code = nullptr;

private:
  llvm::SmallVector<unsigned, 1> sitesOf(const llvm::Instruction &Subject) const;

  const Structure &Of;
  llvm::DenseMap<const llvm::Metadata *, unsigned> SiteOfScope;
  /// The copies of arguments and variables, and the objects that they are.
  llvm::DenseMap<const llvm::Value *, unsigned> Objects;
};

/// Tells the optimiser what a built-in may do.
void describeBuiltin(llvm::Function &Declaration, const Builtin &Called);

/// Writes a built-in as instructions, where the optimiser could make use of that. Returns the
/// instruction that now makes its access, if it has one.
llvm::Instruction *expandBuiltin(llvm::Instruction &Copy, const AccessSite *Site);

/// Returns the unrolling of `StaticCosts`. Throws `Error` if it is too much work.
std::vector<unsigned> optimise(Clone &Subject, const Structure &Of, const Profile &Target);

} // namespace kernlint
