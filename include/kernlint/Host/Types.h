#pragma once

#include "kernlint/Host/Code.h"

namespace kernlint {

/// A typedef or a struct of plain C that declares this type, in OpenCL C; empty if there is none.
std::string typeDeclaration(std::string_view Name, const HostCode &Code);

} // namespace kernlint
