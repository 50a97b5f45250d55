// A lane's number as memory holds it.
#pragma once

#include "kernlint/Core/Reals.h"
#include "kernlint/Lanes/LaneFunctions.h"

#include <algorithm>
#include <cstring>

namespace kernlint {

inline int64_t bytesOf(NumberType Type) { return std::max(1, Type.Width / 8); }

inline int64_t decode(const char *At, NumberType Type) {
  if (Type.Float)
    return fromReal(loadReal(At, bytesOf(Type)), Type.Width);
  int64_t Bits = 0;
  std::memcpy(&Bits, At, bytesOf(Type));
  return wrapTo(Bits, Type.Width);
}

inline void encode(char *At, int64_t Lane, NumberType Type) {
  if (Type.Float)
    storeReal(At, bytesOf(Type), asReal(Lane));
  else
    std::memcpy(At, &Lane, bytesOf(Type));
}

} // namespace kernlint
