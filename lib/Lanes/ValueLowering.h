// The part of lowering that turns arithmetic into operations on scalar registers.
#pragma once

#include "kernlint/Kernel/Inventory.h"
#include "kernlint/Lanes/Bytecode.h"

#include "llvm/IR/Instructions.h"

namespace kernlint {

/// One register for each component.
using Regs = llvm::SmallVector<Reg, 1>;

NumberType numberType(const llvm::Type *Type, bool Signed = true);
/// The lane that holds a constant number.
std::optional<int64_t> laneOf(const llvm::Constant &Number);

class ValueLowering {
public:
  ValueLowering(Bytecode &Code, const Inventory &Sites, const llvm::DataLayout &Layout);

  /// Operations go to this block from now on.
  void moveTo(BlockCode &Block) { Current = &Block; }
  Reg newRegister() { return Code.RegisterCount++; }
  /// Adds the operation, with a new register for its result.
  Reg emit(Op Operation);
  void emitEffect(const Op &Operation) { Current->Ops.emplace_back(Operation).Origin = Origin; }
  /// The number of the instruction that is being lowered.
  uint32_t Origin = 0;

  Regs registersOf(const llvm::Value *Subject);
  void define(const llvm::Value *Subject, Regs Registers) { Known[Subject] = std::move(Registers); }

  Reg constant(int64_t Value, Taint Added = 0);
  Reg ask(Query Asked, unsigned Dimension = 0);
  Reg compute(llvm::StringRef Name, LaneTypes Types, llvm::ArrayRef<Reg> Operands);
  /// `Base` + `Index` * `Bytes`
  Reg offset(Reg Base, Reg Index, int64_t Bytes);
  /// A value of this type about which nothing is known but what it was made from.
  Regs opaque(llvm::Type *Type, llvm::ArrayRef<Reg> From, Taint Added);
  Regs opaque(const llvm::Instruction &Subject, Taint Added);

  /// Lowers an instruction that touches no memory and is no phi.
  Regs lower(const llvm::Instruction &Subject);
  Regs lowerImageRead(const llvm::CallBase &Call, unsigned Object);

private:
  Regs lowerConstant(const llvm::Constant &Subject);
  Regs eachComponent(const llvm::Instruction &Subject, llvm::StringRef Name, LaneTypes Types,
                     llvm::ArrayRef<const llvm::Value *> Operands);
  Regs lowerBinary(const llvm::BinaryOperator &Subject);
  Regs lowerCompare(const llvm::CmpInst &Subject);
  Regs lowerCast(const llvm::CastInst &Subject);
  Regs lowerBitCast(const llvm::CastInst &Subject);
  Regs lowerAddress(const llvm::GetElementPtrInst &Subject);
  Regs lowerShuffle(const llvm::ShuffleVectorInst &Subject);
  Reg pick(llvm::ArrayRef<Reg> Choices, Reg Index, NumberType Type);

  Regs lowerCall(const llvm::CallBase &Call);
  Regs lowerFunction(const llvm::CallBase &Call, const Builtin &Called);
  Regs lowerConversion(const llvm::CallBase &Call, const Builtin &Called);
  Regs lowerRelation(const llvm::CallBase &Call, const Builtin &Called);
  Regs lowerCollective(const llvm::CallBase &Call, const Builtin &Called);
  Regs lowerImageQuery(const llvm::CallBase &Call, const Builtin &Called);
  Reg isNegative(Reg Value, NumberType Type);

  Bytecode &Code;
  const Inventory &Sites;
  const llvm::DataLayout &Layout;
  BlockCode *Current = nullptr;
  llvm::DenseMap<const llvm::Value *, Regs> Known;
  std::map<std::pair<int64_t, Taint>, Reg> Constants;
};

inline constexpr NumberType Bool{1};

} // namespace kernlint
