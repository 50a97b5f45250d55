// The part of lowering that deals with memory and control flow.
#include "Lower.h"

#include "Slice.h"
#include "ValueLowering.h"
#include "kernlint/Kernel/BackwardWalk.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace kernlint {
namespace {

using namespace llvm;
using Code = Op::Code;
using Via = AccessSite::Via;

/// Clang gives a `return` a block of its own. The end of an `if` is also reached from its body.
bool isEarlyReturn(const BasicBlock &Block) {
  const BasicBlock *Last = Block.getSingleSuccessor();
  return Last && Block.size() == 1 && isa<ReturnInst>(Last->front()) &&
         all_of(predecessors(&Block), [](const BasicBlock *Each) { return conditionOf(*Each); });
}

class Lowering {
public:
  Lowering(const Structure &Of, bool StoredValues, bool Replays, ArrayRef<Watch> Watches)
      : Flow(Of.Flow), Sites(Of.Sites), Changes(Of.Changes), StoredValues(StoredValues),
        Watches(Watches), Needed(Flow, Sites, StoredValues, Replays, Watches),
        Values(Result, Sites, Flow.Code.getDataLayout()) {
    Result.Replays = Replays;
    for (const auto [Number, Each] : enumerate(Watches))
      WatchesBefore[Each.Before].push_back(Number);
  }

  Bytecode run() && {
    Result.Blocks.resize(Flow.Blocks.size());
    for (const Loop *Each : Flow.Loops)
      describeLoop(*Each);
    for (const auto [Block, Lowered] : zip(Flow.Blocks, Result.Blocks))
      declarePhis(*Block, Lowered);
    for (const auto [Number, Block] : enumerate(Flow.Blocks)) {
      BlockCode &Lowered = Result.Blocks[Number];
      Values.moveTo(Lowered);
      for (const Instruction &Next : *Block) {
        for (const uint32_t Each : WatchesBefore.lookup(&Next))
          Values.emitEffect(
              {.Does = Code::Watch,
               .Operands = {scalar(Watches[Each].Values[0]), scalar(Watches[Each].Values[1])},
               .Number = Each});
        if (!isa<PHINode>(Next) && !Next.isTerminator() && !Sites.InputsIn.contains(&Next))
          lowerInstruction(Next);
        ++Values.Origin;
      }
      lowerTerminator(*Block, Lowered);
      Lowered.Origin = Values.Origin - 1;
      Lowered.Controllers = Flow.Controllers[Number];
      if (!Lowered.Phis.empty())
        Lowered.Deciders = Flow.decidersOf(Number);
    }
    return std::move(Result);
  }

private:
  bool needs(const Value &Subject) const { return Needed.Values.contains(&Subject); }
  Reg scalar(const Value *Subject) { return Subject ? Values.registersOf(Subject)[0] : ZeroReg; }

  /// A lock expects a constant, and a search moves on to another address.
  bool isRetried(const Instruction &Step, const Loop &Around) const {
    return classify(Step).has(Builtin::Swaps) && Around.isInnermost() &&
           !isa<Constant>(Step.getOperand(1)) &&
           Changes.of(Step.getOperand(0), Around) == Recurrences::Change::None;
  }

  /// Walks back from a loop's conditions to what they are made of.
  void describeLoop(const Loop &Subject) {
    const unsigned Header = Flow.indexOf(Subject.getHeader());
    LoopCode Described{
        .Header = Header, .End = Header + Subject.getNumBlocks(), .SelfContained = true};
    BackwardWalk Walk;
    // The tests with a closed form go last, since only the others make trips differ.
    for (const bool Closed : {false, true}) {
      for (const BasicBlock *Block : Subject.blocks())
        if (conditionOf(*Block) && (Changes.closedExit(*Block, Subject) != nullptr) == Closed)
          Walk.add({conditionOf(*Block)});
      while (const Instruction *Next = Walk.next()) {
        if (!Subject.contains(Next))
          continue;
        if (isa<PHINode>(Next) && Next->getParent() == Subject.getHeader()) {
          Steering.insert(Next);
          Described.Irregular |= !Closed;
        }
        Described.SelfContained &= isa<PHINode>(Next) || isPure(*Next);
        if (Result.Replays && isRetried(*Next, Subject))
          Described.Retries = Sites.accessBy(*Next);
        Walk.through(*Next);
      }
    }
    if (Result.Replays)
      for (const AccessSite &Site : concat<const AccessSite>(Sites.Accesses, Sites.PrivateAccesses))
        if (Site.Kind == AccessKind::Store && Subject.contains(Site.At))
          copy_if(Sites.objectsBehind(Site.Pointer), std::back_inserter(Described.Stores),
                  [&](unsigned Each) { return Needed.Followed.contains(Each); });
    Result.Blocks[Header].HeadsLoop = Result.Loops.size();
    Result.Loops.push_back(Described);
  }

  void declarePhis(const BasicBlock &Block, BlockCode &Lowered) {
    for (const PHINode &Node : Block.phis()) {
      if (!needs(Node))
        continue;
      const bool Linear =
          Lowered.HeadsLoop && Changes.of(&Node, *Flow.loopOf(Node)) == Recurrences::Change::Linear;
      Regs Components;
      for (unsigned I = 0; I < componentsOf(Node.getType()); ++I) {
        Components.push_back(Values.newRegister());
        Lowered.Phis.push_back({Values.newRegister(), Components.back(), numberType(Node.getType()),
                                Linear, Steering.contains(&Node)});
      }
      Values.define(&Node, Components);
    }
  }

  /// The inventory's lists are in the order in which instructions are lowered.
  void lowerInstruction(const Instruction &Next) {
    bool Defined = false;
    for (; NextAccess < Sites.Accesses.size() && Sites.Accesses[NextAccess].At == &Next;
         ++NextAccess)
      Defined |= lowerAccess(Sites.Accesses[NextAccess]);
    for (; NextPrivate < Sites.PrivateAccesses.size() &&
           Sites.PrivateAccesses[NextPrivate].At == &Next;
         ++NextPrivate)
      Defined |= lowerPrivateAccess(Sites.PrivateAccesses[NextPrivate]);
    if (NextBarrier < Sites.Barriers.size() && Sites.Barriers[NextBarrier].At == &Next)
      Values.emitEffect({.Does = Code::Barrier, .Number = NextBarrier++});
    if (NextBlind < Sites.BlindCalls.size() && Sites.BlindCalls[NextBlind] == &Next)
      Values.emitEffect({.Does = Code::Blind, .Number = NextBlind++});
    if (const auto *Call = dyn_cast<CallBase>(&Next); Call && !isa<MemIntrinsic>(Call))
      forgetWhatEscapes(*Call);
    if (needs(Next) && !Defined && !isa<AllocaInst>(Next))
      Values.define(&Next, Values.lower(Next));
  }

  Reg addressOf(const AccessSite &Site) {
    const Reg Start = scalar(Site.Pointer);
    if (Site.Row)
      return Values.offset(Start,
                           Values.offset(Values.ask(Query::SubGroupLocalId),
                                         Values.ask(Query::MaxSubGroupSize), *Site.Row),
                           Site.Shape.bytes());
    return Site.Index ? Values.offset(Start, scalar(Site.Index), Site.IndexBytes) : Start;
  }

  /// In a register, and in memory, which for vload_half and its kin differ.
  static LaneTypes typesOf(const AccessSite &Site, const Type *Moved) {
    const NumberType Own = numberType(Moved);
    return {Own, Own.Float && Site.Shape.ElementBytes == 2 ? NumberType{16, true} : Own};
  }

  void storeEach(Code Does, const AccessSite &Site, Reg Address) {
    Op Store{.Does = Does, .Types = typesOf(Site, Site.Stored->getType())};
    for (const Reg Component : Values.registersOf(Site.Stored)) {
      Store.Operands = {Address, Component};
      Values.emitEffect(Store);
      Store.Number += Site.Shape.ElementBytes;
    }
  }

  Regs loadEach(Code Does, const AccessSite &Site, Reg Address) {
    Type *Loaded = Site.At->getType();
    Op Load{.Does = Does, .Types = typesOf(Site, Loaded), .Operands = {Address}};
    Regs Components;
    for (unsigned I = 0; I < componentsOf(Loaded); ++I, Load.Number += Site.Shape.ElementBytes)
      Components.push_back(Values.emit(Load));
    return Components;
  }

  /// Returns whether that gave the instruction its value.
  bool lowerAccess(const AccessSite &Site) {
    const Reg Address = Site.How == Via::Image ? ZeroReg : addressOf(Site);
    Reg Second = scalar(Site.Count);
    if (StoredValues && Site.Kind == AccessKind::Store && Site.How != Via::Image && !Site.Count)
      Second = fingerprintOf(Site);
    Values.emitEffect({.Does = Code::Access,
                       .Operands = {Address, Second, scalar(Site.Step)},
                       .Number = NextAccess});
    if (Result.Replays && Site.Kind == AccessKind::Store && Site.How != Via::Image &&
        any_of(Sites.objectsBehind(Site.Pointer),
               [&](unsigned Each) { return Needed.Followed.contains(Each); })) {
      if (Site.Stored && !Site.Row && !Site.Ambiguous)
        storeEach(Code::Store, Site, Address);
      else
        forget(Site.Pointer);
    }
    if (!needs(*Site.At) || Site.Kind == AccessKind::Store || Site.How == Via::AsyncCopy)
      return false;
    if (Site.Atomic)
      Values.define(Site.At, Values.opaque(Site.At->getType(), {}, taint::Data | taint::Atomic));
    else if (Site.How == Via::Image)
      Values.define(Site.At, Values.lowerImageRead(cast<CallBase>(*Site.At), Site.Object));
    else
      Values.define(Site.At, loadEach(Code::Load, Site, Address));
    return true;
  }

  /// One register that is equal in two lanes if they store the same.
  Reg fingerprintOf(const AccessSite &Site) {
    if (!Site.Stored)
      return Values.constant(0, taint::Lost);
    Reg Sum = ZeroReg;
    for (const Reg Component : Values.registersOf(Site.Stored))
      Sum = Values.offset(Component, Sum, 1000003);
    return Sum;
  }

  bool lowerPrivateAccess(const AccessSite &Site) {
    const bool Converts = Site.How == Via::Call && Site.Shape.ElementBytes == 2;
    if (Site.Kind == AccessKind::Load) {
      if (!needs(*Site.At))
        return false;
      Values.define(Site.At, Site.Ambiguous || Converts
                                 ? Values.opaque(*Site.At, taint::Data | taint::Lost)
                                 : loadEach(Code::PrivateLoad, Site, addressOf(Site)));
      return true;
    }
    if (Site.Ambiguous || Converts)
      forget(Site.Pointer);
    else if (Needed.Followed.contains(Site.Object))
      storePrivate(Site);
    return false;
  }

  void storePrivate(const AccessSite &Site) {
    if (Site.Stored) {
      storeEach(Code::PrivateStore, Site, addressOf(Site));
    } else if (const std::optional<Reg> Source = wholeFill(Site)) {
      Values.emitEffect({.Does = Code::PrivateFill, .Operands = {scalar(Site.Pointer), *Source}});
    } else {
      forget(Site.Pointer);
    }
  }

  /// What fills the whole object: zeros, a constant table or a struct argument.
  std::optional<Reg> wholeFill(const AccessSite &Site) {
    const auto *Fill = dyn_cast<MemIntrinsic>(Site.At);
    const auto *Length = Fill ? dyn_cast<ConstantInt>(Fill->getLength()) : nullptr;
    if (!Length || Length->getSExtValue() != Sites.Objects[Site.Object].Described.Bytes)
      return std::nullopt;
    const Value *Source = Fill->getArgOperand(1);
    const bool Known = isa<MemSetInst>(Fill)
                           ? isa<Constant>(Source) && cast<Constant>(Source)->isNullValue()
                           : isa<Constant, Argument>(Source);
    return Known ? std::optional(scalar(Source)) : std::nullopt;
  }

  void forget(const Value *Pointer) {
    for (const unsigned Object : Sites.objectsBehind(Pointer)) {
      if (Needed.Followed.contains(Object))
        Values.emitEffect({.Does = Code::Forget, .Number = Object});
      else if (Object == UnknownObject && !Needed.Followed.empty())
        Values.emitEffect({.Does = Code::Forget, .Number = UnknownObject});
    }
  }

  void forgetWhatEscapes(const CallBase &Call) {
    const Builtin::Kind Is = classify(Call).Is;
    if (Is == Builtin::Kind::VectorLoad || Is == Builtin::Kind::VectorStore)
      return;
    for (const Use &Operand : Call.args())
      if (Operand->getType()->isPointerTy() && !Call.isByValArgument(Operand.getOperandNo()) &&
          is_contained<unsigned>({PrivateSpace, GenericSpace},
                                 Operand->getType()->getPointerAddressSpace()))
        forget(Operand);
  }

  void lowerTerminator(const BasicBlock &Block, BlockCode &Lowered) {
    const Loop *Around = Flow.LoopTree.getLoopFor(&Block);
    for (const BasicBlock *Next : successors(&Block)) {
      Edge Out{.Target = Flow.indexOf(Next), .LeavesLoop = Around && !Around->contains(Next)};
      Out.GivesUp = !Around && isEarlyReturn(*Next);
      for (const PHINode &Node : Next->phis())
        if (needs(Node))
          append_range(Out.Values, Values.registersOf(Node.getIncomingValueForBlock(&Block)));
      Lowered.Edges.push_back(std::move(Out));
    }
    Lowered.Condition = scalar(conditionOf(Block));
    if (const auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator())) {
      Lowered.IsSwitch = true;
      for (const auto &Case : Switch->cases())
        Lowered.Edges[Case.getSuccessorIndex()].Case = Case.getCaseValue()->getSExtValue();
    } else if (const ICmpInst *Test = Around ? Changes.closedExit(Block, *Around) : nullptr) {
      Lowered.Exit = closedExit(*Test, Lowered.Edges[0].LeavesLoop);
    }
  }

  std::optional<ClosedExit> closedExit(const ICmpInst &Test, bool LeavesIfTrue) {
    const CmpInst::Predicate Stays =
        LeavesIfTrue ? Test.getInversePredicate() : Test.getPredicate();
    if (Stays == CmpInst::ICMP_EQ)
      return std::nullopt;
    ClosedExit Exit{scalar(Test.getOperand(0)), scalar(Test.getOperand(1)),
                    Stays == CmpInst::ICMP_NE           ? ClosedExit::Relation::NotEqual
                    : CmpInst::isStrictPredicate(Stays) ? ClosedExit::Relation::Less
                                                        : ClosedExit::Relation::LessOrEqual,
                    numberType(Test.getOperand(0)->getType(), !Test.isUnsigned())};
    if (ICmpInst::isGT(Stays) || ICmpInst::isGE(Stays))
      std::swap(Exit.Left, Exit.Right);
    return Exit;
  }

  const ControlFlow &Flow;
  const Inventory &Sites;
  const Recurrences &Changes;
  bool StoredValues;
  ArrayRef<Watch> Watches;
  DenseMap<const Instruction *, SmallVector<uint32_t, 1>> WatchesBefore;
  Slice Needed;
  Bytecode Result;
  ValueLowering Values;
  DenseSet<const Value *> Steering;
  uint32_t NextAccess = 0;
  uint32_t NextPrivate = 0;
  uint32_t NextBarrier = 0;
  uint32_t NextBlind = 0;
};

} // namespace

Bytecode lower(const Structure &Of, const Extras &Wanted) {
  return Lowering(Of, Wanted.StoredValues, Wanted.Replays, Wanted.Watches).run();
}

} // namespace kernlint
