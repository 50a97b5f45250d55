// Compilers that are installed, and that the user has asked for by name. They run no kernel.
#pragma once

#include "kernlint/Core/Compiled.h"

#include <string_view>

namespace kernlint {

/// "ocloc" or a path to it, or an OpenCL device as --device takes it. Throws `Error`.
VendorCompiler findCompiler(const std::string &Name);

/// From the .ze_info section of Intel's binaries. Throws `Error` if it lacks the kernel.
CompiledKernel readIntelInfo(std::string_view Yaml, const std::string &Kernel);

/// From what NVIDIA's driver logs under -cl-nv-verbose. Any other log tells nothing.
CompiledKernel readBuildLog(std::string_view Log, const std::string &Kernel);

} // namespace kernlint
