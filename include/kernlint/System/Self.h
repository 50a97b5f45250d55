#pragma once

#include "kernlint/System/Store.h"

namespace kernlint {

/// Of the bytes of this program and of the libraries that it has loaded, so a fresh install of the
/// same release has the same. Each file is read once, and then known by its place and dates.
/// Empty if one cannot be read.
std::optional<Digest> digestOfSelf(const Store &Kept);

} // namespace kernlint
