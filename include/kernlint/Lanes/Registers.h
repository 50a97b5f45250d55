#pragma once

#include "kernlint/Lanes/Bytecode.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Allocator.h"

namespace kernlint {

/// A bit for each work-item of a group, by linear local id.
using Mask = llvm::BitVector;

/// The bits of one warp, whose width is a power of two up to 64.
inline uint64_t warpBits(const Mask &Items, unsigned Warp, unsigned Lanes) {
  const unsigned First = Warp * Lanes;
  return Items.getData()[First / 64] >> First % 64 & ~uint64_t{0} >> (64 - Lanes);
}

/// One scalar value, for every work-item of a group.
struct Register {
  /// Null if all have `Shared`. Points to `Storage`, or to a table that never changes.
  const int64_t *Lanes = nullptr;
  int64_t Shared = 0;
  Taint Marks = 0;
  int64_t *Storage = nullptr;

  bool uniform() const { return !Lanes; }
  int64_t operator[](unsigned Item) const { return Lanes ? Lanes[Item] : Shared; }
  void set(int64_t Value, Taint NewMarks) {
    Lanes = nullptr;
    Shared = Value;
    Marks = NewMarks;
  }
};

uint64_t scramble(uint64_t Seed);

/// LLVM's own hash of an integer loses its high bits, in which strided addresses differ.
struct AddressKeys : llvm::DenseMapInfo<int64_t> {
  static unsigned getHashValue(int64_t Address) { return Address * 0x9e3779b97f4a7c15 >> 32; }
};

/// Owns the lanes of all registers.
class LaneStore {
public:
  explicit LaneStore(unsigned Items) : Items(Items) {}

  /// Makes the register varying. Its lanes are left to the caller to fill.
  int64_t *overwrite(Register &Target);
  /// The register as an array, which for a uniform one lasts until `Slot` is used again.
  const int64_t *spread(const Register &Source, unsigned Slot);
  void assign(Register &Target, const Register &Source);
  void blend(Register &Target, const Register &Source, const Mask &Where);
  /// Arbitrary small numbers, at no cost.
  void setNoise(Register &Target, NumberType Type, uint64_t Seed, Taint Marks);

  /// The arbitrary number that stands in for one work-item's data.
  static int64_t noise(NumberType Type, uint64_t Seed);

  const unsigned Items;

private:
  llvm::BumpPtrAllocator Memory;
  std::array<Register, 3> Spread;
  /// For bools, bytes, wider integers and floats.
  std::array<std::vector<int64_t>, 4> Noise;
};

} // namespace kernlint
