#pragma once

#include "kernlint/Kernel/Structure.h"
#include "kernlint/Lanes/Bytecode.h"
#include "kernlint/Lanes/Roles.h"
#include "kernlint/Model/Profile.h"

namespace kernlint {

/// Numbers that an observer wants to see, each time before an instruction runs.
struct Watch {
  const llvm::Instruction *Before = nullptr;
  std::array<const llvm::Value *, 2> Values = {};

  auto operator<=>(const Watch &) const = default;
};

/// A kernel that is ready to be evaluated on a target, under any scenario.
struct KernelModel : Structure {
  KernelModel(const Kernel &Subject, const SourceMap &Sources, const Profile &Target);

  /// With `StoredValues` it also computes what each store writes, which few kernels need.
  const Bytecode &code(bool StoredValues, bool Replays) const;
  const Bytecode &codeWatching(const std::vector<Watch> &Watches) const;

  /// With the width of sub-groups that the kernel requires.
  const Profile Target;
  Bytecode Code;
  std::vector<Role> Roles;
  /// What `impliedLocalSize` found, which every scenario asks for.
  mutable std::optional<Index> ImpliedLocal;

private:
  mutable std::map<std::pair<bool, bool>, Bytecode> Others;
  /// Scenarios mostly watch the same.
  mutable std::map<std::vector<Watch>, Bytecode> Watching;
};

} // namespace kernlint
