#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace kernlint {

/// Replaces each number of a C expression, and each name with its members and constant indices, as
/// in `view.pitch[1]`.
std::string replaceOperands(std::string_view Code,
                            const std::function<std::string(const std::string &)> &Replacement);

} // namespace kernlint
