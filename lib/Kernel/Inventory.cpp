#include "kernlint/Kernel/Inventory.h"

#include "AccessSites.h"
#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/Chains.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Builtin::Kind;

std::optional<Space> spaceOf(const Value &Pointer) {
  switch (Pointer.getType()->getPointerAddressSpace()) {
  case PrivateSpace:
    return Space::Private;
  case GlobalSpace:
    return Space::Global;
  case ConstantSpace:
    return Space::Constant;
  case LocalSpace:
    return Space::Local;
  default:
    return std::nullopt;
  }
}

bool isShared(const Value *Operand) {
  return Operand->getType()->isPointerTy() &&
         (spaceOf(*Operand) == Space::Global || spaceOf(*Operand) == Space::Local);
}

/// Whether a helper that was not inlined hides anything that other work-items could notice.
bool hidesEffects(const Function &Helper, SmallPtrSetImpl<const Function *> &Seen) {
  if (!Seen.insert(&Helper).second)
    return false;
  for (const BasicBlock &Block : Helper) {
    for (const Instruction &Next : Block) {
      if (const Value *Pointer = getLoadStorePointerOperand(&Next)) {
        if (isShared(Pointer))
          return true;
      } else if (const auto *Call = dyn_cast<CallBase>(&Next)) {
        const Builtin Called = classify(*Call);
        if (Called.has(Builtin::Convergent) || Called.Is == Kind::Atomic ||
            Called.Is == Kind::ImageWrite || (Called.Is == Kind::Unknown && !Call->isInlineAsm()) ||
            (Called.touchesMemory() && any_of(Call->args(), isShared)) ||
            (Called.Is == Kind::Helper && hidesEffects(*Call->getCalledFunction(), Seen)))
          return true;
      }
    }
  }
  return false;
}

} // namespace

bool loadsArgument(const Value &Subject) {
  const auto *Load = dyn_cast<LoadInst>(&Subject);
  const auto *Root =
      Load ? dyn_cast<Argument>(getUnderlyingObject(Load->getPointerOperand())) : nullptr;
  return Root && Root->hasByValAttr() && Root->onlyReadsMemory();
}

unsigned componentsOf(const Type *Type) {
  const auto *Vector = dyn_cast<FixedVectorType>(Type);
  return Vector ? Vector->getNumElements() : 1;
}

std::optional<uint64_t> dimensionOf(const CallBase &Call) {
  if (Call.arg_empty())
    return 0;
  const auto *Known = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  return Known ? std::optional(Known->getZExtValue()) : std::nullopt;
}

uint8_t dimensionsOf(const CallBase &Call) {
  const std::optional<uint64_t> Dimension = dimensionOf(Call);
  return !Dimension ? AllDimensions : *Dimension < 3 ? 1 << *Dimension : 0;
}

std::optional<uint64_t> samplerBitsOf(const Value &Sampler) {
  const auto *Bits = classify(Sampler).has(Builtin::MakesSampler)
                         ? dyn_cast<ConstantInt>(cast<CallBase>(Sampler).getArgOperand(0))
                         : nullptr;
  return Bits ? std::optional(Bits->getZExtValue()) : std::nullopt;
}

Inventory::Inventory(const ControlFlow &Flow, const KernelDeclaration &Declared,
                     const SourceMap &Sources)
    : Flow(Flow) {
  addObject(nullptr, {.Name = "memory"});
  addParameters(Declared);
  for (BasicBlock *Block : Flow.Blocks) {
    for (const Instruction &Next : *Block) {
      if (isa<AllocaInst>(Next))
        addVariable(Next, Sources);
      for (const Value *Operand : Next.operands())
        if (isa<Constant>(Operand) && Operand->getType()->isPointerTy())
          if (const auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Operand)))
            addVariable(*Global, Sources);
    }
  }
  SmallPtrSet<const Function *, 16> Harmless;
  for (BasicBlock *Block : Flow.Blocks) {
    for (Instruction &Next : *Block) {
      for (const AccessSite &Site : accessesOf(Next))
        addAccess(Site);
      if (auto *Call = dyn_cast<CallBase>(&Next))
        addCall(*Call, Harmless);
    }
  }
}

unsigned Inventory::addObject(const Value *Root, Buffer Described) {
  Objects.push_back({Root, std::move(Described)});
  return ObjectIndex[Root] = Objects.size() - 1;
}

void Inventory::addParameters(const KernelDeclaration &Declared) {
  for (const auto [Source, Written] : zip(Flow.Code.args(), Declared.Parameters)) {
    if (Source.getType()->isPointerTy() || Written.Is == Parameter::Role::Image) {
      addObject(&Source, {.Name = Written.Name,
                          .Declaration = Written.Range,
                          .Memory = Written.Memory,
                          .ElementBytes = Written.ElementBytes});
    } else if (Written.Is != Parameter::Role::Other) {
      for (const Parameter::Number &Each : Written.Numbers) {
        InputsIn[&Source].push_back(Inputs.size());
        Inputs.push_back({Each, &Source});
      }
    }
  }
  for (const auto [Source, Written] : zip(Flow.Code.args(), Declared.Parameters))
    if (Source.hasByValAttr())
      addMembers(Source, Written);
}

/// Only the members that can be read become inputs, since inputs are told apart by few bits.
void Inventory::addMembers(const Argument &Source, const Parameter &Written) {
  std::map<int64_t, unsigned> InputAt;
  const auto Add = [&](const Parameter::Number &Member) {
    const auto [Entry, New] = InputAt.try_emplace(Member.Offset, Inputs.size());
    if (New)
      Inputs.push_back({Member, &Source});
    return Entry->second;
  };
  const auto Fetches = [&](const LoadInst &Load) {
    int64_t Offset = 0;
    if (!loadsArgument(Load) || GetPointerBaseWithConstantOffset(Load.getPointerOperand(), Offset,
                                                                 Load.getDataLayout()) != &Source)
      return false;
    SmallVector<unsigned, 1> Parts;
    const unsigned Bytes = Load.getType()->getScalarSizeInBits() / 8;
    for (unsigned I = 0; I < componentsOf(Load.getType()); ++I) {
      const auto Member =
          std::ranges::find(Written.Numbers, Offset + I * Bytes, &Parameter::Number::Offset);
      if (Member == Written.Numbers.end() || Member->Bytes != Bytes ||
          (Member->Is == Parameter::Role::Float) != Load.getType()->isFPOrFPVectorTy())
        return false;
      Parts.push_back(Add(*Member));
    }
    InputsIn[&Load] = Parts;
    return true;
  };
  bool Anywhere = false;
  for (const User *Next : usersOfObject(Source))
    Anywhere |= !isa<LoadInst>(Next) || !Fetches(*cast<LoadInst>(Next));
  if (Anywhere)
    for_each(Written.Numbers, Add);
}

void Inventory::addVariable(const Value &Root, const SourceMap &Sources) {
  if (ObjectIndex.contains(&Root))
    return;
  const auto *Global = dyn_cast<GlobalVariable>(&Root);
  Type *Held = Global ? Global->getValueType() : cast<AllocaInst>(Root).getAllocatedType();
  const DataLayout &Layout = Flow.Code.getDataLayout();
  const Variable Named = Sources.variableOf(Root).value_or(Variable{});
  Buffer Described{Named.Name, Named.Range, spaceOf(Root).value_or(Space::Global)};
  if (Held->isSized()) {
    Described.Bytes = Layout.getTypeAllocSize(Held);
    for (; Held->isArrayTy(); Held = Held->getArrayElementType())
      Described.Extents.push_back(static_cast<int64_t>(Held->getArrayNumElements()));
    Described.ElementBytes = std::max<uint64_t>(1, Layout.getTypeAllocSize(Held));
  }
  const unsigned Added = addObject(&Root, std::move(Described));
  if (Global && Global->isConstant() && Global->hasInitializer())
    Objects[Added].Contents = Global->getInitializer();
}

SmallVector<unsigned, 1> Inventory::objectsBehind(const Value *Pointer) const {
  SmallVector<const Value *, 2> Roots;
  if (Pointer->getType()->isPointerTy())
    getUnderlyingObjects(Pointer, Roots, nullptr, /*MaxLookup=*/32);
  else
    Roots.push_back(Pointer);
  SmallVector<unsigned, 1> Found;
  for (const Value *Root : Roots)
    if (!isa<ConstantPointerNull, UndefValue>(Root) && !is_contained(Found, objectAt(Root)))
      Found.push_back(objectAt(Root));
  if (Found.empty())
    Found.push_back(UnknownObject);
  return Found;
}

bool Inventory::mayHaveOtherNames(unsigned Object) const {
  const auto *Root = dyn_cast_or_null<Argument>(Objects[Object].Root);
  return Object == UnknownObject || (Root && !Root->hasNoAliasAttr());
}

bool Inventory::mayOverlap(unsigned One, unsigned Other) const {
  return One == Other || One == UnknownObject || Other == UnknownObject ||
         (Objects[One].Described.Memory == Objects[Other].Described.Memory &&
          mayHaveOtherNames(One) && mayHaveOtherNames(Other));
}

void Inventory::addAccess(AccessSite Site) {
  const SmallVector<unsigned, 1> Behind = objectsBehind(Site.Pointer);
  Site.Object = Behind.front();
  Site.Ambiguous = Behind.size() > 1 || Site.Object == UnknownObject;
  Site.Block = Flow.indexOf(Site.At->getParent());
  Site.Memory = Site.How == AccessSite::Via::Image
                    ? Space::Image
                    : spaceOf(*Site.Pointer).value_or(Objects[Site.Object].Described.Memory);
  for (const unsigned Object : Behind)
    Objects[Object].Written |= Site.Kind != AccessKind::Load;
  // Clang initialises a private array by copying from a table that the author never wrote.
  const bool Initialiser = Objects[Site.Object].Contents && isa<MemIntrinsic>(Site.At);
  if (!Initialiser && !InputsIn.contains(Site.At))
    (Site.Memory == Space::Private ? PrivateAccesses : Accesses).push_back(Site);
}

void Inventory::addCall(CallBase &Call, SmallPtrSetImpl<const Function *> &Harmless) {
  const Builtin Called = classify(Call);
  if (Called.has(Builtin::Convergent))
    addBarrier(Call, Called);
  UsesChannels |= Called.Is == Kind::Channel;
  if (Called.Is == Kind::WorkItem && !Call.use_empty())
    Queries[static_cast<size_t>(Called.Asks)] |= dimensionsOf(Call);
  const bool SharesPointer = any_of(Call.args(), [&](const Value *Operand) {
    return Operand->getType()->isPointerTy() &&
           (Objects[objectsBehind(Operand).front()].Described.Memory == Space::Local ||
            spaceOf(*Operand) == Space::Global);
  });
  if (Called.Is == Kind::Helper && hidesEffects(*Call.getCalledFunction(), Harmless)) {
    Harmless.clear(); // The walk stopped early, so it cleared nobody.
    BlindCalls.push_back(&Call);
  } else if ((Called.Is == Kind::Unknown && Call.getCalledFunction()) ||
             (Call.isInlineAsm() &&
              !cast<InlineAsm>(Call.getCalledOperand())->getAsmString().empty()) ||
             ((Called.Is == Kind::Helper || Called.Is == Kind::Unknown) && SharesPointer)) {
    BlindCalls.push_back(&Call);
  }
}

void Inventory::addBarrier(CallBase &Call, const Builtin &Called) {
  BarrierSite Added{&Call,
                    {.Function = Called.Name.str(), .Block = Flow.indexOf(Call.getParent())}};
  Barrier &Described = Added.Described;
  Described.Joins = Called.Among;
  // The specification has only barriers order memory. But work-items that wait for one another do
  // get in step on every device, so those calls have the benefit of the doubt.
  Added.Orders =
      Called.Is == Kind::AsyncCopy || Called.Is == Kind::Inert ? Scope::Item : Called.Among;
  if (Called.Is == Kind::Barrier) {
    enum : uint8_t { LocalFence = 1, GlobalFence = 2, ImageFence = 4, SubGroupScope = 4 };
    // Flags that are not constant may cover anything.
    const auto *Flags = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    Described.FencesLocal = !Flags || Flags->getZExtValue() & LocalFence;
    Described.FencesGlobal = !Flags || Flags->getZExtValue() & GlobalFence;
    Added.FencesImages = !Flags || Flags->getZExtValue() & ImageFence;
    const auto *Reach =
        Call.arg_size() > 1 ? dyn_cast<ConstantInt>(Call.getArgOperand(1)) : nullptr;
    if (Reach && Reach->equalsInt(SubGroupScope))
      Added.Orders = Scope::Warp;
  } else {
    const bool Copies = Called.Is == Kind::AsyncCopy || Called.Is == Kind::WaitEvents;
    Described.Is = Copies ? Barrier::Role::AsyncCopy : Barrier::Role::Collective;
  }
  Barriers.push_back(std::move(Added));
}

bool Inventory::asks(Query Asked, unsigned Dimension) const {
  return Queries[static_cast<size_t>(Asked)] >> Dimension & 1;
}

std::optional<unsigned> Inventory::accessBy(const Instruction &At) const {
  const auto Found = std::ranges::find(Accesses, &At, &AccessSite::At);
  return Found == Accesses.end() ? std::nullopt : std::optional<unsigned>(Found - Accesses.begin());
}

bool Inventory::hasBarrierIn(const Loop &Subject) const {
  return any_of(Barriers, [&](const BarrierSite &Site) { return Subject.contains(Site.At); });
}

} // namespace kernlint
