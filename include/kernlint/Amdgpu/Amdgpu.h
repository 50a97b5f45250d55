// AMD's compiler is Clang with LLVM's AMDGPU back end and ROCm's device libraries. All are built
// in.
#pragma once

#include "kernlint/Core/Compiled.h"
#include "kernlint/Model/Processors.h"

namespace kernlint {

/// A `VendorCompiler`. It works in a process of its own.
CompiledKernel compileForAmdgpu(const SourceFile &File, const BuildOptions &Options,
                                const std::string &Kernel, const Profile &Target);

} // namespace kernlint
