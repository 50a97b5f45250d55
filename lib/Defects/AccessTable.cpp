#include "AccessTable.h"

#include <numeric>

namespace kernlint {
namespace {

/// Memory stays bounded however much a group touches.
constexpr size_t MostCells = 1 << 17;

} // namespace

AccessTable::AccessTable(const KernelModel &Model, const Scenario &Setting,
                         const Measurements &Facts)
    : Shared(Facts.Buffers.size()), Model(Model), Setting(Setting), Buffers(Facts.Buffers),
      Same(Buffers.size()), Written(Buffers.size()), CellBytes(Buffers.size()) {
  std::iota(Same.begin(), Same.end(), 0);
  for (const auto &[First, Later] : Facts.Aliases)
    Same[Later] = First;
  for (const auto [Object, Each] : llvm::zip(Same, Model.Sites.Objects))
    Written[Object] = Written[Object] || Each.Written;
  for (const AccessSite &Site : Model.Sites.Accesses) {
    const bool Aligned = Site.Shape.How == AccessShape::Form::Pointer && !Site.Ambiguous;
    for (const unsigned Object : Model.Sites.objectsBehind(Site.Pointer))
      CellBytes[Same[Object]] = std::gcd(
          CellBytes[Same[Object]],
          Aligned && Site.Shape.Components != 3 ? Site.Shape.bytes() : Site.Shape.ElementBytes);
  }
}

void AccessTable::watch(Evaluator &Lanes, const Index &Group) {
  Groups.push_back(Group);
  orderEverything();
  TakesTurns = false;
  Lanes.run(Group, *this);
}

void AccessTable::orderEverything() {
  ++Barriers;
  ++LocalFences;
  ++GlobalFences;
}

void AccessTable::onBarrier(const Evaluator &, unsigned Site) {
  const Barrier &Passed = Model.Sites.Barriers[Site].Described;
  // Collectives and sub-group barriers get the benefit of the doubt.
  if (Passed.Is != Barrier::Role::Barrier || Passed.Joins != Scope::Group) {
    orderEverything();
    return;
  }
  ++Barriers;
  LastBarrier = Site;
  LocalFences += Passed.FencesLocal ? 1 : 0;
  GlobalFences += Passed.FencesGlobal ? 1 : 0;
}

void AccessTable::onGap(const Evaluator &, std::optional<unsigned> Loop) {
  const auto Inside = [&](const auto &Site) {
    return !Loop || Model.Flow.Loops[*Loop]->contains(Site.At);
  };
  if (!Loop || llvm::any_of(Model.Sites.Barriers, Inside))
    orderEverything();
  for (const AccessSite &Site : Model.Sites.Accesses)
    if (Inside(Site))
      Shared.set(Site.Object);
}

void AccessTable::onBranch(const Evaluator &Lanes, Taint Marks, llvm::ArrayRef<Mask>) {
  TakesTurns |= Marks & taint::Atomic && !Lanes.loops().empty();
}

void AccessTable::checkBounds(const Touch &Now, int64_t Address, Taint Marks) {
  const Buffer &Array = Buffers[objectOf(Address)];
  const int64_t Offset = offsetOf(Address);
  const int64_t Bytes = Model.Sites.Accesses[Now.Site].Shape.bytes();
  if (!Array.Bytes || (Offset >= 0 && Offset + Bytes <= *Array.Bytes) ||
      Overruns.contains(Now.Site))
    return;
  // With the local size open, the host may well choose one that fits.
  const bool BySize = Marks & (taint::Item | taint::LocalSize) && !Setting.Run.localIsFixed() &&
                      !(Now.Address & taint::Group);
  if (!BySize && !(Now.Address & (taint::Unreliable | taint::Inputs | taint::GlobalSize)) &&
      !(Now.Control & (taint::Data | taint::Conditional | taint::Stale)))
    Overruns.try_emplace(Now.Site,
                         Stray{static_cast<unsigned>(Now.Site), Offset, witness(Now, Now)});
}

void AccessTable::onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address,
                           const Register &Value, const Register &) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  const bool Local = Described.Memory == Space::Local;
  if (Described.How == AccessSite::Via::Image || (!Local && !Written[Same[Described.Object]]))
    return;
  if (Address.Marks & (taint::Unreliable | taint::Inputs) ||
      Lanes.control() & (taint::Unreliable | taint::Inputs) || Described.Count ||
      Described.Ambiguous)
    for (const unsigned Object : Model.Sites.objectsBehind(Described.Pointer))
      Shared.set(Object);
  // An index that is nothing but data can be any cell of a local table. One that also has an id in
  // it probably picks from the work-item's own part.
  const bool Wild = Address.Marks & taint::Data;
  if (Described.Count || TakesTurns ||
      Lanes.control() & (taint::Forced | taint::Lost | taint::Atomic) ||
      Address.Marks & (taint::Memory | taint::Lost | taint::Stale | taint::Atomic) ||
      (Wild && (!Local || Address.Marks & taint::Item)))
    return;

  Touch Now{.Site = static_cast<int>(Site),
            .Group = static_cast<unsigned>(Groups.size() - 1),
            .Barriers = Barriers,
            .Fences = Local ? LocalFences : GlobalFences,
            .Address = Address.Marks,
            .Control = Lanes.control() | (Value.Marks & (taint::Lost | taint::Stale))};
  for (const unsigned Item : Lanes.active().set_bits()) {
    const size_t Object = objectOf(Address[Item]);
    if (Object == UnknownObject || Object >= Buffers.size() || !CellBytes[Same[Object]])
      continue;
    Now.Item = Item;
    Now.Value = Value[Item];
    int64_t Offset = offsetOf(Address[Item]);
    if (Local)
      checkBounds(Now, Address[Item], Address.Marks | Lanes.control());
    if (const int64_t Size = Buffers[Object].Bytes.value_or(0); Wild && Size > 0)
      Offset = (Offset % Size + Size) % Size;
    const int64_t Unit = CellBytes[Same[Object]];
    // A misaligned access would share cells with its neighbours without sharing bytes.
    if (Offset % Unit != 0)
      continue;
    for (int64_t Part = Offset; Part < Offset + Described.Shape.bytes(); Part += Unit) {
      if (Cells.size() == MostCells) {
        Shared.set();
        return;
      }
      const auto [Entry, New] = CellAt.try_emplace(startOf(Same[Object]) + Part, Cells.size());
      if (New)
        Cells.emplace_back();
      touch(Cells[Entry->second], Now, Offset);
    }
  }
}

void AccessTable::touch(Cell &Known, Touch Now, int64_t Offset) {
  const auto IsOwn = [&](const Touch &Each) {
    return Each && Each.Item == Now.Item && Each.Group == Now.Group;
  };
  const auto IsRecent = [&](const Touch &Each) { return Each && Each.Fences == Now.Fences; };
  if (!IsRecent(Known.Write))
    Known.ManyWriters = false;

  if (kindOf(Now) == AccessKind::Load) {
    // Where many have written, the collision is the finding.
    if (Known.Write && !IsOwn(Known.Write) && !Known.ManyWriters)
      meet(Known.Write, Now, Offset);
    if (!IsRecent(Known.Reads[0]))
      Known.Reads = {Now,
                     Known.Reads[0] && !IsOwn(Known.Reads[0]) ? Known.Reads[0] : Known.Reads[1]};
    else if (!IsOwn(Known.Reads[0]) && !IsRecent(Known.Reads[1]))
      Known.Reads[1] = Now;
    return;
  }

  Now.ReadFirst =
      llvm::any_of(Known.Reads, [&](const Touch &Read) { return IsOwn(Read) && IsRecent(Read); });
  if (Known.Write && !IsOwn(Known.Write)) {
    meet(Known.Write, Now, Offset);
    Known.ManyWriters |= IsRecent(Known.Write) && kindOf(Now) == AccessKind::Store;
  }
  for (const Touch &Read : Known.Reads)
    if (Read && !IsOwn(Read))
      meet(Read, Now, Offset);
  Known.Write = Now;
}

/// Leaves out the pairs that ordinary, correct idioms produce.
bool AccessTable::mayAccuse(const Touch &Before, const Touch &Now) const {
  if (Before.Address & Now.Address & taint::Data)
    return false;
  if (kindOf(Before) == AccessKind::Atomic && kindOf(Now) == AccessKind::Atomic)
    return false;
  // A plain look before an atomic update is how a maximum or a float sum is done.
  const bool LookThenAtomic = kindOf(Before) == AccessKind::Load
                                  ? kindOf(Now) == AccessKind::Atomic
                                  : kindOf(Before) == AccessKind::Atomic &&
                                        kindOf(Now) == AccessKind::Load && Now.Site < Before.Site;
  return !LookThenAtomic;
}

void AccessTable::meet(const Touch &Before, const Touch &Now, int64_t Offset) {
  const AccessSite &Second = Model.Sites.Accesses[Now.Site];
  const bool SameGroup = Before.Group == Now.Group;
  if (SameGroup)
    Shared.set(Second.Object);
  const bool BothStore = kindOf(Before) == AccessKind::Store && kindOf(Now) == AccessKind::Store;
  // Groups cannot be ordered at all, but nor do they share local memory.
  if (SameGroup ? Before.Fences != Now.Fences : !BothStore || Second.Memory == Space::Local)
    return;
  if (!mayAccuse(Before, Now))
    return;

  const SitePair Key(Before.Site, Now.Site);
  const bool Waited = SameGroup && Before.Barriers != Now.Barriers;
  // A global load has its value before its work-item passes a barrier, whatever the flags.
  if (Waited && kindOf(Before) == AccessKind::Load && Second.Memory != Space::Local)
    return;
  const auto Describe = [&] {
    return Hazard{Waited ? Hazard::Cause::WrongFence : Hazard::Cause::NoBarrier,
                  Key.first,
                  Key.second,
                  Offset,
                  LastBarrier,
                  SameGroup && Now.Site < Before.Site,
                  witness(Before, Now)};
  };
  if (BothStore && !Waited) {
    const bool Differ = Before.Value != Now.Value &&
                        !((Before.Control | Now.Control) & (taint::Lost | taint::Stale));
    const auto Known = Collisions.find(Key);
    if (Known == Collisions.end() || (Differ && !Known->second.Differ))
      Collisions[Key] = {
          Describe(), Differ, Before.ReadFirst && Now.ReadFirst,
          ((Before.Control | Now.Control | Before.Address | Now.Address) & taint::Data) != 0};
  } else if (!(Before.Control & Now.Control & taint::Data) && !Unordered.contains(Key)) {
    // With data on both sides, the two conditions may exclude each other.
    Unordered[Key] = Describe();
  }
}

Witness AccessTable::witness(const Touch &Before, const Touch &Now) const {
  const Extent Shape = Setting.shapeOf(Groups[Now.Group]);
  Witness Proof{Groups[Now.Group], Shape.at(Now.Item),
                Setting.shapeOf(Groups[Before.Group]).at(Before.Item)};
  Proof.Local = Shape;
  if (Before.Group != Now.Group)
    Proof.OtherGroup = Groups[Before.Group];
  Proof.Assumed = Setting.behind(Before.Address | Before.Control | Now.Address | Now.Control);
  Proof.Assumed.LocalSize =
      !Setting.Run.localIsFixed() &&
      (&Before != &Now || (Now.Address | Now.Control) & (taint::Item | taint::LocalSize));
  Proof.Assumed.GlobalSize |= !Setting.Run.GlobalGiven && Proof.Group != Index{};
  return Proof;
}

} // namespace kernlint
