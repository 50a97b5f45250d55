#include "kernlint/Lanes/Machine.h"

#include "llvm/ADT/Sequence.h"

#include <algorithm>

namespace kernlint {
namespace {

using Class = LaneFunction::Class;

/// Whether the result still grows evenly from group to group, if the operands do.
bool keepsLinear(const LaneFunction &Function, const Register &A, const Register &B) {
  const auto IsFactor = [](const Register &Each) {
    return Each.uniform() && !(Each.Marks & taint::Group);
  };
  return Function.Is == Class::Sum || (Function.Is == Class::Product &&
                                       (IsFactor(B) || (IsFactor(A) && Function.Name != "#shl")));
}

} // namespace

Machine::Machine(const Bytecode &Code, const Inventory &Sites, const Scenario &Setting,
                 unsigned Lanes, Mode Style)
    : Store(Setting.Run.Local.count()), Contents(Sites, Store, Lanes, Style.Faithful),
      Known(Code, Sites, Setting, Store), WideCost(2 + Store.Items / 16), Code(Code),
      Setting(Setting), Lanes(Lanes), Style(Style), Registers(Code.RegisterCount) {
  for (const Bytecode::Preset &Each : Code.Constants)
    Registers[Each.Target].set(
        llvm::any_of(Setting.Nulls, [&](unsigned Null) { return Each.Value == startOf(Null); })
            ? 0
            : Each.Value,
        Each.Added);
  for (const auto [Number, Each, Declared] : llvm::enumerate(Setting.Inputs, Sites.Inputs)) {
    Register &Value = Registers[Code.Inputs[Number]];
    Value.set(Each.Lane, Each.Given ? 0 : taint::input(Number));
    if (const unsigned Struct = Sites.objectAt(Declared.Source))
      Contents.Members[startOf(Struct) + Declared.Offset] = {
          Value, {static_cast<uint8_t>(8 * Declared.Bytes), Declared.Is == Parameter::Role::Float}};
  }
}

void Machine::startGroup(const Index &Position) {
  Group = Position;
  Tosses = 0;
  Contents.startGroup();
  Known.startGroup();
  if (Shape == Setting.shapeOf(Position))
    return;
  Shape = Setting.shapeOf(Position);
  for (std::vector<int64_t> &Ids : LocalIds)
    Ids.assign(Store.Items, 0);
  for (int64_t Item = 0; Item < Shape.count(); ++Item)
    for (const Index Id = Shape.at(Item); const unsigned D : {0, 1, 2})
      LocalIds[D][Item] = Id[D];
}

/// Returns whether that leaves nothing to the stand-ins.
bool Machine::replay(const Op &Operation, const Mask &Active, std::optional<Taint> Control) {
  // Each lane looks its bytes up by itself.
  constexpr int64_t LookUpCost = 3;
  const auto [A, B, C] = Operation.Operands;
  Register &Result = Registers[Operation.Result];
  const Memory::Place Place{Registers[A], Operation.Number, Operation.Types.Source, Active};
  switch (Operation.Does) {
  case Op::Code::Load:
  case Op::Code::PrivateLoad:
    Spent += Place.Address.uniform() ? 1 : LookUpCost * WideCost;
    return Known.load(Result, Place);
  case Op::Code::Store:
  case Op::Code::PrivateStore:
    Spent += LookUpCost * WideCost;
    if (Code.Replays)
      Known.store(Registers[B], Place, Control.value_or(0));
    return false;
  case Op::Code::Pixel:
    Spent += LookUpCost * WideCost;
    Known.readPixel(Result, Code.Pixels[Operation.Number],
                    {&Registers[A], &Registers[B], &Registers[C]}, Operation.Types);
    return true;
  case Op::Code::PrivateFill:
    if (const size_t Filled = objectOf(Place.Address[Active.find_first()]);
        Code.Replays && B == ZeroReg && !Control)
      Known.fillWithZeros(Filled);
    else
      Known.forget(Filled);
    return false;
  case Op::Code::Forget:
    Known.forget(Operation.Number);
    return false;
  default:
    return false;
  }
}

void Machine::apply(const Op &Operation, const Mask &Active, std::optional<Taint> Control) {
  Register &Result = Registers[Operation.Result];
  const Memory::Place Place{Registers[Operation.Operands[0]], Operation.Number,
                            Operation.Types.Result, Active};
  switch (Operation.Does) {
  case Op::Code::Compute:
    compute(Operation);
    break;
  case Op::Code::Opaque:
    opaque(Operation);
    break;
  case Op::Code::Query:
    query(Operation);
    break;
  case Op::Code::ImageSide:
    imageSide(Operation);
    break;
  case Op::Code::Collective:
    collective(Operation, Active);
    break;
  case Op::Code::Load:
    Contents.loadShared(Result, Place);
    break;
  case Op::Code::PrivateLoad:
    Contents.loadPrivate(Result, Place);
    break;
  case Op::Code::PrivateStore:
    Contents.storePrivate(Registers[Operation.Operands[1]], Place, Control);
    Spent += WideCost;
    break;
  case Op::Code::PrivateFill:
    Contents.fillPrivate(Place.Address[Active.find_first()],
                         Registers[Operation.Operands[1]].Shared, Control.has_value());
    break;
  case Op::Code::Forget:
    Contents.forgetPrivate(Operation.Number);
    break;
  default:
    break;
  }
}

void Machine::execute(const Op &Operation, const Mask &Active, std::optional<Taint> Control) {
  if (Setting.Contents.empty() || !replay(Operation, Active, Control))
    apply(Operation, Active, Control);
  Register &Result = Registers[Operation.Result];
  const NumberType Type = Operation.Types.Result;
  if (!Setting.Results.empty() && Result.Marks & (taint::Memory | taint::Data | taint::Given) &&
      llvm::is_contained({Op::Code::Load, Op::Code::Opaque, Op::Code::PrivateLoad, Op::Code::Pixel},
                         Operation.Does))
    if (const auto Chosen = Setting.Results.find(Operation.Origin); Chosen != Setting.Results.end())
      Result.set(Type.Float ? fromReal(Chosen->second, Type.Width)
                            : wrapTo(static_cast<int64_t>(Chosen->second), Type.Width),
                 taint::Memory | (Result.Marks & (taint::Lost | taint::Atomic)));
  Spent += Result.Lanes && Result.Lanes == Result.Storage ? WideCost : 1;
}

void Machine::compute(const Op &Operation) {
  const LaneFunction &Function = *Operation.Function;
  const Register &A = Registers[Operation.Operands[0]];
  const Register &B = Registers[Operation.Operands[1]];
  const Register &C = Registers[Operation.Operands[2]];
  Register &Result = Registers[Operation.Result];

  // Whatever the data is, `x & 0` is 0.
  if (Function.Is == Class::Mask || Function.Name == "#mul") {
    for (const Register *Each : {&A, &B}) {
      if (Each->uniform() && Each->Shared == 0 && !(Each->Marks & taint::Data)) {
        Result.set(0, taint::bent(Each->Marks));
        return;
      }
    }
  }

  Taint Marks = A.Marks | B.Marks | C.Marks;
  if ((A.Marks | B.Marks) & taint::Group ? !keepsLinear(Function, A, B)
                                         : C.Marks & taint::Group && Function.Is != Class::Product)
    Marks |= taint::Bent;
  if (A.uniform() && B.uniform() && C.uniform()) {
    Function.Apply(&A.Shared, &B.Shared, &C.Shared, &Result.Shared, 1, Operation.Types);
    Result.set(Result.Shared, Marks);
  } else if (Marks & taint::Noise && !Style.Faithful && Function.Is == Class::Compares) {
    tossCoins(Result, Marks & ~taint::Noise);
  } else if (Marks & taint::Noise && !Style.Faithful &&
             (Function.Is == Class::Scrambles || A.Marks & B.Marks & taint::Noise)) {
    Store.setNoise(Result, Operation.Types.Result, Operation.Result, Marks);
  } else {
    const int64_t *First = Store.spread(A, 0);
    const int64_t *Second = Function.Arity > 1 ? Store.spread(B, 1) : First;
    const int64_t *Third = Function.Arity > 2 ? Store.spread(C, 2) : First;
    Function.Apply(First, Second, Third, Store.overwrite(Result), Store.Items, Operation.Types);
    Result.Marks = Marks;
  }
}

/// Half of the group goes each way, and a different half each time.
void Machine::tossCoins(Register &Result, Taint Marks) {
  const bool ByWarp = !Style.SplitWarps && Store.Items > Lanes;
  const unsigned Run = ByWarp ? Lanes : Style.SplitWarps ? 1 : (Store.Items + 1) / 2;
  const unsigned Patterns = std::bit_ceil((Store.Items + Run - 1) / Run) - 1;
  const uint64_t Toss = Tosses++;
  const uint64_t Pattern = 1 + Toss % std::max(1U, Patterns);
  int64_t *Out = Store.overwrite(Result);
  for (unsigned First = 0; First < Store.Items; First += Run)
    std::fill_n(Out + First, std::min(Run, Store.Items - First),
                (std::popcount(First / Run & Pattern) + Toss / 3) % 2 ? 0 : -1);
  Result.Marks = Marks;
}

void Machine::opaque(const Op &Operation) {
  const Register &A = Registers[Operation.Operands[0]];
  const Register &B = Registers[Operation.Operands[1]];
  const Register &C = Registers[Operation.Operands[2]];
  Register &Result = Registers[Operation.Result];
  const NumberType Type = Operation.Types.Result;
  const auto Mix = [&](unsigned Item) {
    return scramble(A[Item] + scramble(B[Item] + scramble(C[Item] + Operation.Number)));
  };
  Taint Marks = A.Marks | B.Marks | C.Marks | Operation.Added;
  if (A.uniform() && B.uniform() && C.uniform() && !(Operation.Added & taint::Data)) {
    Result.set(standIn(Type, Mix(0)), taint::bent(Marks) | taint::Memory);
    return;
  }
  // An image holds data. Any other unknown function of the ids is merely beyond the evaluator.
  if (Operation.Added & taint::Memory)
    Marks &= taint::Lost;
  else if (!(Marks & taint::Data))
    Marks |= taint::Lost;
  Store.setNoise(Result, Type, Operation.Result, Marks);
  if (Style.Faithful && !(Operation.Added & taint::Data))
    for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items))
      Out[Item] = LaneStore::noise(Type, Mix(Item));
}

void Machine::queryDimension(Register &Result, Query Asked, uint64_t Dimension) {
  const Launch &Run = Setting.Run;
  const Taint GlobalGuess = Run.GlobalGiven ? 0 : taint::GlobalSize;
  const Taint LocalGuess = Run.LocalOrigin == LocalSizeOrigin::Inferred ? taint::LocalSize : 0;
  const Taint OffsetGuess = Run.OffsetKnown ? 0 : taint::GlobalSize;
  const bool IsId = Asked == Query::GlobalId || Asked == Query::LocalId || Asked == Query::GroupId;
  if (Dimension > 2) {
    Result.set(IsId || Asked == Query::GlobalOffset ? 0 : 1, 0);
    return;
  }
  const auto D = static_cast<unsigned>(Dimension);
  const Taint ByGroup = Run.Global[D] > Run.Local[D] ? taint::Group : 0;
  switch (Asked) {
  case Query::GlobalId:
    Result.set(Run.Offset[D] + Group[D] * Run.Local[D], taint::Item | ByGroup | OffsetGuess);
    if (Shape[D] > 1)
      for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items))
        Out[Item] = Result.Shared + LocalIds[D][Item];
    break;
  case Query::LocalId:
    Result.set(0, taint::Item);
    Result.Lanes = Shape[D] > 1 ? LocalIds[D].data() : nullptr;
    break;
  case Query::GroupId:
    Result.set(Group[D], ByGroup);
    break;
  case Query::GlobalOffset:
    Result.set(Run.Offset[D], OffsetGuess);
    break;
  case Query::GlobalSize:
    Result.set(Run.Global[D], GlobalGuess);
    break;
  case Query::GroupCount:
    Result.set(Run.groups()[D], GlobalGuess | LocalGuess);
    break;
  case Query::LocalSize:
    Result.set(Shape[D], LocalGuess | (Run.Global[D] % Run.Local[D] ? ByGroup | taint::Bent : 0));
    break;
  default:
    Result.set(Run.Local[D], LocalGuess);
  }
}

void Machine::query(const Op &Operation) {
  Register &Result = Registers[Operation.Result];
  const Launch &Run = Setting.Run;
  const int64_t Items = Shape.count();
  const int64_t Width = Run.SubGroup;
  const Taint WidthGuess = Run.SubGroupKnown ? 0 : taint::SubGroup;
  const auto ForEachItem = [&](Taint Marks, auto ValueOf) {
    for (int64_t *Out = Store.overwrite(Result); const unsigned Item : llvm::seq(Store.Items))
      Out[Item] = ValueOf(int64_t{Item});
    Result.Marks = Marks;
  };
  switch (const auto Asked = static_cast<Query>(Operation.Number)) {
  case Query::WorkDim:
    Result.set(Run.Global.Dimensions, Run.GlobalGiven ? 0 : taint::GlobalSize);
    break;
  case Query::GlobalLinearId:
    ForEachItem(taint::Item | taint::Group, [&](int64_t Item) {
      int64_t Linear = 0;
      for (const unsigned D : {2, 1, 0})
        Linear = Linear * Run.Global[D] + Group[D] * Run.Local[D] + LocalIds[D][Item];
      return Linear;
    });
    break;
  case Query::LocalLinearId:
    ForEachItem(taint::Item, [](int64_t Item) { return Item; });
    break;
  case Query::SubGroupId:
    ForEachItem(taint::Item | WidthGuess, [&](int64_t Item) { return Item / Width; });
    break;
  case Query::SubGroupLocalId:
    ForEachItem(taint::Item | WidthGuess, [&](int64_t Item) { return Item % Width; });
    break;
  case Query::SubGroupSize:
    if (Items % Width == 0)
      Result.set(Width, WidthGuess);
    else
      ForEachItem(WidthGuess,
                  [&](int64_t Item) { return std::min(Width, Items - Item / Width * Width); });
    break;
  case Query::MaxSubGroupSize:
    Result.set(Width, WidthGuess);
    break;
  case Query::SubGroupCount:
    Result.set((Items + Width - 1) / Width,
               WidthGuess | (Run.LocalOrigin == LocalSizeOrigin::Inferred ? taint::LocalSize : 0));
    break;
  default: {
    const Register &Dimension = Registers[Operation.Operands[0]];
    queryDimension(Result, Asked, Dimension[0]);
    Result.Marks |= Dimension.Marks | (Dimension.uniform() ? 0 : taint::Lost);
  }
  }
}

/// An image whose size was not given is taken to be as large as the launch.
void Machine::imageSide(const Op &Operation) {
  Register &Result = Registers[Operation.Result];
  const int64_t Side = Registers[Operation.Operands[0]].Shared;
  const auto Given = Setting.Images.find(Operation.Number);
  queryDimension(Result, Query::GlobalSize, Side);
  if (Given == Setting.Images.end())
    Result.Marks |= taint::Memory;
  else
    Result.set(Side < 3 ? Given->second.Pixels[Side] : 0, 0);
}

void Machine::collective(const Op &Operation, const Mask &Active) {
  using Kind = Exchange;
  const Collective &Called = Code.Collectives[Operation.Number];
  const Register &Value = Registers[Operation.Operands[0]];
  const Register &Lane = Registers[Operation.Operands[1]];
  Register &Result = Registers[Operation.Result];
  const unsigned Width = Called.WholeGroup ? Store.Items : Setting.Run.SubGroup;
  int64_t *Out = Store.overwrite(Result);

  for (unsigned First = 0; First < Store.Items; First += Width) {
    const unsigned End = std::min(First + Width, Store.Items);
    std::optional<int64_t> Sum;
    for (unsigned Item = First; Item < End; ++Item) {
      if (!Called.Combine) {
        const uint64_t From =
            Called.Is == Kind::ShuffleXor ? (Item - First) ^ Lane[Item] : Lane[Item];
        Out[Item] = Value[First + From % (End - First)];
        continue;
      }
      const int64_t Before = Sum.value_or(0);
      int64_t After = Value[Item];
      if (Sum)
        Called.Combine->Apply(&Before, &After, &After, &After, 1, Operation.Types);
      if (Active[Item])
        Sum = After;
      Out[Item] = Called.Is == Kind::ExclusiveScan ? Before : After;
    }
    if (Called.Is == Kind::Reduce)
      std::fill(Out + First, Out + End, Sum.value_or(0));
  }

  Result.Marks = taint::bent(Value.Marks) | Lane.Marks;
  Result.Marks |= Called.WholeGroup || Setting.Run.SubGroupKnown ? 0 : taint::SubGroup;
  if (Called.Is != Kind::Reduce && Called.Is != Kind::Broadcast) {
    Result.Marks |= taint::Item;
  } else if (Result.Marks &= ~taint::Noise; Called.WholeGroup) {
    const Taint Guessed = Result.Marks & taint::Data ? taint::Memory : 0;
    Result.set(Out[0], (Result.Marks & ~(taint::Data | taint::Item)) | Guessed);
  }
}

} // namespace kernlint
