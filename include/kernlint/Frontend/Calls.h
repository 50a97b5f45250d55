// What a called function means to OpenCL.
#pragma once

#include "kernlint/Language/Builtins.h"

namespace llvm {
class Value;
} // namespace llvm

namespace kernlint {

/// Anything but a call is `Unknown`, and has no traits.
Builtin classify(const llvm::Value &Subject);

/// The most that one work-item moves in a single request.
inline constexpr unsigned RequestBits = 128;

/// Marks the load of one component from a vector that a single request could fetch whole.
inline constexpr const char *ComponentMetadata = "kernlint.component";

/// Marks a branch that was added to give a cycle a single way in.
inline constexpr const char *SyntheticMetadata = "kernlint.synthetic";

/// The address spaces of the spir64 target.
enum AddressSpace : uint8_t { PrivateSpace, GlobalSpace, ConstantSpace, LocalSpace, GenericSpace };

} // namespace kernlint
