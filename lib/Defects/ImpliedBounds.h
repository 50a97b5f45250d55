// What a kernel says itself of where its buffers end, and which accesses may contradict that.
#pragma once

#include "Finders.h"

namespace kernlint {

/// Numbers are indices into the accesses.
struct ImpliedBounds : Inquiry {
  explicit ImpliedBounds(const Inquiry &In) : Inquiry(In), Setting(with(StandIns::Ragged)) {}

  const AccessSite &site(unsigned I) const { return Model.Sites.Accesses[I]; }
  bool isSized(unsigned I) const;
  /// The unsigned arguments that are only added to the address, and that are taken to be 0. Any
  /// other value would take it further.
  Taint leastOffsets(unsigned I) const;
  bool isUnsized(unsigned I) const;
  /// The blocks that lead to a sized buffer past tests of data which keep out only the low ids.
  llvm::BitVector flooredByData() const;
  /// The given argument that spaces the buffer's planes, if the launch is that rounded up to whole
  /// groups, and nothing tests the id.
  std::optional<unsigned> roundedCount(unsigned I) const;
  /// A guard such as `x < width - 2` that this load comes before. If it is the only test along its
  /// axis that the stores have, it is there because the launch is larger, and a halo then overruns.
  const SizeGuard *marginGuard(unsigned I) const;
  bool walksAlong(unsigned I, unsigned Dimension) const;
  /// Something is subtracted, and nothing is added that the host could make up for it with.
  bool mayStartEarly(unsigned I) const;
  bool isUnguardedLoad(unsigned I) const;
  /// A guard on the first of the work-item's own run of elements, of which this access has more.
  const SizeGuard *guardOnFirst(unsigned I) const;

  /// With sizes that fall just short of the launch.
  const Scenario Setting;

private:
  bool inBuffer(unsigned I) const;
  bool hasNoBoundOfItsOwn(unsigned I) const;
  /// Whether the load reaches as far ahead as the margin is wide, or is one of a tile's several.
  bool hasHalo(unsigned I, const SizeGuard &Guard) const;
};

} // namespace kernlint
