// From one warp's addresses to the traffic that a hardware counter would show.
#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Model/Profile.h"

#include <span>

namespace kernlint {

/// The part of a work-item's access that one request carries.
struct Piece {
  unsigned Offset = 0;
  unsigned Bytes = 0;

  bool operator==(const Piece &) const = default;
};

std::vector<Piece> splitAccess(const AccessShape &Shape, AccessKind Kind, const Profile &Target);

/// As if a device could move it at once.
std::vector<Piece> wholeAccess(const AccessShape &Shape);

/// One warp executing one access. Buffers start at multiples of 256.
struct WarpAccess {
  std::span<const int64_t> Addresses;
  uint64_t ActiveLanes = 0;
  Space Memory = Space::Global;
  AccessKind Kind = AccessKind::Load;
};

/// One request for each piece.
Traffic countTraffic(const WarpAccess &Warp, std::span<const Piece> Pieces, const Profile &Target);

/// Of requests whose lanes lie side by side.
Traffic denseTraffic(double Requests, double Bytes, const Profile &Target);

/// The access brings in so many bytes, side by side, that its group has not touched before.
void setFresh(AccessWork &Access, double Bytes, const Profile &Target);

} // namespace kernlint
