#pragma once

#include "kernlint/Frontend/Program.h"

namespace kernlint {

/// The launch with a number in place of each expression. Throws `Error` if one has no value.
LaunchOptions evaluated(LaunchOptions Launch, const KernelDeclaration &Kernel,
                        const SourceFile &File, const Program &Compiled);

} // namespace kernlint
