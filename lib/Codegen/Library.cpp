// What a vendor's compiler knows from its library of built-ins, and the clone has to be told.
#include "Clone.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Builtin::Kind;

void replace(Instruction &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

Instruction *expandVectorFunction(CallBase &Call, const AccessSite &Site) {
  IRBuilder<> Builder(&Call);
  const bool Stores = Site.Kind == AccessKind::Store;
  Value *Address = Builder.CreateInBoundsGEP(ArrayType::get(Builder.getInt8Ty(), Site.IndexBytes),
                                             Call.getArgOperand(Stores ? 2 : 1),
                                             Call.getArgOperand(Stores ? 1 : 0));
  const Align Known(Site.Alignment);
  Instruction *Access = nullptr;
  if (Stores)
    Access = Builder.CreateAlignedStore(Call.getArgOperand(0), Address, Known);
  else
    Call.replaceAllUsesWith(Access = Builder.CreateAlignedLoad(Call.getType(), Address, Known));
  Call.eraseFromParent();
  return Access;
}

/// The components of one vector are fetched together.
Instruction *loadWholeVector(LoadInst &Component) {
  auto *Address = dyn_cast<GetElementPtrInst>(Component.getPointerOperand());
  if (!Address || Address->getNumIndices() != 1)
    return &Component;
  IRBuilder<> Builder(&Component);
  Type *Number = Component.getType();
  Instruction *Whole = Builder.CreateAlignedLoad(
      FixedVectorType::get(Number, RequestBits / Number->getScalarSizeInBits()),
      Address->getPointerOperand(), Align(1), Component.isVolatile());
  replace(Component, Builder.CreateExtractElement(Whole, Address->getOperand(1)));
  return Whole;
}

/// These decide indices and trip counts, so they have to fold.
Value *expandInteger(CallBase &Call, const Builtin &Called) {
  if (Called.Is != Kind::Pure || !Call.getType()->isIntegerTy())
    return nullptr;
  IRBuilder<> Builder(&Call);
  Value *Result = Call.arg_empty() ? nullptr : Call.getArgOperand(0);
  if (Called.has(Builtin::ShortProduct)) {
    Result = Builder.CreateNSWMul(Result, Call.getArgOperand(1));
    return Call.arg_size() > 2 ? Builder.CreateNSWAdd(Result, Call.getArgOperand(2)) : Result;
  }
  if (Called.has(Builtin::Floors))
    Result = Builder.CreateBinaryIntrinsic(Called.Signed ? Intrinsic::smax : Intrinsic::umax,
                                           Result, Call.getArgOperand(1));
  if (Called.has(Builtin::Caps))
    Result = Builder.CreateBinaryIntrinsic(Called.Signed ? Intrinsic::smin : Intrinsic::umin,
                                           Result, Call.getArgOperand(Call.arg_size() - 1));
  return Called.has(Builtin::Floors | Builtin::Caps) ? Result : nullptr;
}

} // namespace

void describeBuiltin(Function &Declaration, const Builtin &Called) {
  Declaration.setDoesNotThrow();
  Declaration.setWillReturn();
  const bool TakesPointers = any_of(
      Declaration.args(), [](const Argument &Each) { return Each.getType()->isPointerTy(); });
  switch (Called.Is) {
  case Kind::WorkItem:
    // Ids and sizes come from registers of 32 bits, so casts to int and back are free.
    if (const unsigned Bits = Declaration.getReturnType()->getScalarSizeInBits(); Bits >= 32)
      Declaration.addRangeRetAttr({APInt(Bits, 0), APInt(Bits, INT32_MAX)});
    [[fallthrough]];
  case Kind::ImageQuery:
  case Kind::Pure:
    if (!TakesPointers) {
      Declaration.addFnAttr(Attribute::Speculatable);
      Declaration.setDoesNotAccessMemory();
    }
    [[fallthrough]];
  case Kind::VectorStore:
  case Kind::Atomic:
    Declaration.setOnlyAccessesArgMemory();
    break;
  case Kind::VectorLoad:
    Declaration.setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref));
    break;
  case Kind::ImageRead:
    Declaration.setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    break;
  case Kind::ImageWrite:
    Declaration.setOnlyAccessesInaccessibleMemory();
    break;
  case Kind::Helper:
    if (!TakesPointers && !Declaration.getReturnType()->isVoidTy())
      Declaration.setOnlyAccessesInaccessibleMemory();
    break;
  case Kind::Collective:
    if (Called.Among == Scope::Warp)
      Declaration.setOnlyAccessesInaccessibleMemory();
    break;
  default:
    break;
  }
  if (Called.has(Builtin::Convergent) && Called.Among >= Scope::Group)
    Declaration.setConvergent();
}

Instruction *expandBuiltin(Instruction &Copy, const AccessSite *Site) {
  if (Site && Copy.hasMetadata(ComponentMetadata))
    return loadWholeVector(cast<LoadInst>(Copy));
  auto *Call = dyn_cast<CallBase>(&Copy);
  if (!Call)
    return &Copy;
  const Builtin Called = classify(Copy);
  if (Site)
    return is_contained({Kind::VectorLoad, Kind::VectorStore}, Called.Is) &&
                   !Called.has(Builtin::Halves)
               ? expandVectorFunction(*Call, *Site)
               : &Copy;
  if (Value *Result = expandInteger(*Call, Called))
    replace(Copy, Result);
  return nullptr;
}

} // namespace kernlint
