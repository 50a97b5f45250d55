#include "AccessSites.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <algorithm>
#include <numeric>

namespace kernlint {
namespace {

using namespace llvm;
using Form = AccessShape::Form;
using Kind = Builtin::Kind;
using Via = AccessSite::Via;

constexpr uint64_t WidestElement = 16;

AccessShape aggregateShape(uint64_t Bytes, uint64_t Alignment) {
  // A longer copy is a loop, and its first bytes show its pattern.
  constexpr uint64_t Longest = 1024;
  Bytes = std::clamp<uint64_t>(Bytes, 1, Longest);
  const uint64_t Element = std::gcd(Bytes, std::min(Alignment, WidestElement));
  return {Form::Aggregate, static_cast<unsigned>(Element), static_cast<unsigned>(Bytes / Element)};
}

AccessShape shapeOf(Type *Moved, const DataLayout &Layout) {
  if (Moved->isAggregateType())
    return aggregateShape(Layout.getTypeStoreSize(Moved), Layout.getABITypeAlign(Moved).value());
  return {Form::Pointer, static_cast<unsigned>(Layout.getTypeStoreSize(Moved->getScalarType())),
          componentsOf(Moved)};
}

AccessSite vectorFunction(CallBase &Call, const Builtin &Called) {
  const bool Stores = Called.Is == Kind::VectorStore;
  AccessSite Site{&Call, Via::Call, Stores ? AccessKind::Store : AccessKind::Load};
  Site.Stored = Stores ? Call.getArgOperand(0) : nullptr;
  Site.Index = Call.getArgOperand(Stores ? 1 : 0);
  Site.Pointer = Call.getArgOperand(Stores ? 2 : 1);
  Site.Shape = shapeOf(Stores ? Site.Stored->getType() : Call.getType(), Call.getDataLayout());
  if (Called.has(Builtin::Halves))
    Site.Shape.ElementBytes = 2;
  const bool Aligned = Called.has(Builtin::Aligned);
  if (!Aligned && Site.Shape.Components > 1)
    Site.Shape.How = Form::VectorFunction;
  const unsigned Slots = Aligned && Site.Shape.Components == 3 ? 4 : Site.Shape.Components;
  Site.IndexBytes = int64_t{Slots} * Site.Shape.ElementBytes;
  Site.Alignment = Aligned ? Site.IndexBytes : Site.Shape.ElementBytes;
  return Site;
}

AccessSite secondResult(CallBase &Call, const Builtin &Called) {
  AccessSite Site{&Call, Via::Call, AccessKind::Store};
  Site.Pointer = Call.getArgOperand(Call.arg_size() - 1);
  Site.Shape = shapeOf(Call.getType(), Call.getDataLayout());
  Site.Shape.ElementBytes = Called.Detail ? Called.Detail : Site.Shape.ElementBytes;
  Site.Alignment = std::bit_ceil(Site.Shape.bytes());
  return Site;
}

AccessSite atomicFunction(CallBase &Call, const Builtin &Called) {
  AccessSite Site{.At = &Call,
                  .How = Via::Call,
                  .Kind = Called.has(Builtin::OnlyLoads)    ? AccessKind::Load
                          : Called.has(Builtin::OnlyStores) ? AccessKind::Store
                                                            : AccessKind::Atomic,
                  .Pointer = Call.getArgOperand(0),
                  .Atomic = true};
  if (const unsigned Place = Called.has(Builtin::Swaps) ? 2 : 1;
      Site.Kind != AccessKind::Load && Place < Call.arg_size())
    Site.Operand = Call.getArgOperand(Place);
  // The type of the object is that of the result, or else that of the first value given.
  SmallVector<Type *> Types = {Call.getType()};
  for (const Value *Operand : drop_begin(Call.args()))
    Types.push_back(Operand->getType());
  const auto *Number = find_if(Types, [](Type *Each) { return Each->getScalarSizeInBits() >= 16; });
  if (Number != Types.end())
    Site.Shape = shapeOf(*Number, Call.getDataLayout());
  Site.Alignment = Site.Shape.bytes();
  return Site;
}

/// The element type of an async copy shows only in its mangled name.
AccessShape copiedElement(StringRef Mangled) {
  StringRef Type = Mangled.substr(Mangled.find("U3AS")).drop_front(strlen("U3AS0"));
  unsigned Components = 1;
  if (Type.consume_front("Dv") && !Type.consumeInteger(10, Components))
    Type.consume_front("_");
  const char Letter = Type.empty() ? 'i' : Type.front();
  const unsigned Bytes = StringRef("cah").contains(Letter)   ? 1
                         : StringRef("stD").contains(Letter) ? 2
                         : StringRef("lmd").contains(Letter) ? 8
                                                             : 4;
  return {Form::Pointer, Bytes, Components == 3 ? 4 : Components};
}

SmallVector<AccessSite, 2> asyncCopy(CallBase &Call, const Builtin &Called) {
  SmallVector<AccessSite, 2> Sides;
  for (const unsigned Operand : {1, 0}) {
    AccessSite Site{&Call, Via::AsyncCopy, Operand ? AccessKind::Load : AccessKind::Store};
    Site.Shape = copiedElement(Call.getCalledFunction()->getName());
    Site.Pointer = Call.getArgOperand(Operand);
    Site.Count = Call.getArgOperand(2);
    if (Called.has(Builtin::Strided) &&
        Site.Pointer->getType()->getPointerAddressSpace() == GlobalSpace)
      Site.Step = Call.getArgOperand(3);
    Sides.push_back(Site);
  }
  return Sides;
}

AccessSite imageFunction(CallBase &Call, const Builtin &Called) {
  const bool Writes = Called.Is == Kind::ImageWrite || Called.Is == Kind::BlockStore;
  Value *Pixel = Writes ? Call.getArgOperand(Call.arg_size() - 1) : &Call;
  return {.At = &Call,
          .How = Via::Image,
          .Kind = Writes ? AccessKind::Store : AccessKind::Load,
          .Memory = Space::Image,
          .Shape = shapeOf(Pixel->getType(), Call.getDataLayout()),
          .Pointer = Call.getArgOperand(0),
          .Operand = Writes ? Pixel : nullptr};
}

/// One access for each component, since a work-item's components lie a sub-group apart.
SmallVector<AccessSite, 2> blockFunction(CallBase &Call, const Builtin &Called) {
  if (!Call.getArgOperand(0)->getType()->isPointerTy())
    return {imageFunction(Call, Called)};
  const bool Stores = Called.Is == Kind::BlockStore;
  AccessSite Site{&Call, Via::Call, Stores ? AccessKind::Store : AccessKind::Load};
  Site.Pointer = Call.getArgOperand(0);
  Site.Stored = Stores ? Call.getArgOperand(Call.arg_size() - 1) : nullptr;
  Type *Moved = Stores ? Site.Stored->getType() : Call.getType();
  Site.Shape = shapeOf(Moved->getScalarType(), Call.getDataLayout());
  SmallVector<AccessSite, 2> Rows;
  for (unsigned Row = 0; Row < componentsOf(Moved); ++Row)
    Rows.emplace_back(Site).Row = Row;
  return Rows;
}

SmallVector<AccessSite, 2> blockCopy(MemIntrinsic &Copy) {
  const auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  const uint64_t Bytes = Length ? Length->getZExtValue() : 1;
  SmallVector<AccessSite, 2> Sides;
  if (auto *Transfer = dyn_cast<MemTransferInst>(&Copy))
    Sides.push_back(
        {.At = &Copy,
         .Kind = AccessKind::Load,
         .Shape = aggregateShape(Bytes, Transfer->getSourceAlign().valueOrOne().value()),
         .Pointer = Transfer->getRawSource()});
  Sides.push_back({.At = &Copy,
                   .Kind = AccessKind::Store,
                   .Shape = aggregateShape(Bytes, Copy.getDestAlign().valueOrOne().value()),
                   .Pointer = Copy.getRawDest()});
  return Sides;
}

} // namespace

SmallVector<AccessSite, 2> accessesOf(Instruction &At) {
  if (Value *Pointer = getLoadStorePointerOperand(&At)) {
    auto *Store = dyn_cast<StoreInst>(&At);
    const AccessShape Shape = shapeOf(getLoadStoreType(&At), At.getDataLayout());
    return {{.At = &At,
             .Kind = Store ? AccessKind::Store : AccessKind::Load,
             .Shape = Shape,
             .Pointer = Pointer,
             .Stored = Store ? Store->getValueOperand() : nullptr,
             .Alignment = std::min<unsigned>(getLoadStoreAlignment(&At).value(),
                                             std::bit_ceil(Shape.bytes()))}};
  }
  if (auto *Copy = dyn_cast<MemIntrinsic>(&At))
    return blockCopy(*Copy);
  auto *Call = dyn_cast<CallBase>(&At);
  if (!Call || Call->arg_empty())
    return {};
  switch (const Builtin Called = classify(*Call); Called.Is) {
  case Kind::VectorLoad:
  case Kind::VectorStore:
    return {vectorFunction(*Call, Called)};
  case Kind::BlockLoad:
  case Kind::BlockStore:
    return blockFunction(*Call, Called);
  case Kind::Atomic:
    return {atomicFunction(*Call, Called)};
  case Kind::AsyncCopy:
    return asyncCopy(*Call, Called);
  case Kind::ImageRead:
  case Kind::ImageWrite:
    return {imageFunction(*Call, Called)};
  default:
    // LLVM has an frexp of its own, which returns both results.
    if (Called.has(Builtin::StoresLast) && Call->args().end()[-1]->getType()->isPointerTy())
      return {secondResult(*Call, Called)};
    return {};
  }
}

} // namespace kernlint
