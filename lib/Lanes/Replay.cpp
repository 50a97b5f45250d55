#include "kernlint/Lanes/Replay.h"

#include "Bytes.h"
#include "kernlint/Core/Images.h"
#include "kernlint/Core/Snapshot.h"

#include "llvm/ADT/Sequence.h"

namespace kernlint {
namespace {

/// A value with one of these is made up.
constexpr Taint MadeUp = taint::Memory | taint::Data | taint::Lost;

} // namespace

Replay::Replay(const Bytecode &Code, const Inventory &Sites, const Scenario &Setting,
               LaneStore &Store)
    : Code(Code), Sites(Sites), Setting(Setting), Store(Store) {}

void Replay::startGroup() {
  if (Setting.Contents.empty())
    return;
  Objects.assign(Sites.Objects.size(), {});
  for (const auto &[Number, Held] : Setting.Contents)
    if (Code.Replays || !Sites.Objects[Number].Written)
      Objects[Number].Given = Held->Bytes;
}

/// Each work-item has its own copy of a private object.
int64_t Replay::pageOf(size_t Number, int64_t Offset, unsigned Item) const {
  const int64_t Shared = Offset / PageBytes;
  return Sites.Objects[Number].Described.Memory == Space::Private ? Shared * Store.Items + Item
                                                                  : Shared;
}

std::optional<int64_t> Replay::read(int64_t Address, unsigned Item, NumberType Type,
                                    Taint &Marks) const {
  const size_t Number = objectOf(Address);
  const int64_t Offset = offsetOf(Address);
  if (Number >= Objects.size() || Offset < 0 || Offset % bytesOf(Type) != 0)
    return std::nullopt;
  const Object &Held = Objects[Number];
  const uint64_t Wanted = ((uint64_t{1} << bytesOf(Type)) - 1) << Offset % PageBytes;
  Marks |= Held.Marks;
  if (const auto Found = Held.Pages.find(pageOf(Number, Offset, Item));
      Found != Held.Pages.end() && Found->second.Written & Wanted) {
    const Page &Own = Found->second;
    Marks |= Own.Skips == Held.Skips && !(Wanted & ~Own.Fresh) ? 0 : taint::Stale;
    return Wanted & ~Own.Known ? std::nullopt
                               : std::optional(decode(&Own.Bytes[Offset % PageBytes], Type));
  }
  Marks |= (Held.Skips ? taint::Stale : 0) | (Held.Zeros ? 0 : taint::Given);
  if (Offset + bytesOf(Type) <= std::ssize(Held.Given))
    return decode(&Held.Given[Offset], Type);
  return Held.Zeros ? std::optional(0) : std::nullopt;
}

bool Replay::load(Register &Result, const Memory::Place &From) {
  const unsigned First = From.Active.find_first();
  Taint Marks = From.Address.Marks;
  const std::optional<int64_t> Leader =
      Objects.empty() || Marks & MadeUp
          ? std::nullopt
          : read(From.Address[First] + From.Offset, First, From.Type, Marks);
  if (!Leader)
    return false;
  if (From.Address.uniform() &&
      Sites.Objects[objectOf(From.Address.Shared + From.Offset)].Described.Memory !=
          Space::Private) {
    Result.set(*Leader, taint::bent(Marks));
    return true;
  }
  int64_t *Out = Store.overwrite(Result);
  std::fill_n(Out, Store.Items, *Leader);
  for (const unsigned Item : From.Active.set_bits()) {
    const auto Own = read(From.Address[Item] + From.Offset, Item, From.Type, Marks);
    if (!Own)
      return false;
    Out[Item] = *Own;
  }
  if (Marks & taint::Given && !agreeWithin(From.Address, From.Active, Store.Items))
    Marks |= taint::Gathered;
  if (agreeWithin(Result, From.Active, Store.Items) && !(Marks & taint::Item))
    Result.set(*Leader, 0);
  Result.Marks = taint::bent(Marks);
  return true;
}

void Replay::store(const Register &Value, const Memory::Place &To, Taint Control) {
  const bool Known = !((Value.Marks | Control) & MadeUp);
  for (const unsigned Item : To.Active.set_bits()) {
    const int64_t Address = To.Address[Item] + To.Offset;
    const size_t Number = objectOf(Address) < Objects.size() ? objectOf(Address) : UnknownObject;
    const int64_t Offset = offsetOf(Address);
    // Nobody knows which bytes these are.
    if (Number == UnknownObject || (To.Address.Marks | Control) & MadeUp || Offset < 0 ||
        Offset % bytesOf(To.Type) != 0)
      return forget(Number);
    Object &Held = Objects[Number];
    Page &Own = Held.Pages[pageOf(Number, Offset, Item)];
    const uint64_t Bytes = ((uint64_t{1} << bytesOf(To.Type)) - 1) << Offset % PageBytes;
    encode(&Own.Bytes[Offset % PageBytes], Value[Item], To.Type);
    Own.Written |= Bytes;
    Own.Known = Known ? Own.Known | Bytes : Own.Known & ~Bytes;
    Own.Fresh = (std::exchange(Own.Skips, Held.Skips) == Held.Skips ? Own.Fresh : 0) | Bytes;
    Held.Marks |= To.Address.Marks | Control | (Known ? Value.Marks : 0);
  }
}

void Replay::readPixel(Register &Result, const PixelRead &Read, std::array<const Register *, 3> At,
                       LaneTypes Types) {
  const auto Sampler = Setting.Samplers.find(Read.SamplerParameter.value_or(~0U));
  const Taint Marks = At[0]->Marks | At[1]->Marks | At[2]->Marks;
  if (Objects[Read.Object].Given.empty() || Marks & MadeUp ||
      (Read.SamplerParameter && Sampler == Setting.Samplers.end()))
    return;
  const ImageReader Image(Setting.Images.at(Read.Object), Objects[Read.Object].Given, Read.Channel);
  const auto ReadFor = [&](unsigned Item) {
    std::array<double, 3> Place = {};
    for (const auto [Coordinate, Own] : llvm::zip(Place, At))
      Coordinate = Types.Source.Float ? asReal((*Own)[Item]) : static_cast<double>((*Own)[Item]);
    const double Value = Image.read(Place, Read.SamplerParameter ? Sampler->second : Read.Sampler);
    return Types.Result.Float ? fromReal(Value, 32)
                              : wrapTo(std::llround(Value), Types.Result.Width);
  };
  Result.set(ReadFor(0), taint::bent(Marks) | taint::Given);
  if (llvm::all_of(At, std::mem_fn(&Register::uniform)))
    return;
  Result.Marks |= taint::Gathered;
  for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items))
    Out[Item] = ReadFor(Item);
}

void Replay::forget(size_t Number) {
  for (const auto [Each, Held] : llvm::enumerate(Objects))
    if (Number == UnknownObject || Number == Each)
      Held = {};
}

void Replay::fillWithZeros(size_t Number) {
  if (Number < Objects.size())
    Objects[Number] = {.Zeros = true};
}

void Replay::markStale(llvm::ArrayRef<unsigned> Numbers) {
  for (const unsigned Each : Numbers)
    ++Objects[Each].Skips;
}

} // namespace kernlint
