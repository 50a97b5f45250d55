// The built-in functions that bear on addresses and conditions.
#include "Lanes/ValueLowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Builtin::Kind;

/// LLVM's predicate for a relational function that compares two floats.
std::optional<CmpInst::Predicate> predicateOf(StringRef Name) {
  return StringSwitch<std::optional<CmpInst::Predicate>>(Name)
      .Case("isequal", CmpInst::FCMP_OEQ)
      .Case("isnotequal", CmpInst::FCMP_UNE)
      .Case("isgreater", CmpInst::FCMP_OGT)
      .Case("isgreaterequal", CmpInst::FCMP_OGE)
      .Case("isless", CmpInst::FCMP_OLT)
      .Case("islessequal", CmpInst::FCMP_OLE)
      .Case("islessgreater", CmpInst::FCMP_ONE)
      .Case("isordered", CmpInst::FCMP_ORD)
      .Cases("isunordered", "isnan", CmpInst::FCMP_UNO)
      .Default(std::nullopt);
}

std::optional<Collective> collectiveNamed(StringRef Name, bool OnFloats) {
  Collective Found{.WholeGroup = Name.starts_with("work_group_")};
  Name = Name.split("_group_").second;
  Name.consume_front("non_uniform_");
  if (Name == "broadcast" || Name == "shuffle" || Name == "shuffle_xor") {
    Found.Is = Name == "broadcast" ? Collective::Kind::Broadcast
               : Name == "shuffle" ? Collective::Kind::Shuffle
                                   : Collective::Kind::ShuffleXor;
    return Found;
  }
  if (Name.consume_front("scan_inclusive_"))
    Found.Is = Collective::Kind::InclusiveScan;
  else if (Name.consume_front("scan_exclusive_"))
    Found.Is = Collective::Kind::ExclusiveScan;
  else if (!Name.consume_front("reduce_") && Name != "all" && Name != "any")
    return std::nullopt;
  Found.Combine = findLaneFunction(StringSwitch<StringRef>(Name)
                                       .Case("add", "#add")
                                       .Case("all", "#and")
                                       .Case("any", "#or")
                                       .Default(Name),
                                   OnFloats);
  // An exclusive scan starts from the identity, which is 0 only for a sum.
  const bool Known =
      Found.Combine && (Found.Is != Collective::Kind::ExclusiveScan || Name == "add");
  return Known ? std::optional(Found) : std::nullopt;
}

} // namespace

Regs ValueLowering::lowerCall(const CallBase &Call) {
  switch (const Builtin Called = classify(Call); Called.Is) {
  case Kind::WorkItem:
    return {emit({.Does = Op::Code::Query,
                  .Operands = {Call.arg_empty() ? ZeroReg : registersOf(Call.getArgOperand(0))[0]},
                  .Number = static_cast<uint32_t>(Called.Asks)})};
  case Kind::Pure:
    return lowerFunction(Call, Called);
  case Kind::GroupCollective:
  case Kind::SubGroupCollective:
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
  if (is_contained({"__to_global", "__to_local", "__to_private", "expect"}, Called.Name))
    return registersOf(Operands[0]);
  if (Called.Name.starts_with("convert_"))
    return lowerConversion(Call, Called);
  if (is_contained({"select", "any", "all", "shuffle", "shuffle2"}, Called.Name) ||
      predicateOf(Called.Name))
    return lowerRelation(Call, Called);

  const LaneTypes Types{numberType(Call.getType(), Called.Signed),
                        numberType(Operands[0]->getType(), Called.Signed)};
  const LaneFunction *Function = findLaneFunction(Called.Name, Types.Source.Float);
  if (!Function || Function->Arity != Operands.size())
    return opaque(Call, 0);
  return eachComponent(Call, Called.Name, Types, Operands);
}

Regs ValueLowering::lowerConversion(const CallBase &Call, const Builtin &Called) {
  const Value *Operand = Call.getArgOperand(0);
  const StringRef Name = Called.Name;
  const Rounding Mode = Name.ends_with("_rte")   ? Rounding::Nearest
                        : Name.ends_with("_rtp") ? Rounding::Up
                        : Name.ends_with("_rtn") ? Rounding::Down
                                                 : Rounding::TowardZero;
  const LaneTypes Types{numberType(Call.getType(), !Name.starts_with("convert_u")),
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
  if (const auto Predicate = predicateOf(Called.Name)) {
    const LaneTypes Types{Bool, LastType, static_cast<uint8_t>(*Predicate)};
    for (const auto [Left, Right] : zip(First, Last))
      Result.push_back(AsResult(compute("#compare", Types, {Left, Right})));
  } else if (Called.Name == "select") {
    for (const auto [No, Yes, Test] : zip(First, registersOf(Call.getArgOperand(1)), Last))
      Result.push_back(
          compute("#select", {Type, Type}, {No, Yes, Vector ? isNegative(Test, LastType) : Test}));
  } else if (Called.Name.starts_with("shuffle")) {
    Regs Choices = First;
    if (Called.Name == "shuffle2")
      append_range(Choices, registersOf(Call.getArgOperand(1)));
    const Reg Mask = constant(std::ssize(Choices) - 1);
    for (const Reg Index : Last)
      Result.push_back(pick(Choices, compute("#and", {LastType, LastType}, {Index, Mask}), Type));
  } else {
    Reg Truth = isNegative(First.front(), LastType);
    for (const Reg Next : drop_begin(First))
      Truth = compute(Called.Name == "any" ? "#or" : "#and", {Bool, Bool},
                      {Truth, isNegative(Next, LastType)});
    Result.push_back(AsResult(Truth));
  }
  return Result;
}

Regs ValueLowering::lowerCollective(const CallBase &Call, const Builtin &Called) {
  const NumberType Type = numberType(Call.getType(), Called.Signed);
  const auto Ask = [&](Query Asked, unsigned Dimension) {
    return emit({.Does = Op::Code::Query,
                 .Operands = {constant(Dimension)},
                 .Number = static_cast<uint32_t>(Asked)});
  };
  const std::optional<Collective> Found = collectiveNamed(Called.Name, Type.Float);
  if (!Found)
    return opaque(Call, taint::Data | taint::Lost);

  Reg Lane = ZeroReg;
  for (unsigned I = Call.arg_size(); I-- > 1;)
    Lane = compute("#muladd", {},
                   {Lane, Ask(Query::LocalSize, I - 1), registersOf(Call.getArgOperand(I))[0]});
  const bool Votes = Called.Name.ends_with("_all") || Called.Name.ends_with("_any");
  Code.Collectives.push_back(*Found);
  Regs Result;
  for (Reg Operand : registersOf(Call.getArgOperand(0))) {
    if (Votes)
      Operand = compute("#zext", {Type, Bool}, {compute("#ne", {Bool, Type}, {Operand, ZeroReg})});
    Result.push_back(emit({.Does = Op::Code::Collective,
                           .Types = {Type, Type},
                           .Operands = {Operand, Lane},
                           .Number = static_cast<uint32_t>(Code.Collectives.size() - 1)}));
  }
  return Result;
}

/// An image is taken to be as large as the launch.
Regs ValueLowering::lowerImageQuery(const CallBase &Call, const Builtin &Called) {
  const int First = StringSwitch<int>(Called.Name)
                        .Cases("get_image_width", "get_image_dim", 0)
                        .Case("get_image_height", 1)
                        .Case("get_image_depth", 2)
                        .Default(-1);
  if (First < 0)
    return opaque(Call, 0);
  Regs Result;
  for (unsigned I = 0; I < componentsOf(Call.getType()); ++I)
    Result.push_back(emit({.Does = Op::Code::Query,
                           .Operands = {constant(First + I)},
                           .Number = static_cast<uint32_t>(Query::GlobalSize),
                           .Added = taint::Memory}));
  return Result;
}

} // namespace kernlint
