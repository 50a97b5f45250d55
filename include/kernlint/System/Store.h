// Bytes that are kept between runs, for as long as they are used. Nothing here ever fails: what
// cannot be kept, or has been damaged, is just not found.
#pragma once

#include "kernlint/System/Boundary.h"
#include "kernlint/System/Footprint.h"

#include <optional>

namespace kernlint {

class Store {
public:
  /// In a folder of its own below this one. Empty if that cannot be had, or is not the user's
  /// alone. What came with a checkout is never seen.
  static std::optional<Store> open(const std::string &Below, const Boundary &Inside);

  std::optional<std::string> get(const Digest &Key) const;
  /// Other processes may do so at the same time.
  void put(const Digest &Key, const std::string &Bytes) const;
  /// Now and then, drops what has been unused for longest.
  void prune() const;

private:
  explicit Store(std::string Folder) : Folder(std::move(Folder)) {}
  std::string pathOf(const Digest &Key) const;

  std::string Folder;
};

/// The user's folder for caches; empty if there is none.
std::string usualCacheFolder();

} // namespace kernlint
