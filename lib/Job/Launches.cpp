#include "kernlint/Job/Launches.h"

#include <tuple>

namespace kernlint {

bool isSameLaunch(const RecordedLaunch &One, const RecordedLaunch &Other) {
  return std::tie(One.Kernel, One.Global, One.Local, One.Offset, One.Arguments) ==
         std::tie(Other.Kernel, Other.Global, Other.Local, Other.Offset, Other.Arguments);
}

size_t entryFor(const RecordedLaunch &Launch, const std::vector<RecordedLaunch> &Known) {
  // A counter among the arguments must not crowd out a launch of another size.
  constexpr size_t MostOfOneSize = 4;
  constexpr size_t MostOfOneKernel = 32;
  size_t OfSize = 0;
  size_t OfKernel = 0;
  size_t Nearest = Known.size();
  const auto Distance = [&](const RecordedLaunch &Other) {
    return 2 * std::abs(Other.Global.count() - Launch.Global.count()) +
           (Other.Global == Launch.Global && Other.Local == Launch.Local ? 0 : 1);
  };
  for (size_t I = 0; I < Known.size(); ++I) {
    const RecordedLaunch &Each = Known[I];
    if (Each.Kernel != Launch.Kernel)
      continue;
    if (isSameLaunch(Each, Launch))
      return I;
    ++OfKernel;
    OfSize += Distance(Each) == 0 ? 1 : 0;
    if (Nearest == Known.size() || Distance(Each) <= Distance(Known[Nearest]))
      Nearest = I;
  }
  return OfSize < MostOfOneSize && OfKernel < MostOfOneKernel ? Known.size() : Nearest;
}

} // namespace kernlint
