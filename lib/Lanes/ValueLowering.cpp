#include "ValueLowering.h"

#include "kernlint/Kernel/LlvmVersions.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

namespace kernlint {

using namespace llvm;

NumberType numberType(const Type *Type, bool Signed) {
  const unsigned Width = Type->getScalarSizeInBits();
  return {static_cast<uint8_t>(Width && Width < 64 ? Width : 64), Type->isFPOrFPVectorTy(), Signed};
}

std::optional<int64_t> laneOf(const Constant &Number) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&Number))
    return Integer->getValue().trySExtValue();
  if (const auto *Real = dyn_cast<ConstantFP>(&Number))
    return fromReal(Real->getValueAPF().convertToDouble(), 64);
  return Number.isNullValue() ? std::optional<int64_t>(0) : std::nullopt;
}

ValueLowering::ValueLowering(Bytecode &Code, const Inventory &Sites, const DataLayout &Layout)
    : Code(Code), Sites(Sites), Layout(Layout) {
  for (size_t I = 0; I < Sites.Inputs.size(); ++I)
    Code.Inputs.push_back(newRegister());
  for (const auto &[Source, Numbers] : Sites.InputsIn)
    for (const unsigned Each : Numbers)
      Known[Source].push_back(Code.Inputs[Each]);
}

Reg ValueLowering::emit(Op Operation) {
  Operation.Result = newRegister();
  emitEffect(Operation);
  return Operation.Result;
}

Reg ValueLowering::constant(int64_t Value, Taint Added) {
  if (!Value && !Added)
    return ZeroReg;
  const auto [Entry, New] = Constants.try_emplace({Value, Added}, Code.RegisterCount);
  if (New)
    Code.Constants.push_back({newRegister(), Value, Added});
  return Entry->second;
}

Reg ValueLowering::compute(StringRef Name, LaneTypes Types, ArrayRef<Reg> Operands) {
  Op Operation{.Types = Types, .Function = findLaneFunction(Name, Types.Source.Float)};
  copy(Operands, Operation.Operands.begin());
  return emit(Operation);
}

Reg ValueLowering::offset(Reg Base, Reg Index, int64_t Bytes) {
  return compute("#muladd", {}, {Index, constant(Bytes), Base});
}

Regs ValueLowering::opaque(Type *Type, ArrayRef<Reg> From, Taint Added) {
  Op Operation{.Does = Op::Code::Opaque, .Added = Added};
  // An operation has three operands, so a longer list is folded into the first.
  for (size_t Slot = 0; const Reg Next : From) {
    if (Slot == Operation.Operands.size()) {
      Operation.Operands = {emit(Operation)};
      Slot = 1;
    }
    Operation.Operands[Slot++] = Next;
  }
  Operation.Types.Result = numberType(Type);
  Regs Result;
  for (Operation.Number = 0; Operation.Number < componentsOf(Type); ++Operation.Number)
    Result.push_back(emit(Operation));
  return Result;
}

Regs ValueLowering::opaque(const Instruction &Subject, Taint Added) {
  SmallVector<Reg> From;
  for (const Value *Operand : Subject.operands())
    if (!isa<Constant, MetadataAsValue, InlineAsm>(Operand))
      append_range(From, registersOf(Operand));
  return opaque(Subject.getType(), From, Added);
}

Regs ValueLowering::registersOf(const Value *Subject) {
  if (const auto Found = Known.find(Subject); Found != Known.end())
    return Found->second;
  if (const unsigned Object = Sites.objectAt(Subject))
    return {constant(startOf(Object))};
  if (const auto *Fixed = dyn_cast<Constant>(Subject))
    return lowerConstant(*Fixed);
  return Regs(componentsOf(Subject->getType()), constant(1, taint::Memory));
}

Regs ValueLowering::lowerConstant(const Constant &Subject) {
  if (Subject.getType()->isVectorTy()) {
    Regs Components;
    for (unsigned I = 0; I < componentsOf(Subject.getType()); ++I) {
      const Constant *Component = Subject.getAggregateElement(I);
      Components.push_back(Component ? lowerConstant(*Component)[0] : constant(0, taint::Lost));
    }
    return Components;
  }
  if (const std::optional<int64_t> Lane = laneOf(Subject))
    return {constant(*Lane)};
  if (Subject.getType()->isPointerTy()) {
    APInt Offset(64, 0);
    const Value *Root = Subject.stripAndAccumulateConstantOffsets(Layout, Offset, true);
    if (const unsigned Object = Sites.objectAt(Root))
      return {constant(startOf(Object) + Offset.getSExtValue())};
  }
  // A variable that is set on only some paths is read on only those, so this taints nothing.
  return {isa<UndefValue>(Subject) ? ZeroReg : constant(0, taint::Lost)};
}

Regs ValueLowering::eachComponent(const Instruction &Subject, StringRef Name, LaneTypes Types,
                                  ArrayRef<const Value *> Operands) {
  SmallVector<Regs, 3> Inputs;
  for (const Value *Operand : Operands)
    Inputs.push_back(registersOf(Operand));
  Regs Result;
  for (unsigned I = 0; I < componentsOf(Subject.getType()); ++I) {
    SmallVector<Reg, 3> Scalars;
    for (const Regs &Each : Inputs)
      Scalars.push_back(Each[Each.size() > 1 ? I : 0]);
    Result.push_back(compute(Name, Types, Scalars));
  }
  return Result;
}

Regs ValueLowering::lowerBinary(const BinaryOperator &Subject) {
  StringRef Name = Subject.getOpcodeName();
  const bool Unsigned = Name.consume_front("u");
  if (!Name.consume_front("f") && (Name == "sdiv" || Name == "srem"))
    Name = Name.drop_front();
  const NumberType Type = numberType(Subject.getType(), !Unsigned);
  return eachComponent(Subject, ("#" + Name).str(), {Type, Type},
                       {Subject.getOperand(0), Subject.getOperand(1)});
}

Regs ValueLowering::lowerCompare(const CmpInst &Subject) {
  const Value *Left = Subject.getOperand(0);
  const Value *Right = Subject.getOperand(1);
  const CmpInst::Predicate Test = Subject.getPredicate();
  const LaneTypes Types{Bool, numberType(Left->getType(), !Subject.isUnsigned()),
                        static_cast<uint8_t>(Test)};
  if (Subject.isFPPredicate())
    return eachComponent(Subject, "#compare", Types, {Left, Right});
  if (Subject.isEquality())
    return eachComponent(Subject, Test == CmpInst::ICMP_EQ ? "#eq" : "#ne", Types, {Left, Right});
  if (ICmpInst::isGT(Test) || ICmpInst::isGE(Test))
    std::swap(Left, Right);
  return eachComponent(Subject, Subject.isStrictPredicate() ? "#lt" : "#le", Types, {Left, Right});
}

Regs ValueLowering::lowerCast(const CastInst &Subject) {
  const unsigned Opcode = Subject.getOpcode();
  const LaneTypes Types{numberType(Subject.getType(), Opcode != Instruction::FPToUI),
                        numberType(Subject.getSrcTy(), Opcode != Instruction::UIToFP)};
  const auto Apply = [&](StringRef Name) {
    return eachComponent(Subject, Name, Types, {Subject.getOperand(0)});
  };
  if (Opcode == Instruction::BitCast)
    return lowerBitCast(Subject);
  if (Types.Source.Float)
    return Apply(Types.Result.Float ? "#resize" : "#to-integer");
  if (Types.Result.Float)
    return Apply("#to-real");
  if (Opcode == Instruction::ZExt)
    return Apply("#zext");
  return Types.Result.Width < Types.Source.Width ? Apply("#trunc")
                                                 : registersOf(Subject.getOperand(0));
}

Regs ValueLowering::lowerBitCast(const CastInst &Subject) {
  const NumberType From = numberType(Subject.getSrcTy());
  const NumberType To = numberType(Subject.getType());
  if (Subject.getSrcTy()->getScalarType()->isHalfTy() ||
      Subject.getType()->getScalarType()->isHalfTy() ||
      Subject.getSrcTy()->getScalarSizeInBits() > 64 ||
      Subject.getType()->getScalarSizeInBits() > 64)
    return opaque(Subject, 0);
  const NumberType FromBits{From.Width};
  const NumberType ToBits{To.Width};
  Regs Parts = registersOf(Subject.getOperand(0));
  if (From.Float)
    for (Reg &Part : Parts)
      Part = compute("#real-to-bits", {FromBits, From}, {Part});

  Regs Result;
  for (unsigned Bit = 0; Result.size() < componentsOf(Subject.getType()); Bit += To.Width) {
    Reg Bits = Parts[Bit / From.Width];
    if (To.Width < From.Width)
      Bits = compute("#ashr", {ToBits, FromBits}, {Bits, constant(Bit % From.Width)});
    if (To.Width > From.Width) {
      Bits = ZeroReg;
      for (unsigned Shift = 0; Shift < To.Width; Shift += From.Width) {
        const Reg Part = compute("#zext", {ToBits, FromBits}, {Parts[(Bit + Shift) / From.Width]});
        Bits = compute("#muladd", {ToBits, ToBits}, {Part, constant(int64_t{1} << Shift), Bits});
      }
    }
    Result.push_back(To.Float ? compute("#bits-to-real", {To, ToBits}, {Bits}) : Bits);
  }
  return Result;
}

Regs ValueLowering::lowerAddress(const GetElementPtrInst &Subject) {
  ScaledIndices Scaled;
  APInt Fixed(64, 0);
  if (Subject.getType()->isVectorTy() || !Subject.collectOffset(Layout, 64, Scaled, Fixed))
    return opaque(Subject, taint::Lost);
  Reg Address = registersOf(Subject.getPointerOperand())[0];
  if (!Fixed.isZero())
    Address = compute("#add", {}, {Address, constant(Fixed.getSExtValue())});
  for (const auto &[Index, Bytes] : Scaled)
    Address = offset(Address, registersOf(Index)[0], Bytes.getSExtValue());
  return {Address};
}

Regs ValueLowering::lowerShuffle(const ShuffleVectorInst &Subject) {
  Regs Both = registersOf(Subject.getOperand(0));
  append_range(Both, registersOf(Subject.getOperand(1)));
  Regs Result;
  for (const int Source : Subject.getShuffleMask())
    Result.push_back(Source < 0 ? ZeroReg : Both[Source]);
  return Result;
}

Reg ValueLowering::pick(ArrayRef<Reg> Choices, Reg Index, NumberType Type) {
  Reg Picked = Choices.front();
  for (int64_t I = 1; I < std::ssize(Choices); ++I)
    Picked = compute("#select", {Type, Type},
                     {Picked, Choices[I], compute("#eq", {Bool, {}}, {Index, constant(I)})});
  return Picked;
}

Regs ValueLowering::lower(const Instruction &Subject) {
  const NumberType Type = numberType(Subject.getType());
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Subject))
    return lowerBinary(*Binary);
  if (const auto *Compare = dyn_cast<CmpInst>(&Subject))
    return lowerCompare(*Compare);
  if (const auto *Cast = dyn_cast<CastInst>(&Subject))
    return lowerCast(*Cast);
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&Subject))
    return lowerAddress(*Address);
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Subject))
    return lowerShuffle(*Shuffle);
  if (const auto *Call = dyn_cast<CallBase>(&Subject))
    return lowerCall(*Call);
  switch (Subject.getOpcode()) {
  case Instruction::FNeg:
    return eachComponent(Subject, "#neg", {Type, Type}, {Subject.getOperand(0)});
  case Instruction::Freeze:
    return registersOf(Subject.getOperand(0));
  case Instruction::Select:
    return eachComponent(Subject, "#select", {Type, Type},
                         {Subject.getOperand(2), Subject.getOperand(1), Subject.getOperand(0)});
  case Instruction::ExtractElement: {
    const Regs Whole = registersOf(Subject.getOperand(0));
    if (const auto *Index = dyn_cast<ConstantInt>(Subject.getOperand(1)))
      return {Whole[Index->getLimitedValue(Whole.size() - 1)]};
    return {pick(Whole, registersOf(Subject.getOperand(1))[0], Type)};
  }
  case Instruction::InsertElement:
    if (const auto *Index = dyn_cast<ConstantInt>(Subject.getOperand(2))) {
      Regs Whole = registersOf(Subject.getOperand(0));
      Whole[Index->getLimitedValue(Whole.size() - 1)] = registersOf(Subject.getOperand(1))[0];
      return Whole;
    }
    [[fallthrough]];
  default:
    return opaque(Subject, 0);
  }
}

} // namespace kernlint
