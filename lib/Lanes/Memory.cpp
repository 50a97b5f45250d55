#include "kernlint/Lanes/Memory.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"

#include "Bytes.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr int64_t WidestCell = 8;

} // namespace

int64_t standIn(NumberType Type, uint64_t Position) {
  const auto Step = static_cast<int64_t>(1 + Position % 61);
  if (Type.Float)
    return fromReal(1 + static_cast<double>(Step) / 64, 32);
  return Type.Width == 1 ? -1 : Type.Width <= 8 ? Step : 64 * Step;
}

bool agreeWithin(const Register &Value, const Mask &Active, unsigned Width) {
  if (Value.uniform())
    return true;
  int Leader = -1;
  for (const unsigned Item : Active.set_bits()) {
    if (Leader < 0 || Item / Width != Leader / Width)
      Leader = static_cast<int>(Item);
    else if (Value.Lanes[Item] != Value.Lanes[Leader])
      return false;
  }
  return true;
}

const std::string *Memory::tableAt(size_t Object) {
  if (Object >= Sites.Objects.size() || !Sites.Objects[Object].Contents)
    return nullptr;
  const auto [Entry, New] = Tables.try_emplace(Object);
  if (New) {
    const llvm::Constant *Bytes = llvm::ReadByteArrayFromGlobal(
        llvm::cast<llvm::GlobalVariable>(Sites.Objects[Object].Root), 0);
    if (const auto *Raw = llvm::dyn_cast_or_null<llvm::ConstantDataArray>(Bytes))
      Entry->second = Raw->getRawDataValues();
    else if (Bytes) // All zeros, which is also what lies past the end.
      Entry->second = std::string(1, '\0');
  }
  return Entry->second.empty() ? nullptr : &Entry->second;
}

bool Memory::readTable(Register &Result, const Place &From, size_t Object) {
  const bool IsHalf = From.Type.Float && From.Type.Width == 16;
  const std::string *Table =
      From.Address.Marks & taint::Noise || IsHalf ? nullptr : tableAt(Object);
  if (!Table)
    return false;
  const auto Read = [&](unsigned Item) {
    const int64_t Offset = From.Address[Item] + From.Offset - startOf(Object);
    const bool Inside = Offset >= 0 && Offset + bytesOf(From.Type) <= std::ssize(*Table);
    return Inside ? decode(Table->data() + Offset, From.Type) : 0;
  };
  Result.set(Read(0), taint::bent(From.Address.Marks));
  if (!From.Address.uniform())
    for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items))
      Out[Item] = Read(Item);
  return true;
}

void Memory::loadShared(Register &Result, const Place &From) {
  const int64_t First = From.Address[From.Active.find_first()] + From.Offset;
  if (readTable(Result, From, objectOf(First)))
    return;
  if (const auto Member = Members.find(First);
      Member != Members.end() && From.Address.uniform() && Member->second.second == From.Type) {
    Result.set(Member->second.first.Shared, Member->second.first.Marks | From.Address.Marks);
    return;
  }
  const auto StandInAt = [&](int64_t Address) {
    return standIn(From.Type, static_cast<uint64_t>(offsetOf(Address)) / bytesOf(From.Type));
  };
  // One lane that is alone for now proves nothing about its neighbours.
  const bool Several = From.Address.uniform() || Store.Items == 1 || From.Active.count() > 1;
  const bool MayAgree = Several && !(From.Address.Marks & taint::Noise);
  if (MayAgree && agreeWithin(From.Address, From.Active, Store.Items)) {
    Result.set(StandInAt(First), taint::bent(From.Address.Marks & ~taint::Item) | taint::Memory);
    return;
  }
  const Taint Marks = taint::Data | (From.Address.Marks & (taint::Lost | taint::Atomic));
  const bool ByWarp = MayAgree && agreeWithin(From.Address, From.Active, Lanes);
  if (!ByWarp && !Faithful) {
    Store.setNoise(Result, From.Type, First, Marks);
    return;
  }
  for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items)) {
    const int64_t Address = From.Address[Item] + From.Offset;
    Out[Item] = ByWarp ? StandInAt(Address) : LaneStore::noise(From.Type, Address);
  }
  Result.Marks = Marks;
}

bool Memory::readPrivate(Register &Result, PrivateObject &Object, int64_t Offset,
                         const Place &From) {
  const auto Next = Object.Cells.lower_bound(Offset - WidestCell + 1);
  for (auto Near = Next; Near != Object.Cells.end() && Near->first < Offset + bytesOf(From.Type);
       ++Near) {
    if (Near->first == Offset && Near->second.Type == From.Type) {
      Store.assign(Result, Near->second.Value);
      return true;
    }
    if (Near->first + bytesOf(Near->second.Type) > Offset)
      return false;
  }
  if (!Object.Backing)
    return false;
  if (*Object.Backing)
    loadShared(Result, {Register{.Shared = *Object.Backing}, Offset, From.Type, From.Active});
  else
    Result.set(0, 0);
  return true;
}

void Memory::loadPrivate(Register &Result, const Place &From) {
  const int64_t First = From.Address[From.Active.find_first()];
  const size_t Number = objectOf(First);
  if (Number < Sites.Objects.size() &&
      llvm::isa_and_nonnull<llvm::Argument>(Sites.Objects[Number].Root) &&
      !Private.contains(Number))
    Private[Number].Backing = startOf(Number);
  PrivateObject &Object = Private[Number];

  // The lanes are served one distinct address at a time.
  Mask Waiting = From.Active;
  bool Known = !(From.Address.Marks & taint::Noise);
  for (bool IsFirst = true; Known && Waiting.any(); IsFirst = false) {
    const int64_t Address = From.Address[Waiting.find_first()];
    Known = readPrivate(IsFirst ? Result : Scratch, Object, offsetOf(Address) + From.Offset, From);
    if (From.Address.uniform())
      break;
    Mask Served(Waiting.size());
    for (const unsigned Item : Waiting.set_bits())
      Served[Item] = From.Address[Item] == Address;
    if (Known && !IsFirst)
      Store.blend(Result, Scratch, Served);
    Waiting.reset(Served);
  }
  if (Known)
    Result.Marks |= From.Address.Marks | Object.Marks;
  else
    Store.setNoise(Result, From.Type, First + From.Offset, taint::Lost);
}

void Memory::storePrivate(const Register &Value, const Place &To, std::optional<Taint> Control) {
  const int64_t First = To.Address[To.Active.find_first()];
  if (To.Address.Marks & taint::Data || !agreeWithin(To.Address, To.Active, Store.Items)) {
    forgetPrivate(objectOf(First));
    return;
  }
  PrivateObject &Object = Private[objectOf(First)];
  const int64_t Offset = offsetOf(First) + To.Offset;
  if (Control && readPrivate(Scratch, Object, Offset, To))
    Store.blend(Scratch, Value, To.Active);
  else
    Store.assign(Scratch, Value);
  Scratch.Marks |= Control.value_or(0) | (To.Address.Marks & ~taint::Noise);

  dropCells(Object, Offset, Offset + bytesOf(To.Type));
  Object.Cells[Offset] = {Scratch, To.Type};
  Object.Changed = ++Clock;
  Scratch = {};
  if (!Spare.empty()) {
    Scratch.Storage = Spare.back();
    Spare.pop_back();
  }
}

void Memory::dropCells(PrivateObject &Object, int64_t Begin, int64_t End) {
  for (auto Near = Object.Cells.lower_bound(Begin - WidestCell + 1);
       Near != Object.Cells.end() && Near->first < End;) {
    const int64_t NearEnd = Near->first + bytesOf(Near->second.Type);
    if (NearEnd <= Begin) {
      ++Near;
      continue;
    }
    // What is left of a cell that is partly overwritten is not what the backing holds.
    if (Near->first < Begin || NearEnd > End)
      Object.Backing.reset();
    if (Near->second.Value.Storage)
      Spare.push_back(Near->second.Value.Storage);
    Near = Object.Cells.erase(Near);
  }
}

void Memory::fillPrivate(int64_t Address, int64_t Source, bool Partly) {
  // Where only some work-items fill it, the others either have older contents or never read it.
  const bool HasContents =
      Private.contains(objectOf(Address)) && !Private[objectOf(Address)].Cells.empty();
  forgetPrivate(objectOf(Address));
  if (!Partly || !HasContents)
    Private[objectOf(Address)].Backing = Source;
}

void Memory::forgetPrivate(size_t Number) {
  const auto Forget = [&](PrivateObject &Object) {
    dropCells(Object, -startOf(0), startOf(0));
    Object = {};
  };
  if (Number != UnknownObject)
    Forget(Private[Number]);
  else
    for (auto &Entry : Private)
      Forget(Entry.second);
}

void Memory::markStaleSince(uint64_t Time) {
  for (auto &Entry : Private)
    if (Entry.second.Changed > Time)
      Entry.second.Marks |= taint::Stale;
}

void Memory::startGroup() {
  forgetPrivate(UnknownObject);
  Private.clear();
}

} // namespace kernlint
