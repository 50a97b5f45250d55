// A lane's number as memory holds it.
#pragma once

#include "kernlint/Lanes/LaneFunctions.h"

#include <algorithm>
#include <cstring>

namespace kernlint {

inline int64_t bytesOf(NumberType Type) { return std::max(1, Type.Width / 8); }

inline int64_t decode(const char *At, NumberType Type) {
  int64_t Bits = 0;
  std::memcpy(&Bits, At, bytesOf(Type));
  if (!Type.Float || Type.Width == 64)
    return wrapTo(Bits, Type.Width);
  return Type.Width == 32 ? fromReal(std::bit_cast<float>(static_cast<int32_t>(Bits)), 32)
                          : fromReal(std::bit_cast<_Float16>(static_cast<int16_t>(Bits)), 32);
}

inline void encode(char *At, int64_t Lane, NumberType Type) {
  if (Type.Float && Type.Width < 64)
    Lane = Type.Width == 32 ? std::bit_cast<int32_t>(static_cast<float>(asReal(Lane)))
                            : std::bit_cast<int16_t>(static_cast<_Float16>(asReal(Lane)));
  std::memcpy(At, &Lane, bytesOf(Type));
}

} // namespace kernlint
