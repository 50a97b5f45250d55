#include "AccessTable.h"

#include "Finders.h"
#include "kernlint/Core/Lists.h"
#include "kernlint/Kernel/BackwardWalk.h"

#include <numeric>

namespace kernlint {
namespace {

/// Memory stays bounded however much a group touches.
constexpr size_t MostCells = 1 << 17;

llvm::BitVector steeringLoads(const KernelModel &Model) {
  llvm::BitVector Found(Model.Sites.Accesses.size());
  for (const llvm::Loop *Each : Model.Flow.Loops) {
    if (!Model.Sites.hasBarrierIn(*Each))
      continue;
    BackwardWalk Walk;
    for (const llvm::BasicBlock *Block : Each->blocks())
      Walk.add({Each->isLoopExiting(Block) ? conditionOf(*Block) : nullptr});
    while (const llvm::Instruction *Next = Walk.next()) {
      if (!Each->contains(Next) || llvm::isa<llvm::PHINode>(Next))
        continue;
      if (!llvm::isa<llvm::LoadInst>(Next))
        Walk.through(*Next);
      else if (const std::optional<unsigned> Site = Model.Sites.accessBy(*Next))
        Found.set(*Site);
    }
  }
  return Found;
}

} // namespace

AccessTable::AccessTable(const KernelModel &Model, const Scenario &Setting,
                         const Measurements &Facts)
    : Shared(Facts.Buffers.size()), Ran(Model.Flow.Blocks.size()), Steers(steeringLoads(Model)),
      Model(Model), Setting(Setting), Facts(Facts), Buffers(Facts.Buffers), Same(Buffers.size()),
      Shifts(Buffers.size()), Written(Buffers.size()), CellBytes(Buffers.size()) {
  std::iota(Same.begin(), Same.end(), 0);
  for (const auto &[First, Later, Shift] : Facts.Aliases) {
    Same[Later] = Same[First];
    Shifts[Later] = Shifts[First] + Shift;
  }
  if (std::ranges::count(Model.Sites.Barriers, Scope::Warp, &BarrierSite::Orders))
    Meetings.resize(llvm::divideCeil(Setting.Run.Local.count(), Setting.Run.SubGroup));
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

void AccessTable::onBarrier(const Evaluator &Lanes, unsigned Site) {
  const Scope Orders = Model.Sites.Barriers[Site].Orders;
  const Barrier &Passed = Model.Sites.Barriers[Site].Described;
  if (Orders == Scope::Warp) {
    for (const unsigned Item : Lanes.active().set_bits())
      ++Meetings[Item / Setting.Run.SubGroup];
  } else if (Orders == Scope::Group && Passed.Is != Barrier::Role::Barrier) {
    orderEverything();
  } else if (Orders == Scope::Group) {
    ++Barriers;
    LastBarrier = Site;
    LocalFences += Passed.FencesLocal ? 1 : 0;
    GlobalFences += Passed.FencesGlobal ? 1 : 0;
  }
}

void AccessTable::leaveOut(Shortfall::Kind Why, const SourceRange &At) {
  if (LeftOut.insert({&At, static_cast<unsigned>(Why)}).second)
    addOnce(Unchecked, {Why, At});
}

void AccessTable::onCutShort(const Evaluator &Lanes, unsigned Loop) {
  if (!(Lanes.loops().back().ExitMarks & (taint::Memory | taint::Data)) &&
      llvm::any_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
        return Written[Same[Site.Object]] && Model.Flow.Loops[Loop]->contains(Site.At);
      }))
    leaveOut(Shortfall::Kind::Loop, Facts.Loops[Loop].Where.Range);
}

void AccessTable::onGap(const Evaluator &, std::optional<unsigned> Loop) {
  const auto Inside = [&](const auto &Site) {
    return !Loop || Model.Flow.Loops[*Loop]->contains(Site.At);
  };
  if (!Loop || llvm::any_of(Model.Sites.Barriers, [&](const BarrierSite &Site) {
        return Site.Orders == Scope::Group && Inside(Site);
      }))
    orderEverything();
  if (llvm::any_of(Model.Sites.Barriers, Inside))
    for (unsigned &Count : Meetings)
      ++Count;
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
                           const Register &Value, const Register &Step) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  const bool Local = Described.Memory == Space::Local;
  if (Described.How == AccessSite::Via::Image || (!Local && !Written[Same[Described.Object]]))
    return;
  if ((Address.Marks | Lanes.control()) & (taint::Unreliable | taint::Inputs | taint::Given) ||
      Described.Count || Described.Ambiguous)
    for (const unsigned Object : Model.Sites.objectsBehind(Described.Pointer))
      Shared.set(Object);
  // An index that is nothing but data can be any cell of a local table. One that also has an id in
  // it probably picks from the work-item's own part.
  const bool Wild = Address.Marks & taint::Data;
  if (Address.Marks & taint::Lost && Local)
    leaveOut(Shortfall::Kind::Address, Facts.Accesses[Site].Where.Range);
  if ((Described.Count && (Value.Marks | Step.Marks) & taint::Unreliable) || TakesTurns ||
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
  if (Described.Count) {
    Now.Item = Lanes.active().find_first();
    Now.Address |= Value.Marks | Step.Marks;
    copy(Now, Address[Now.Item], Value[Now.Item], Described.Step ? Step[Now.Item] : 1);
    return;
  }
  for (const unsigned Item : Lanes.active().set_bits()) {
    const size_t Object = objectOf(Address[Item]);
    if (Object == UnknownObject || Object >= Buffers.size() || !CellBytes[Same[Object]])
      continue;
    Now.Item = Item;
    Now.Value = Value[Item];
    Now.Meetings = Meetings.empty() ? 0 : Meetings[subGroupOf(Now)];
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
      Cell *Known = cellAt(startOf(Same[Object]) + Shifts[Object] + Part, Site);
      if (!Known) {
        Shared.set();
        leaveOut(Shortfall::Kind::RaceTable, Facts.Accesses[Site].Where.Range);
        return;
      }
      touch(*Known, Now, Offset);
    }
  }
}

/// Null if the cell is new and the table is full.
AccessTable::Cell *AccessTable::cellAt(int64_t Address, unsigned Site) {
  size_t &Count = CellCounts[Model.Sites.Accesses[Site].Memory == Space::Local ? 1 : 0];
  if (Count == MostCells && !CellAt.contains(Address))
    return nullptr;
  const auto [Entry, New] = CellAt.try_emplace(Address, Cells.size());
  Count += New ? 1 : 0;
  return New ? &Cells.emplace_back() : &Cells[Entry->second];
}

/// Any work-item may be the one that moves an element, so every earlier use is another's. What
/// comes after the copy is ordered by the wait for it.
void AccessTable::copy(Touch Now, int64_t Start, int64_t Count, int64_t Step) {
  const AccessSite &Described = Model.Sites.Accesses[Now.Site];
  const size_t Object = objectOf(Start);
  const int64_t Bytes = Described.Shape.bytes();
  if (Object != Described.Object || !CellBytes[Same[Object]] || Count <= 0 || Count > INT32_MAX ||
      Step <= 0 || Step > INT16_MAX)
    return;
  if (Described.Memory == Space::Local)
    for (const int64_t Element : {int64_t{0}, Count - 1})
      checkBounds(Now, Start + Element * Bytes, (Now.Address | Now.Control) & ~taint::Item);
  const auto Items = static_cast<unsigned>(Setting.shapeOf(Groups.back()).count());
  for (int64_t Element = 0; Items > 1 && Element < std::min<int64_t>(Count, MostCells); ++Element) {
    const int64_t Offset = offsetOf(Start) + Element * Step * Bytes;
    const auto Entry = CellAt.find(startOf(Same[Object]) + Shifts[Object] + Offset);
    if (Entry == CellAt.end())
      continue;
    const Cell &Known = Cells[Entry->second];
    for (const Touch &Before : {Known.Write, Known.Reads[0]}) {
      Now.Item = (Before.Item + Items / 2) % Items;
      Now.Meetings = Before.Meetings;
      if (Before && Before.Group == Now.Group &&
          (kindOf(Before) != AccessKind::Load || kindOf(Now) != AccessKind::Load))
        meet(Before, Now, Offset);
    }
  }
}

bool AccessTable::metInSubGroup(const Touch &Before, const Touch &Now) const {
  return Before.Meetings != Now.Meetings && Before.Group == Now.Group &&
         subGroupOf(Before) == subGroupOf(Now);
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
    else if (!IsOwn(Known.Reads[0]) &&
             (!IsRecent(Known.Reads[1]) ||
              (!Meetings.empty() && subGroupOf(Known.Reads[0]) == subGroupOf(Known.Reads[1]))))
      Known.Reads[1] = Now;
    return;
  }

  Now.ReadFirst =
      llvm::any_of(Known.Reads, [&](const Touch &Read) { return IsOwn(Read) && IsRecent(Read); });
  if (Known.Write && !IsOwn(Known.Write)) {
    meet(Known.Write, Now, Offset);
    Known.ManyWriters |= IsRecent(Known.Write) && !metInSubGroup(Known.Write, Now) &&
                         kindOf(Now) == AccessKind::Store;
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
  if (Model.Sites.Accesses[Before.Site].Atomic && Model.Sites.Accesses[Now.Site].Atomic)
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
  const bool BothStore =
      kindOf(Before) == AccessKind::Store && kindOf(Now) == AccessKind::Store && !Second.Count;
  // Groups cannot be ordered at all, but nor do they share local memory.
  if (SameGroup ? Before.Fences != Now.Fences : !BothStore || Second.Memory == Space::Local)
    return;
  if (metInSubGroup(Before, Now) || !mayAccuse(Before, Now))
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
  } else if ((!(Before.Control & Now.Control & taint::Data) || Steers[Before.Site]) &&
             !Unordered.contains(Key)) {
    // With data on both sides, the two conditions may exclude each other; but all test a loop's.
    Unordered[Key] = Describe();
  }
}

Witness AccessTable::witness(const Touch &Before, const Touch &Now) const {
  Witness Proof = witnessOf(Setting, Groups[Now.Group], Now.Item,
                            Before.Address | Before.Control | Now.Address | Now.Control);
  Proof.Other = Setting.shapeOf(Groups[Before.Group]).at(Before.Item);
  if (Before.Group != Now.Group)
    Proof.OtherGroup = Groups[Before.Group];
  Proof.Assumed.LocalSize =
      !Setting.Run.localIsFixed() &&
      (&Before != &Now || (Now.Address | Now.Control) & (taint::Item | taint::LocalSize));
  // Wider sub-groups might have held both.
  Proof.Assumed.SubGroup |= !Setting.Run.SubGroupKnown && !Meetings.empty() && !Proof.OtherGroup &&
                            Before.Meetings != Meetings[subGroupOf(Before)];
  return Proof;
}

} // namespace kernlint
