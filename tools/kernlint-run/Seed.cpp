#include "Runner.h"

#include "kernlint/Core/Reals.h"
#include <algorithm>
#include <random>

namespace kernlint {
namespace {

/// The data repeats after this many elements. It is prime, so that rows differ.
constexpr uint64_t Period = 65521;

} // namespace

void seed(char *Bytes, const MemorySpec &Spec, uint64_t Seed) {
  const uint64_t Given = std::min<uint64_t>(Spec.Contents.size(), Spec.Bytes);
  std::copy_n(Spec.Contents.begin(), Given, Bytes);
  if (Spec.Fields.empty())
    return;
  std::mt19937_64 Random(Seed);
  std::string Block(std::min(Period, Spec.Bytes / Spec.ElementBytes + 1) * Spec.ElementBytes, '\0');
  for (size_t At = 0; At < Block.size(); At += Spec.ElementBytes) {
    for (const Field &Each : Spec.Fields) {
      // Some numbers are zero, negative or above one, so that tests of data go both ways. The
      // first is often a count, with which zero would leave nothing to run.
      const uint64_t Number = Random();
      if (Each.Is == Field::Kind::Float)
        storeReal(&Block[At + Each.Offset], Each.Bytes,
                  static_cast<double>(Number % 2304) / 1024 - 0.25);
      else
        storeInteger(&Block[At], Each, Number % 16 || At == 0 ? (Number >> 8) % Spec.Range : 0);
    }
  }
  for (uint64_t At = Given; At < Spec.Bytes; At += Block.size())
    std::copy_n(Block.begin(), std::min<uint64_t>(Block.size(), Spec.Bytes - At), Bytes + At);
}

} // namespace kernlint
