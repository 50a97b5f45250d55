#pragma once

#include <cstddef>

namespace llvm {
class Function;
} // namespace llvm

namespace kernlint {

/// Equal for two builds of a kernel with the same code on the same lines, within one process.
size_t fingerprint(const llvm::Function &Kernel);

} // namespace kernlint
