// Whether a kernel has the arguments that a launch names.
#pragma once

#include "kernlint/Core/Declarations.h"

namespace kernlint {

/// Why the launch does not fit the kernel; empty if it does.
std::string misfit(const LaunchOptions &Launch, const KernelDeclaration &Declared);

LaunchOptions withoutLostArguments(LaunchOptions Launch, const KernelDeclaration &Declared);

} // namespace kernlint
