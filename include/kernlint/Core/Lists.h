#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

namespace kernlint {

template <typename Item> void addOnce(std::vector<Item> &To, std::type_identity_t<Item> Added) {
  if (std::ranges::find(To, Added) == To.end())
    To.push_back(std::move(Added));
}

template <typename Item> void addEachOnce(std::vector<Item> &To, const std::vector<Item> &Added) {
  for (const Item &Each : Added)
    addOnce(To, Each);
}

/// The first few, and then "3 more" for the rest.
inline std::vector<std::string> firstOf(std::vector<std::string> Items, size_t Few) {
  if (const size_t Count = Items.size(); Count > Few) {
    Items.resize(Few);
    Items.push_back(std::to_string(Count - Few) + " more");
  }
  return Items;
}

} // namespace kernlint
