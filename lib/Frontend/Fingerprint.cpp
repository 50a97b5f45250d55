#include "Fingerprint.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace kernlint {
namespace {

/// Each build has its own context, so nothing is hashed by its address.
class Hasher {
public:
  size_t run(const llvm::Function &Kernel) {
    for (const char *Attribute : {"reqd_work_group_size", "intel_reqd_sub_group_size"})
      if (const llvm::MDNode *Sizes = Kernel.getMetadata(Attribute))
        for (const llvm::MDOperand &Each : Sizes->operands())
          addValue(llvm::mdconst::extract<llvm::Constant>(Each));
    Bodies.insert(&Kernel);
    for (size_t I = 0; I < Bodies.size(); ++I) {
      addType(Bodies[I]->getFunctionType());
      for (const llvm::Instruction &Next : llvm::instructions(Bodies[I]))
        addInstruction(Next);
    }
    return Hash;
  }

private:
  template <typename... Parts> void add(const Parts &...Each) {
    Hash = llvm::hash_combine(Hash, Each...);
  }

  void addType(const llvm::Type *Type) {
    add(Type->getTypeID(), Type->getPrimitiveSizeInBits().getKnownMinValue(),
        Type->isArrayTy() ? Type->getArrayNumElements() : 0,
        Type->isPointerTy() ? Type->getPointerAddressSpace() : 0);
    for (const llvm::Type *Part : Type->subtypes())
      addType(Part);
  }

  void addValue(const llvm::Value *Operand) {
    const auto [Known, New] = Numbers.try_emplace(Operand, Numbers.size());
    add(Known->second);
    if (!New)
      return;
    addType(Operand->getType());
    if (const auto *Integer = llvm::dyn_cast<llvm::ConstantInt>(Operand)) {
      add(Integer->getValue());
    } else if (const auto *Real = llvm::dyn_cast<llvm::ConstantFP>(Operand)) {
      add(Real->getValueAPF());
    } else if (const auto *Table = llvm::dyn_cast<llvm::ConstantDataSequential>(Operand)) {
      add(Table->getRawDataValues());
    } else if (const auto *Formal = llvm::dyn_cast<llvm::Argument>(Operand)) {
      add(Formal->getArgNo());
    } else if (const auto *Callee = llvm::dyn_cast<llvm::Function>(Operand)) {
      add(Callee->getName());
      Bodies.insert(Callee);
    } else if (const auto *Compound = llvm::dyn_cast<llvm::Constant>(Operand)) {
      // A variable's operand is its initial value, which has its type.
      for (const llvm::Value *Part : Compound->operand_values())
        addValue(Part);
    }
  }

  void addInstruction(const llvm::Instruction &Next) {
    add(Next.getOpcode(), Next.getDebugLoc() ? Next.getDebugLoc().getLine() : 0);
    addValue(Next.getParent());
    addValue(&Next);
    if (const auto *Comparison = llvm::dyn_cast<llvm::CmpInst>(&Next))
      add(Comparison->getPredicate());
    else if (const auto *Variable = llvm::dyn_cast<llvm::AllocaInst>(&Next))
      addType(Variable->getAllocatedType());
    else if (const auto *Address = llvm::dyn_cast<llvm::GetElementPtrInst>(&Next))
      addType(Address->getSourceElementType());
    else if (const auto *Switch = llvm::dyn_cast<llvm::SwitchInst>(&Next))
      for (const auto &Case : Switch->cases()) // From LLVM 22, these are not operands.
        addValue(Case.getCaseValue());
    for (const llvm::Value *Operand : Next.operand_values())
      addValue(Operand);
  }

  llvm::hash_code Hash = 0;
  llvm::SetVector<const llvm::Function *> Bodies;
  llvm::DenseMap<const llvm::Value *, size_t> Numbers;
};

} // namespace

size_t fingerprint(const llvm::Function &Kernel) { return Hasher().run(Kernel); }

} // namespace kernlint
