// Follows private values that nothing has set, through one group's run. Moving garbage about is
// common and harmless, so it counts only once it reaches a result, an address or a condition. Where
// a guess decides whether something is set, it is taken to be.
#include "Garbage.h"
#include "Spread.h"

#include "kernlint/Frontend/SourceMap.h"

namespace kernlint {
namespace {

using namespace llvm;

constexpr int64_t WholeTrips = 256;
constexpr Taint Guessed = taint::Unreliable | taint::Inputs | taint::GlobalSize;

/// As in `v.z = a; v.z = b;`, where the second was meant for another.
bool setsComponentTwice(const Value *Vector) {
  SmallPtrSet<const Value *, 4> Places;
  for (; isa<InsertElementInst>(Vector); Vector = cast<User>(Vector)->getOperand(0))
    if (!Places.insert(cast<User>(Vector)->getOperand(2)).second && Vector->hasOneUse())
      return true;
  return false;
}

class GarbageWatcher : public Observer {
public:
  /// At the `Edge` of the data, the work-items that a guard turns away still test what they have.
  GarbageWatcher(const Spread &Known, const Scenario &Setting, const Index &Group, bool Edge,
                 std::vector<UnsetUse> &Found)
      : Known(Known), Flow(Known.Model.Flow), Setting(Setting), Group(Group), Edge(Edge),
        Found(Found), Leaving(Flow.Blocks.size()), Decided(Flow.Blocks.size()) {
    // Faults lie at the ends of a group.
    const auto Count = static_cast<unsigned>(Setting.shapeOf(Group).count());
    for (unsigned I = 0; I < std::min(Count, 64U); ++I)
      Items.push_back(Count > 64 && I >= 32 ? Count - 64 + I : I);
    for (const auto &[Object, Array] : Known.Arrays)
      Memory[Object].assign(
          *Known.Facts.Buffers[Object].Bytes / Array.CellBytes,
          {~uint64_t{0}, cast<Instruction>(Known.Model.Sites.Objects[Object].Root)});
  }

  void run() {
    Effort Limits{.FixedTrips = WholeTrips, .Code = Known.Code};
    Limits.Work *= 4;
    Evaluator(Known.Model, Setting, Limits).run(Group, *this);
  }

private:
  /// The work-items that use one address; empty if it is not known.
  struct Place {
    std::optional<int64_t> Offset;
    uint64_t Lanes = 0;
  };

  Shadow shadowOf(const Value *Operand, const Instruction &User) const {
    if (isa<UndefValue>(Operand) && !isa<PoisonValue>(Operand) && Known.Sources.contains(&User))
      return Shadow(componentsOf(Operand->getType()), {Active, &User});
    const auto Held = Values.find(Operand);
    return Held == Values.end() ? Shadow(componentsOf(Operand->getType())) : Held->second;
  }

  static void blend(Garbage &Held, const Garbage &New, uint64_t Lanes) {
    Held.Lanes &= ~Lanes;
    Held.add(New.only(Lanes));
  }

  void define(const Instruction &Subject, const Shadow &New) {
    Shadow &Held = Values.try_emplace(&Subject, New.size()).first->second;
    for (const auto [Old, Part] : zip(Held, New))
      blend(Old, Part, Active);
  }

  bool isGuess(unsigned Block) const { return Decided[Block] & Guessed && !Known.Guards.at(Block); }

  Shadow merge(const PHINode &Phi, ArrayRef<uint64_t> From) const {
    Shadow Result(componentsOf(Phi.getType()));
    for (const auto [Incoming, Lanes] : zip(Phi.incoming_values(), From))
      for (const auto [Part, Given] : zip(Result, shadowOf(Incoming, Phi)))
        Part.add(Given.only(Lanes));
    if (Flow.LoopTree.isLoopHeader(Phi.getParent()))
      return Result;
    const SmallVector<unsigned> Deciders = Flow.decidersOf(Flow.indexOf(Phi.getParent()));
    const bool Joins = Phi.getNumIncomingValues() > 1;
    // One test of data has both outcomes, or the author would not have written it. Several may
    // cover all cases between them, and in a loop some trip will pass it.
    const bool OnData =
        Deciders.size() == 1 && Decided[Deciders[0]] & taint::Data && Joins &&
        !(Decided[Deciders[0]] & taint::Lost) && !Flow.loopOf(Phi) &&
        isa<BranchInst>(Flow.Blocks[Deciders[0]]->getTerminator()) &&
        none_of(Flow.guardsOf(Deciders[0]), [&](unsigned Each) { return isGuess(Each); });
    const bool Doubtful = !OnData && any_of(Deciders, [&](unsigned Each) { return isGuess(Each); });
    for (Garbage &Part : Result) {
      Part.Lanes = Doubtful && (Joins || !Part.Reader) ? 0 : Part.Lanes;
      Part.Avoidable |= Joins;
      Part.OnData |= OnData;
    }
    return Result;
  }

  void onBlock(const Evaluator &Lanes) override {
    Active = 0;
    for (const auto [Bit, Item] : enumerate(Items))
      Active |= uint64_t{Lanes.active().test(Item)} << Bit;
    const BasicBlock &Block = *Flow.Blocks[Lanes.block()];
    SmallVector<std::pair<const PHINode *, Shadow>> Merged;
    for (const PHINode &Phi : Block.phis()) {
      const auto From = map_range(Phi.blocks(), [&](const BasicBlock *Each) {
        return Leaving[Flow.indexOf(Each)] & Active;
      });
      if (Known.Reached.contains(&Phi))
        Merged.emplace_back(&Phi, merge(Phi, to_vector(From)));
    }
    for (const auto &[Phi, New] : Merged)
      define(*Phi, New);
    for (const BasicBlock *Before : predecessors(&Block))
      Leaving[Flow.indexOf(Before)] &= ~Active;
    Leaving[Lanes.block()] |= Active;
  }

  void setAll(unsigned Object) { std::ranges::fill(Memory[Object], Garbage()); }

  void onBranch(const Evaluator &Lanes, Taint Marks, ArrayRef<Mask>) override {
    const unsigned Block = Lanes.block();
    const bool Before = isGuess(Block);
    Decided[Block] |= Marks;
    if (!Before && isGuess(Block))
      findExcuses(Block);
    for (const unsigned Object : Excuses.lookup(Block))
      setAll(Object);
  }

  /// The arrays that the other way from this block might have set, for a load further on.
  void findExcuses(unsigned Block) {
    const auto Guarded = [&](const AccessSite *Site) {
      return is_contained(Flow.guardsOf(Site->Block), Block);
    };
    for (const auto &[Object, Array] : Known.Arrays) {
      const auto Sets = [&](const AccessSite *Site) {
        return Site->Kind != AccessKind::Load && !Known.Updates.contains(Site) && Guarded(Site);
      };
      const auto Inner = find_if(Array.Sites, Sets);
      const auto Outside = [&](const AccessSite *Site) {
        return Site->Kind == AccessKind::Load &&
               !Flow.Dominators.dominates(armStart(Block, (*Inner)->Block),
                                          Flow.Blocks[Site->Block]);
      };
      if (Inner != Array.Sites.end() && any_of(Array.Sites, Outside))
        Excuses[Block].push_back(Object);
    }
  }

  const BasicBlock *armStart(unsigned Branch, unsigned Inside) const {
    for (const BasicBlock *Next : successors(Flow.Blocks[Branch]))
      if (Flow.Dominators.dominates(Next, Flow.Blocks[Inside]))
        return Next;
    return Flow.Blocks[Inside];
  }

  void onCutShort(const Evaluator &Lanes, unsigned Loop) override { onGap(Lanes, Loop); }

  void onGap(const Evaluator &, std::optional<unsigned> Number) override {
    if (!Number)
      return;
    const Loop &Skipped = *Flow.Loops[*Number];
    for (const auto &[At, Site] : Known.Private)
      if (Site->Kind != AccessKind::Load && !Known.Updates.contains(Site) && Skipped.contains(At))
        setAll(Site->Object);
    for (auto &[Subject, Held] : Values)
      for (Garbage &Part : Held)
        if (Part.Avoidable && Skipped.contains(cast<Instruction>(Subject)))
          Part.Lanes = 0;
  }

  void onWatch(const Evaluator &Lanes, unsigned Number, const Register &Pointer,
               const Register &Index) override {
    const Instruction &At = *Known.Watches[Number].Before;
    if (At.isTerminator()) {
      for (const Instruction &Next : *At.getParent())
        if (Active && !isa<PHINode>(Next) && Known.Reached.contains(&Next))
          follow(Lanes, Next);
      return;
    }
    SmallVector<Place, 1> &Used = Places[&At] = {{.Lanes = Active}};
    if ((Pointer.Marks | Index.Marks) & Guessed)
      return;
    const auto OffsetFor = [&](unsigned Item) {
      return offsetOf(Pointer[Item] + Index[Item] * Known.Private.lookup(&At)->IndexBytes);
    };
    Used.front().Offset = OffsetFor(0);
    if (Pointer.uniform() && Index.uniform())
      return;
    Used.clear();
    for (const auto [Bit, Item] : enumerate(Items))
      Used.push_back({OffsetFor(Item), Active & uint64_t{1} << Bit});
  }

  /// Empty for a place outside the array.
  MutableArrayRef<Garbage> cellsAt(const AccessSite &Site, int64_t Offset, unsigned Component) {
    const int64_t Unit = Known.Arrays.at(Site.Object).CellBytes;
    const int64_t First = (Offset + int64_t{Component} * Site.Shape.ElementBytes) / Unit;
    const int64_t Count = Site.Shape.ElementBytes / Unit;
    std::vector<Garbage> &Cells = Memory[Site.Object];
    return Offset < 0 || First + Count > std::ssize(Cells)
               ? MutableArrayRef<Garbage>()
               : MutableArrayRef(Cells).slice(First, Count);
  }

  Shadow load(const AccessSite &Site) {
    Shadow Result(componentsOf(Site.At->getType()));
    for (const auto &[Offset, Lanes] : Places[Site.At]) {
      for (const auto [Component, Part] : enumerate(Result)) {
        // From a place that is not known comes garbage only if there is nothing else.
        const ArrayRef<Garbage> Cells =
            Offset ? cellsAt(Site, *Offset, Component) : MutableArrayRef(Memory[Site.Object]);
        Garbage Read = Cells.empty() ? Garbage() : Cells.front().only(Lanes);
        for (const Garbage &Each : Cells)
          Read.Lanes &= Each.Lanes;
        if (!Read.Reader && isa_and_nonnull<AllocaInst>(Read.Source)) {
          Read.Reader = Site.At;
          Read.Offset = Offset.value_or(0);
        }
        Part.add(Read);
      }
    }
    return Result;
  }

  void store(const AccessSite &Site) {
    Shadow Stored = Site.Stored ? shadowOf(Site.Stored, *Site.At) : Shadow();
    Stored.resize(Site.Shape.Components);
    for (const auto &[Offset, Lanes] : Places[Site.At]) {
      if (!Offset && !Known.Updates.contains(&Site))
        setAll(Site.Object);
      for (const auto [Component, Part] : enumerate(Stored))
        for (Garbage &Cell :
             Offset ? cellsAt(Site, *Offset, Component) : MutableArrayRef<Garbage>()) {
          // Setting one component loads the others, and puts them back.
          const bool PutBack = isa_and_nonnull<InsertElementInst, ShuffleVectorInst>(Site.Stored) &&
                               isa_and_nonnull<LoadInst>(Part.Reader) &&
                               Part.Reader->getOperand(0) == Site.Pointer;
          const Garbage Kept = PutBack ? Cell.only(Part.Lanes) : Part;
          blend(Cell, Kept, Lanes);
          Cell.Avoidable |= Cell.Lanes & ~Lanes;
        }
    }
  }

  /// Unset components at the end of a vector, and unset fields of a struct, are taken for padding.
  Garbage inResult(const AccessSite &Site) const {
    const Value *Stored = Site.written();
    if (!Stored || Site.Memory == Space::Local)
      return {};
    const Shadow Parts = shadowOf(Stored, *Site.At);
    Garbage Result = Parts.front();
    for (const auto [Part, Next] : zip(Parts, drop_begin(Parts)))
      Result.add(Part.only(~Next.Lanes));
    if (setsComponentTwice(Stored))
      Result.add(Parts.back());
    const auto InSameCopy = [&](const Instruction &Other) {
      return &Other != Site.At && Other.mayWriteToMemory() &&
             Other.getDebugLoc() == Site.At->getDebugLoc();
    };
    return Result.Lanes && !Result.Reader && any_of(*Site.At->getParent(), InSameCopy) ? Garbage()
                                                                                       : Result;
  }

  void follow(const Evaluator &Lanes, const Instruction &Step) {
    const auto Of = [&](const Value *Operand) { return shadowOf(Operand, Step); };
    if (const AccessSite *Own = Known.Private.lookup(&Step)) {
      if (Own->Kind == AccessKind::Load)
        define(Step, load(*Own));
      else
        store(*Own);
    } else if (const AccessSite *Site = Known.Shared.lookup(&Step)) {
      for (const Value *Part : {Site->Pointer, Site->Index})
        if (Part)
          report(Lanes, Of(Part).front(), Step);
      if (Site->Kind != AccessKind::Load)
        report(Lanes, inResult(*Site), Step);
    } else if (Step.isTerminator()) {
      if (const Value *Test = conditionOf(*Step.getParent()); Test && !Edge)
        report(Lanes, Of(Test).front(), Step);
    } else if (classify(Step).Shares == Exchange::Reduce) {
      report(Lanes, Of(Step.getOperand(0)).front(), Step);
    } else if (!Step.getType()->isVoidTy()) {
      define(Step, passOn(Step, Of));
    }
  }

  void report(const Evaluator &Lanes, const Garbage &Used, const Instruction &Sink) {
    // A guess that leads here may be the very one that would have set it.
    if (!(Used.Lanes & Active) || Lanes.control() & (taint::Lost | taint::Stale) ||
        (Used.Avoidable &&
         any_of(Flow.guardsOf(Lanes.block()), [&](unsigned Each) { return isGuess(Each); })))
      return;
    const Variable Named = *Known.Model.Sources.unsetVariable(*Used.Source);
    if (std::ranges::count(Found, Named.Range, &UnsetUse::Declaration) ||
        std::ranges::count(Known.Model.Subject.Misuses.NeverSetReads, Named.Range,
                           &NeverSet::Declaration))
      return;
    const auto PlaceOf = [&](const Instruction *At) {
      const AccessSite *Site = Known.Private.lookup(At);
      Site = Site ? Site : Known.Shared.lookup(At);
      return Site ? Known.placeOf(*Site) : Known.placeOf(*At);
    };
    UnsetUse &Added = Found.emplace_back(
        UnsetUse{PlaceOf(Used.Reader ? Used.Reader : &Sink),
                 Named.Name,
                 Named.Range,
                 {},
                 PlaceOf(&Sink),
                 witnessOf(Setting, Lanes.group(), Items[std::countr_zero(Used.Lanes & Active)],
                           Lanes.control())});
    if (isa<AllocaInst>(Used.Source))
      Added.Element = {Known.Model.Sites.objectAt(Used.Source), Used.Offset};
    Assumptions &Assumed = Added.Proof.Assumed;
    Assumed.Contents |= Used.OnData || Lanes.control() & taint::Data;
    Assumed.LocalSize |= Used.Avoidable && !Used.OnData && !Setting.Run.localIsFixed();
    for (const SizeGuard &Each : Edge ? ArrayRef(Known.Guards.All) : ArrayRef<SizeGuard>())
      Assumed.add(Setting.behind(taint::input(Each.Input)));
  }

  const Spread &Known;
  const ControlFlow &Flow;
  const Scenario &Setting;
  const Index Group;
  const bool Edge;
  std::vector<UnsetUse> &Found;
  /// The work-item that each bit stands for.
  SmallVector<unsigned, 64> Items;
  uint64_t Active = 0;
  /// By block: the work-items that ran it last, and the taint of its condition.
  std::vector<uint64_t> Leaving;
  std::vector<Taint> Decided;
  DenseMap<unsigned, SmallVector<unsigned, 2>> Excuses;
  DenseMap<const Value *, Shadow> Values;
  DenseMap<const Instruction *, SmallVector<Place, 1>> Places;
  std::map<unsigned, std::vector<Garbage>> Memory;
};

} // namespace

std::vector<UnsetUse> findUnsetUses(const Inquiry &In) {
  const Spread Known(In);
  std::vector<UnsetUse> Found;
  if (Known.Reached.empty())
    return Found;
  GarbageWatcher(Known, In.Setting, {}, /*Edge=*/false, Found).run();
  if (!In.Guards.All.empty() && !Known.Sources.empty()) {
    const Scenario Ragged = In.with(StandIns::Ragged);
    GarbageWatcher(Known, Ragged, In.Guards.edgeGroup(Ragged), /*Edge=*/true, Found).run();
  }
  return Found;
}

} // namespace kernlint
