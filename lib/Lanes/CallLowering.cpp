// The built-in functions that bear on addresses and conditions.
#include "ValueLowering.h"

#include "kernlint/Language/Exchanges.h"

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Builtin::Kind;

/// What a reduction or a scan folds with; null if the evaluator has no such operation.
const LaneFunction *combinerOf(const Builtin &Called, bool OnFloats) {
  if (Called.Operation == "add")
    return findLaneFunction("#add", OnFloats);
  // An exclusive scan starts from the identity, which is 0 only for a sum.
  return Called.Shares == Exchange::ExclusiveScan ? nullptr
                                                  : findLaneFunction(Called.Operation, OnFloats);
}

} // namespace

Reg ValueLowering::ask(Query Asked, unsigned Dimension) {
  return emit({.Does = Op::Code::Query,
               .Operands = {constant(Dimension)},
               .Number = static_cast<uint32_t>(Asked)});
}

Regs ValueLowering::lowerCall(const CallBase &Call) {
  switch (const Builtin Called = classify(Call); Called.Is) {
  case Kind::WorkItem:
    return {emit({.Does = Op::Code::Query,
                  .Operands = {Call.arg_empty() ? ZeroReg : registersOf(Call.getArgOperand(0))[0]},
                  .Number = static_cast<uint32_t>(Called.Asks)})};
  case Kind::Pure:
    return lowerFunction(Call, Called);
  case Kind::Collective:
    return lowerCollective(Call, Called);
  case Kind::ImageQuery:
    return lowerImageQuery(Call, Called);
  case Kind::Channel:
    return opaque(Call, taint::Data | taint::Lost);
  default:
    // It may read private memory, or, like assembly that reads the lane id, nothing at all.
    return opaque(Call, taint::Lost | (Called.Is == Kind::Helper ? 0 : taint::Data));
  }
}

Regs ValueLowering::lowerFunction(const CallBase &Call, const Builtin &Called) {
  if (Call.arg_empty())
    return opaque(Call, 0);
  const SmallVector<const Value *, 3> Operands(Call.args());
  if (Called.Operation == "#same")
    return registersOf(Operands[0]);
  if (Called.has(Builtin::Converts))
    return lowerConversion(Call, Called);
  // Stand-ins are always finite, so there these tests go by chance, like any other of data.
  if (!Code.Replays && is_contained({"#finite", "#infinite"}, Called.Operation))
    return opaque(Call, 0);
  if (Called.Operation.starts_with("#"))
    return lowerRelation(Call, Called);

  const LaneTypes Types{numberType(Call.getType(), Called.Signed),
                        numberType(Operands[0]->getType(), Called.Signed)};
  const LaneFunction *Function = findLaneFunction(Called.Operation, Types.Source.Float);
  if (!Function || Function->Arity != Operands.size())
    return opaque(Call, 0);
  return eachComponent(Call, Called.Operation, Types, Operands);
}

Regs ValueLowering::lowerConversion(const CallBase &Call, const Builtin &Called) {
  const Value *Operand = Call.getArgOperand(0);
  const StringRef Name = Called.Suffix;
  const Rounding Mode = Name.ends_with("_rte")   ? Rounding::Nearest
                        : Name.ends_with("_rtp") ? Rounding::Up
                        : Name.ends_with("_rtn") ? Rounding::Down
                        : Name.ends_with("_rtz") ? Rounding::TowardZero
                                                 : Rounding::Usual;
  const LaneTypes Types{numberType(Call.getType(), !Name.starts_with("u")),
                        numberType(Operand->getType(), Called.Signed), static_cast<uint8_t>(Mode)};
  const StringRef Operation = Types.Source.Float ? (Types.Result.Float ? "#resize" : "#to-integer")
                              : Types.Result.Float    ? "#to-real"
                              : Name.contains("_sat") ? "#saturate"
                              : Called.Signed         ? "#trunc"
                                                      : "#zext";
  return eachComponent(Call, Operation, Types, {Operand});
}

Reg ValueLowering::isNegative(Reg Value, NumberType Type) {
  return compute("#lt", {Bool, Type}, {Value, ZeroReg});
}

/// Truth is 1 in a scalar, and the sign bit in a vector.
Regs ValueLowering::lowerRelation(const CallBase &Call, const Builtin &Called) {
  const NumberType Type = numberType(Call.getType());
  const bool Vector = Call.getType()->isVectorTy();
  const Regs First = registersOf(Call.getArgOperand(0));
  const Value *LastOperand = Call.getArgOperand(Call.arg_size() - 1);
  const Regs Last = registersOf(LastOperand);
  const NumberType LastType = numberType(LastOperand->getType());
  const auto AsResult = [&](Reg Truth) {
    return Vector ? Truth : compute("#zext", {Type, Bool}, {Truth});
  };

  Regs Result;
  if (Called.Operation == "#compare") {
    const LaneTypes Types{Bool, LastType, Called.Detail};
    for (const auto [Left, Right] : zip(First, Last))
      Result.push_back(AsResult(compute("#compare", Types, {Left, Right})));
  } else if (Called.Operation.ends_with("finite")) {
    const LaneTypes Types{Bool, LastType,
                          static_cast<uint8_t>(Called.Operation == "#finite" ? CmpInst::FCMP_OLT
                                                                             : CmpInst::FCMP_OEQ)};
    for (const Reg Each : First)
      Result.push_back(AsResult(compute(
          "#compare", Types,
          {compute("fabs", {LastType, LastType}, {Each}), constant(fromReal(INFINITY, 64))})));
  } else if (Called.Operation == "#choose") {
    for (const auto [No, Yes, Test] : zip(First, registersOf(Call.getArgOperand(1)), Last))
      Result.push_back(
          compute("#select", {Type, Type}, {No, Yes, Vector ? isNegative(Test, LastType) : Test}));
  } else if (Called.Operation == "#shuffle") {
    Regs Choices = First;
    if (Call.arg_size() == 3)
      append_range(Choices, registersOf(Call.getArgOperand(1)));
    const Reg Mask = constant(std::ssize(Choices) - 1);
    for (const Reg Index : Last)
      Result.push_back(pick(Choices, compute("#and", {LastType, LastType}, {Index, Mask}), Type));
  } else {
    Reg Truth = isNegative(First.front(), LastType);
    for (const Reg Next : drop_begin(First))
      Truth = compute(Called.Operation == "#any" ? "#or" : "#and", {Bool, Bool},
                      {Truth, isNegative(Next, LastType)});
    Result.push_back(AsResult(Truth));
  }
  return Result;
}

Regs ValueLowering::lowerCollective(const CallBase &Call, const Builtin &Called) {
  const NumberType Type = numberType(Call.getType(), Called.Signed);
  const bool Folds = folds(Called.Shares);
  const Collective Found{Called.Shares, Called.Among == Scope::Group,
                         Folds ? combinerOf(Called, Type.Float) : nullptr};
  if (Found.Is == Exchange::Other || (Folds && !Found.Combine))
    return opaque(Call, taint::Data | taint::Lost);

  Reg Lane = ZeroReg;
  for (unsigned I = Call.arg_size(); I-- > 1;)
    Lane = compute("#muladd", {},
                   {Lane, ask(Query::LocalSize, I - 1), registersOf(Call.getArgOperand(I))[0]});
  Code.Collectives.push_back(Found);
  Regs Result;
  for (Reg Operand : registersOf(Call.getArgOperand(0))) {
    if (Called.has(Builtin::Votes))
      Operand = compute("#zext", {Type, Bool}, {compute("#ne", {Bool, Type}, {Operand, ZeroReg})});
    Result.push_back(emit({.Does = Op::Code::Collective,
                           .Types = {Type, Type},
                           .Operands = {Operand, Lane},
                           .Number = static_cast<uint32_t>(Code.Collectives.size() - 1)}));
  }
  return Result;
}

Regs ValueLowering::lowerImageRead(const CallBase &Call, unsigned Object) {
  Regs Result = opaque(Call, taint::Memory);
  const Builtin Called = classify(Call);
  if (!Code.Replays || Called.Is != Kind::ImageRead || Called.has(Builtin::VendorsOwn) ||
      Call.arg_size() > 3 || Result.size() != 4 ||
      Call.getCalledFunction()->getName().contains("array"))
    return Result;
  PixelRead Read{Object};
  if (Call.arg_size() == 3) {
    const Value *Sampler = Call.getArgOperand(1);
    if (const std::optional<uint64_t> Bits = samplerBitsOf(*Sampler))
      Read.Sampler = *Bits;
    else if (const auto *Given = dyn_cast<Argument>(Sampler))
      Read.SamplerParameter = Given->getArgNo();
    else
      return Result;
  }
  const Value *Place = Call.getArgOperand(Call.arg_size() - 1);
  Op Operation{.Does = Op::Code::Pixel,
               .Types = {numberType(Call.getType()), numberType(Place->getType())}};
  const Regs Coordinates = registersOf(Place);
  copy(ArrayRef(Coordinates).take_front(Operation.Operands.size()), Operation.Operands.begin());
  for (; Read.Channel < Result.size(); ++Read.Channel) {
    Operation.Result = Result[Read.Channel];
    Operation.Number = Code.Pixels.size();
    Code.Pixels.push_back(Read);
    emitEffect(Operation);
  }
  return Result;
}

Regs ValueLowering::lowerImageQuery(const CallBase &Call, const Builtin &Called) {
  if (Called.Operation != "#size")
    return opaque(Call, 0);
  Regs Result;
  for (unsigned I = 0; I < componentsOf(Call.getType()); ++I)
    Result.push_back(emit({.Does = Op::Code::ImageSide,
                           .Operands = {constant(Called.Detail + I)},
                           .Number = Sites.objectAt(Call.getArgOperand(0))}));
  return Result;
}

} // namespace kernlint
