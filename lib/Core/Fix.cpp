#include "kernlint/Core/Fix.h"

#include <algorithm>

namespace kernlint {

void LaunchChange::applyTo(LaunchOptions &Launch) const {
  Launch.Local = Local ? Local : Launch.Local;
  if (!Launch.Global)
    return;
  Index &Size = Launch.Global->Size;
  if (!CountArgument.empty())
    Launch.Arguments[CountArgument] = std::to_string(Size[0]);
  if (SwapsDimensions)
    std::swap(Size[0], Size[1]);
  Size[0] = (Size[0] + Coarsening - 1) / Coarsening;
  if (!Launch.Local)
    return;
  for (unsigned D = 0; D < 3; ++D) {
    int64_t &Side = Launch.Local->Size[D];
    // Only a coarsened kernel is sure to have a guard; for the others the group has to give way.
    if (Coarsening > 1)
      Size[D] = (Size[D] + Side - 1) / Side * Side;
    while (SwapsDimensions && Size[D] % Side != 0)
      --Side;
  }
}

} // namespace kernlint
