// Halves, floats and doubles as a device's memory holds them.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace kernlint {

static_assert(std::endian::native == std::endian::little);

inline double loadReal(const char *At, size_t Bytes) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, At, Bytes);
  if (Bytes == 2)
    return std::bit_cast<_Float16>(static_cast<uint16_t>(Bits));
  return Bytes == 8 ? std::bit_cast<double>(Bits)
                    : std::bit_cast<float>(static_cast<uint32_t>(Bits));
}

inline void storeReal(char *At, size_t Bytes, double Value) {
  const uint64_t Bits = Bytes == 8   ? std::bit_cast<uint64_t>(Value)
                        : Bytes == 4 ? std::bit_cast<uint32_t>(static_cast<float>(Value))
                                     : std::bit_cast<uint16_t>(static_cast<_Float16>(Value));
  std::memcpy(At, &Bits, Bytes);
}

} // namespace kernlint
