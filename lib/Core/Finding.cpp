#include "kernlint/Core/Finding.h"

#include "kernlint/Core/Words.h"

namespace kernlint {

std::string Finding::anchor() const {
  constexpr size_t Longest = 200;
  return shortened(Kernel.empty() || Text.empty() ? Message : withoutSpace(Text), Longest);
}

} // namespace kernlint
