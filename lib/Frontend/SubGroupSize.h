#pragma once

#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace kernlint {

/// From Intel's attribute or Qualcomm's.
std::optional<unsigned> requiredSubGroup(const clang::FunctionDecl &Kernel);

} // namespace kernlint
