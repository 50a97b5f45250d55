#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

namespace kernlint {

template <typename Item> void addOnce(std::vector<Item> &To, std::type_identity_t<Item> Added) {
  if (std::ranges::find(To, Added) == To.end())
    To.push_back(std::move(Added));
}

} // namespace kernlint
