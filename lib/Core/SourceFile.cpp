#include "kernlint/Core/SourceFile.h"

#include <algorithm>

namespace kernlint {

Stretch SourceFile::originOf(size_t Offset) const {
  const Stretch &Around =
      *std::prev(std::ranges::upper_bound(Stretches, Offset, {}, &Stretch::Offset));
  return {
      Offset, Around.Origin,
      std::min(Around.OriginOffset + Offset - Around.Offset, Origins[Around.Origin].Text.size())};
}

void SourceFile::mark(const Stretch &Next) {
  if (!Stretches.empty() && Stretches.back().Offset == Next.Offset)
    Stretches.pop_back();
  if (Stretches.empty() || Stretches.back().Origin != Next.Origin ||
      Stretches.back().OriginOffset + Next.Offset != Next.OriginOffset + Stretches.back().Offset)
    Stretches.push_back(Next);
}

} // namespace kernlint
