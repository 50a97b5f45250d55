#pragma once

#include "Finders.h"

namespace kernlint {

/// Where garbage may come from and go, in any run.
struct Spread : Inquiry {
  explicit Spread(const Inquiry &In);

  struct Array {
    int64_t CellBytes = 0;
    std::vector<const AccessSite *> Sites;
  };
  std::map<unsigned, Array> Arrays;
  /// The instructions that may be given garbage, or fetch it.
  llvm::DenseSet<const llvm::Instruction *> Reached;
  /// Those of them with an undefined operand that an author's variable gave.
  llvm::DenseSet<const llvm::Instruction *> Sources;
  llvm::DenseMap<const llvm::Instruction *, const AccessSite *> Private;
  llvm::DenseMap<const llvm::Instruction *, const AccessSite *> Shared;
  /// Stores that build on what the array held, and so cannot be what sets it.
  llvm::DenseSet<const AccessSite *> Updates;
  /// An access is watched for its address, and a block's end so that the block can be followed.
  std::vector<Watch> Watches;
  const Bytecode *Code = nullptr;

private:
  bool isFollowed(unsigned Object, llvm::ArrayRef<const AccessSite *> Sites) const;
  void addArray(unsigned Object, std::vector<const AccessSite *> Sites);
};

} // namespace kernlint
