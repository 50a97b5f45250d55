#include "kernlint/Core/SourceFile.h"

#include <algorithm>

namespace kernlint {

Stretch SourceFile::stretchAt(size_t Offset) const {
  const auto After = std::ranges::upper_bound(Stretches, Offset, {}, &Stretch::Offset);
  const Stretch Around = After == Stretches.begin() ? Stretch{} : After[-1];
  return {Offset, Around.Origin, Around.OriginOffset + Offset - Around.Offset};
}

Stretch SourceFile::originOf(size_t Offset) const {
  Stretch Found = stretchAt(Offset);
  Found.OriginOffset = std::min(Found.OriginOffset, Origins[Found.Origin].Text.size());
  return Found;
}

void SourceFile::mark(const Stretch &Next) {
  if (!Stretches.empty() && Stretches.back().Offset == Next.Offset)
    Stretches.pop_back();
  if (Stretches.empty() || Stretches.back().Origin != Next.Origin ||
      Stretches.back().OriginOffset + Next.Offset != Next.OriginOffset + Stretches.back().Offset)
    Stretches.push_back(Next);
}

} // namespace kernlint
