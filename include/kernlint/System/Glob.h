#pragma once

#include <string>
#include <string_view>

namespace kernlint {

/// With *, ? and [...] as in a shell. A malformed pattern matches only itself.
bool matchesGlob(std::string Pattern, std::string_view Text);

} // namespace kernlint
