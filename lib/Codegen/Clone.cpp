#include "Clone.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace kernlint {
namespace {

using namespace llvm;

/// Gives the clone's module what the kernel names. Helpers that were too large to inline stay
/// calls.
class Importer final : public ValueMaterializer {
public:
  explicit Importer(Module &Into) : Into(Into) {}

  Value *materialize(Value *Named) override {
    if (const auto *Callee = dyn_cast<Function>(Named))
      return Function::Create(Callee->getFunctionType(), GlobalValue::ExternalLinkage,
                              Callee->getName(), Into);
    const auto *Variable = dyn_cast<GlobalVariable>(Named);
    if (!Variable)
      return nullptr;
    auto *Copy =
        new GlobalVariable(Into, Variable->getValueType(), Variable->isConstant(),
                           GlobalValue::ExternalLinkage, nullptr, Variable->getName(), nullptr,
                           GlobalValue::NotThreadLocal, Variable->getAddressSpace());
    if (Variable->isConstant() && Variable->hasInitializer() &&
        !Variable->getInitializer()->needsRelocation())
      Copy->setInitializer(const_cast<Constant *>(Variable->getInitializer()));
    Copy->setAlignment(Variable->getAlign());
    return Copy;
  }

private:
  Module &Into;
};

/// Rotation copies such a test to the front of its loop, so its copies would not run equally often.
bool isTestAtTop(const BasicBlock &Block, const ControlFlow &Flow) {
  const Loop *Around = Flow.LoopTree.getLoopFor(&Block);
  return Around && Around->getHeader() == &Block && Around->isLoopExiting(&Block) &&
         !Around->isRotatedForm();
}

std::optional<unsigned> probedBy(const Instruction &Subject) {
  const auto *Probe = dyn_cast<PseudoProbeInst>(&Subject);
  return Probe ? std::optional<unsigned>(Probe->getIndex()->getZExtValue()) : std::nullopt;
}

std::optional<unsigned> firstProbe(const BasicBlock &Block) {
  for (const Instruction &Next : Block)
    if (const std::optional<unsigned> Found = probedBy(Next))
      return Found;
  return std::nullopt;
}

/// A block without a probe runs about as often as the one above it in its loop, or else as that
/// loop's body.
unsigned probeNear(const BasicBlock &Block, const ControlFlow &Flow) {
  const Loop *Around = Flow.LoopTree.getLoopFor(&Block);
  const auto OnLevel = [&](const BasicBlock *Other) {
    return Flow.LoopTree.getLoopFor(Other) == Around ? firstProbe(*Other) : std::nullopt;
  };
  for (const DomTreeNode *Node = Flow.Dominators.getNode(&Block);
       Node && (!Around || Around->contains(Node->getBlock())); Node = Node->getIDom())
    if (const std::optional<unsigned> Found = OnLevel(Node->getBlock()))
      return *Found;
  if (!Around)
    return 0;
  for (const BasicBlock *Other : Around->blocks())
    if (const std::optional<unsigned> Found = OnLevel(Other))
      return *Found;
  return probeNear(*Flow.Dominators.getNode(Around->getHeader())->getIDom()->getBlock(), Flow);
}

bool isTooLong(const Buffer &Array, const Profile &Target) {
  return Target.RegisterArrayElements &&
         Array.Bytes.value_or(0) > int64_t{Target.RegisterArrayElements} * Array.ElementBytes;
}

} // namespace

Clone::Clone(const Structure &Of, const Profile &Target)
    : Unit("clone", Of.Flow.Code.getContext()), Of(Of) {
  const Function &Written = Of.Flow.Code;
  LLVMContext &Context = Unit.getContext();
  Unit.setDataLayout(Written.getDataLayout());
  Code = Function::Create(Written.getFunctionType(), GlobalValue::ExternalLinkage,
                          Written.getName(), Unit);
  Code->setAttributes(Written.getAttributes().removeFnAttributes(Context));
  // A kernel ends, which lets the trips of a loop with an unknown step be counted.
  Code->setWillReturn();
  Code->setMustProgress();
  ValueToValueMapTy Copies;
  for (auto [Formal, Copy] : zip(Written.args(), Code->args()))
    Copies[&Formal] = &Copy;
  for (const BasicBlock *Block : Of.Flow.Blocks)
    Copies[Block] = CloneBasicBlock(Block, Copies, "", Code);
  Importer Imports(Unit);
  ValueMapper Mapper(Copies, RF_NoModuleLevelChanges, nullptr, &Imports);
  for (Instruction &Next : instructions(*Code))
    Mapper.remapInstruction(Next);
  for (const auto [Number, Object] : enumerate(Of.Sites.Objects))
    if (const Value *Copy = Copies.lookup(Object.Root); Copy && !isa<AllocaInst>(Copy))
      Objects[Copy] = Number;

  MDBuilder Tags(Context);
  MDNode *Domain = Tags.createAnonymousAliasScopeDomain();
  const auto SitesAt = sitesByInstruction(Of.Sites);
  for (const auto [Number, Block] : enumerate(Of.Flow.Blocks)) {
    for (const Instruction &Original : *Block) {
      auto *Copy = cast<Instruction>(Copies[&Original]);
      if (auto *Call = dyn_cast<CallBase>(Copy);
          Call && Call->getCalledFunction() && !isa<IntrinsicInst>(Call)) {
        Call->setAttributes(Call->getAttributes().removeFnAttributes(Context));
        Call->setCallingConv(CallingConv::C);
        describeBuiltin(*Call->getCalledFunction(), classify(Original));
      }
      const SmallVector<unsigned, 1> Sites = SitesAt.lookup(&Original);
      const AccessSite *First = Sites.empty() ? nullptr : &siteNumbered(Of.Sites, Sites.front());
      Copy = expandBuiltin(*Copy, First);
      if (!First)
        continue;
      SmallVector<Metadata *> Scopes;
      for (const unsigned Site : Sites)
        SiteOfScope[Scopes.emplace_back(Tags.createAnonymousAliasScope(Domain))] = Site;
      Copy->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(Context, Scopes));
      if (auto *Store = dyn_cast<StoreInst>(Copy);
          Store && First->Memory == Space::Private &&
          isTooLong(Of.Sites.Objects[First->Object].Described, Target))
        Store->setVolatile(true);
    }
    if (auto *Copy = cast<BasicBlock>(Copies[Block]); !isTestAtTop(*Block, Of.Flow)) {
      IRBuilder<> Builder(Copy, Copy->getFirstInsertionPt());
      Builder.CreateIntrinsic(Intrinsic::pseudoprobe, {},
                              {Builder.getInt64(0), Builder.getInt64(Number), Builder.getInt32(0),
                               Builder.getInt64(PseudoProbeFullDistributionFactor)});
    }
  }
}

SmallVector<unsigned, 1> Clone::sitesOf(const Instruction &Subject) const {
  const Value *Pointer = getLoadStorePointerOperand(&Subject);
  const auto Fits = [&](const AccessSite &Site) {
    return !Pointer || (Site.Kind == AccessKind::Load) == isa<LoadInst>(Subject);
  };
  SmallVector<unsigned, 1> Found;
  if (const MDNode *Scopes = Subject.getMetadata(LLVMContext::MD_alias_scope))
    for (const MDOperand &Scope : Scopes->operands())
      if (const auto Entry = SiteOfScope.find(Scope);
          Entry != SiteOfScope.end() && Fits(siteNumbered(Of.Sites, Entry->second)))
        Found.push_back(Entry->second);
  if (!Found.empty() || !Pointer)
    return Found;
  // An access that is moved out from under a condition loses its tag, though not its array.
  if (const auto Object = Objects.find(getUnderlyingObject(Pointer)); Object != Objects.end())
    for (const auto [Number, Site] : enumerate(Of.Sites.Accesses))
      if (Site.Object == Object->second && Fits(Site))
        Found.push_back(Number);
  return Found;
}

std::vector<Placed> Clone::steps(const ControlFlow &Flow) const {
  std::vector<double> Copies(Of.Flow.Blocks.size());
  for (const Instruction &Next : instructions(*Code))
    if (const std::optional<unsigned> Block = probedBy(Next))
      ++Copies[*Block];
  std::vector<Placed> Steps;
  for (const BasicBlock *Block : Flow.Blocks) {
    unsigned Home = probeNear(*Block, Flow);
    for (const Instruction &Next : *Block) {
      if (const std::optional<unsigned> Probed = probedBy(Next))
        Home = *Probed;
      else
        Steps.push_back({&Next, Home, 1 / std::max(1.0, Copies[Home]), sitesOf(Next)});
    }
  }
  return Steps;
}

const Loop *Clone::originOf(const Loop &Subject) const {
  const Loop *Outermost = nullptr;
  for (const BasicBlock *Block : Subject.blocks())
    for (const Instruction &Next : *Block)
      if (const std::optional<unsigned> Probed = probedBy(Next))
        if (const Loop *Around = Of.Flow.LoopTree.getLoopFor(Of.Flow.Blocks[*Probed]);
            Around && (!Outermost || Around->contains(Outermost)))
          Outermost = Around;
  return Outermost;
}

} // namespace kernlint
