#include "kernlint/Job/Journal.h"

#include "kernlint/Core/Serialize.h"

#include <algorithm>

namespace kernlint {

KERNLINT_MEMBERS(RecordedArgument, Is, Value, Bytes, SameAs)
KERNLINT_MEMBERS(RecordedLaunch, Kernel, Global, Local, HasOffset, Arguments, Count)
KERNLINT_MEMBERS(RecordedProgram, Source, Options, Folder, Launches)
KERNLINT_MEMBERS(JournalEntry, Is, Key, Number, Built, Launched)

std::string pack(const JournalEntry &Entry) { return toBytes(toBytes(Entry)); }

std::optional<JournalEntry> readEntry(std::istream &Entries) {
  try {
    std::string Bytes;
    cereal::BinaryInputArchive{Entries}(Bytes);
    return fromBytes<JournalEntry>(std::move(Bytes));
  } catch (const cereal::Exception &) {
    return std::nullopt;
  }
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
    if (Distance(Each) == 0 && Each.HasOffset == Launch.HasOffset &&
        Each.Arguments == Launch.Arguments)
      return I;
    ++OfKernel;
    OfSize += Distance(Each) == 0 ? 1 : 0;
    if (Nearest == Known.size() || Distance(Each) <= Distance(Known[Nearest]))
      Nearest = I;
  }
  return OfSize < MostOfOneSize && OfKernel < MostOfOneKernel ? Known.size() : Nearest;
}

} // namespace kernlint
