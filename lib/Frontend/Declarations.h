#pragma once

#include "kernlint/Core/Declarations.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace kernlint {

class Locator;

KernelDeclaration describeKernel(const clang::FunctionDecl &Function, const Locator &Places);

} // namespace kernlint
