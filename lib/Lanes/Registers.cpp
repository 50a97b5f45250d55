#include "kernlint/Lanes/Registers.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr unsigned NoiseVariants = 256;
/// Wide enough that a gather scatters, and small enough to index most tables.
constexpr unsigned NoiseRange = 4096;

} // namespace

uint64_t scramble(uint64_t Seed) {
  // The SplitMix64 finaliser. LLVM's hashes may be seeded anew in each process.
  Seed = (Seed ^ Seed >> 30 ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  Seed = (Seed ^ Seed >> 27) * 0x94d049bb133111eb;
  return Seed ^ Seed >> 31;
}

int64_t *LaneStore::overwrite(Register &Target) {
  if (!Target.Storage)
    Target.Storage = Memory.Allocate<int64_t>(Items);
  Target.Lanes = Target.Storage;
  return Target.Storage;
}

const int64_t *LaneStore::spread(const Register &Source, unsigned Slot) {
  if (Source.Lanes)
    return Source.Lanes;
  Register &Copy = Spread[Slot];
  if (!Copy.Lanes || Copy.Shared != Source.Shared)
    std::fill_n(overwrite(Copy), Items, Copy.Shared = Source.Shared);
  return Copy.Lanes;
}

void LaneStore::assign(Register &Target, const Register &Source) {
  if (Source.Lanes && Source.Lanes == Source.Storage)
    std::copy_n(Source.Lanes, Items, overwrite(Target));
  else
    Target.Lanes = Source.Lanes;
  Target.Shared = Source.Shared;
  Target.Marks = Source.Marks;
}

void LaneStore::blend(Register &Target, const Register &Source, const Mask &Where) {
  Target.Marks |= Source.Marks;
  if (Target.uniform() && Source.uniform() && Target.Shared == Source.Shared)
    return;
  const int64_t *Old = spread(Target, 0);
  const int64_t *New = spread(Source, 1);
  int64_t *Out = overwrite(Target);
  const auto Words = Where.getData();
  for (unsigned Item = 0; Item < Items; ++Item)
    Out[Item] = Words[Item / 64] >> Item % 64 & 1 ? New[Item] : Old[Item];
}

int64_t LaneStore::noise(NumberType Type, uint64_t Seed) {
  const auto Number = static_cast<int64_t>(scramble(Seed) % NoiseRange);
  return Type.Float ? fromReal(static_cast<double>(Number) / NoiseRange, 32)
                    : wrapTo(Number, Type.Width);
}

void LaneStore::setNoise(Register &Target, NumberType Type, uint64_t Seed, Taint Marks) {
  std::vector<int64_t> &Table = Noise[Type.Float        ? 3
                                      : Type.Width == 1 ? 0
                                      : Type.Width <= 8 ? 1
                                                        : 2];
  while (Table.size() < Items + NoiseVariants)
    Table.push_back(noise(Type, Table.size()));
  Target.Lanes = Table.data() + scramble(Seed) % NoiseVariants;
  Target.Marks = Marks | taint::Data | taint::Noise;
}

} // namespace kernlint
