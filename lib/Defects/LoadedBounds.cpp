// Overruns of declared arrays that rest on loaded data. No data is known, so the values tried are
// those that the kernel's own tests single out: the last index that a test admits, and a queue that
// is as full as its test lets it get.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;

class BoundReader : Inquiry {
public:
  explicit BoundReader(const Inquiry &In) : Inquiry(In), Algebra(In.Model.Algebra) {}

  std::vector<ArrayOverrun> run() && {
    for (const Branch &Each : Facts.Branches) {
      const std::optional<Ordering> Test = dataTestAt(Each.Block);
      if (!Test)
        continue;
      for (const Ordering &Side : {*Test, Test->turned()}) {
        if (isa<ConstantInt>(Side.High))
          checkLastAdmitted(Each.Block, Side);
        else if (isa<ConstantInt>(Side.Low))
          checkFullQueue(Each.Block, Side);
      }
    }
    return std::move(Found);
  }

private:
  /// For the work-item, if `Data` is `Number`; empty if the address rests on more than that.
  std::optional<int64_t> valueFor(const Polynomial &Formula, unsigned Item, const Value *Data,
                                  int64_t Number) const {
    const Index Id = Setting.Run.Local.at(Item);
    const auto Given = [&](const Value &Part) -> std::optional<int64_t> {
      if (&Part == Data)
        return Number;
      const bool IsId = classify(Part).asks(Query::LocalId);
      const auto Dimension = IsId ? dimensionOf(cast<CallBase>(Part)) : std::nullopt;
      return Dimension && Dimension < 3 ? std::optional(Id[*Dimension]) : std::nullopt;
    };
    // The tested value is a formula of its own, of which the rest may be made.
    const Polynomial Own = Data ? Algebra.of(Data) : Polynomial();
    return Formula.evaluate([&](unsigned Each) -> std::optional<int64_t> {
      const Symbol &Part = Algebra[Each];
      if (Own.asSymbol() == Each)
        return Number;
      if (Part.is(Query::LocalId))
        return Id[Part.Number];
      if (!Part.Source || !Part.Source->getType()->isIntegerTy())
        return std::nullopt;
      const ConstantRange Range = rangeOf(*Part.Source, Given);
      const APInt *Only = Range.getSingleElement();
      return Only && Only->isSignedIntN(24) ? std::optional(Only->getSExtValue()) : std::nullopt;
    });
  }

  /// Tries the accesses to declared arrays that only this test of `Data` decides.
  void tryValue(unsigned Block, const Ordering &Test, const Value *Data, int64_t Number,
                function_ref<bool(const AccessSite &, int64_t Past)> Counts) {
    const auto Last = static_cast<unsigned>(Setting.Run.Local.count() - 1);
    const auto AlsoTests = [&](unsigned Guard) {
      const BasicBlock *Other = Model.Flow.Blocks[Guard];
      if (Guard == Block || !Model.Flow.Dominators.dominates(Model.Flow.Blocks[Block], Other))
        return false;
      for (BackwardWalk Walk({conditionOf(*Other)}); const Instruction *Next = Walk.next();) {
        if (Next == Data || classify(*Next).asks(Query::LocalId))
          return true;
        Walk.through(*Next);
      }
      return false;
    };
    for (const AccessSite &Site :
         concat<const AccessSite>(Model.Sites.Accesses, Model.Sites.PrivateAccesses)) {
      const Buffer &Array = Facts.Buffers[Site.Object];
      if (Site.Ambiguous || Site.Count || !Array.Bytes || Array.Name.empty() ||
          (Site.Memory != Space::Local && Site.Memory != Space::Private) ||
          Reported.contains(Site.Object) || Test.IfSo->getUniquePredecessor() == nullptr ||
          !Model.Flow.Dominators.dominates(Test.IfSo, Site.At->getParent()))
        continue;
      const Polynomial Address = Algebra.addressOf(Site);
      const std::optional<int64_t> Offset = valueFor(Address, Last, Data, Number);
      const int64_t Past = Offset.value_or(0) + Site.Shape.bytes() - *Array.Bytes;
      if (!Offset || Past <= 0 || !Counts(Site, Past) ||
          Offset == valueFor(Address, Last, Data, 0) || isClamped(Site, Model, Data) ||
          any_of(Model.Flow.guardsOf(Site.Block), AlsoTests))
        continue;
      Reported.insert(Site.Object);
      const bool ByItem = Offset != valueFor(Address, 0, Data, Number);
      Witness Proof = witnessOf(Setting, {}, ByItem ? Last : 0, taint::Memory);
      Proof.Assumed.LocalSize = ByItem && !Setting.Run.localIsFixed();
      Found.push_back({placeOf(Site), Site.Object, *Offset, Proof, branchAt(Block), Number});
    }
  }

  bool isData(const Value *Number) const {
    for (BackwardWalk Walk({Number}); const Instruction *Next = Walk.next();) {
      if (isa<LoadInst>(Next) || classify(*Next).touchesMemory())
        return !Model.Sites.InputsIn.contains(Next);
      Walk.through(*Next);
    }
    return false;
  }

  /// `if (slot <= SIZE) queue[slot]`. A bound that is further off is about something else.
  void checkLastAdmitted(unsigned Block, const Ordering &Test) {
    const Value *Data = withoutCasts(Test.Low);
    const int64_t Most = cast<ConstantInt>(Test.High)->getSExtValue() - (Test.Strict ? 1 : 0);
    if (Most > 0 && Most < 1 << 20 && Data->getType()->isIntegerTy() && isData(Data) &&
        rangeOf(*Test.Low).contains(APInt(Test.Low->getType()->getIntegerBitWidth(), Most)))
      tryValue(Block, Test, Data, Most, [&](const AccessSite &Site, int64_t Past) {
        return Past <= Site.Shape.bytes() &&
               valueFor(Algebra.addressOf(Site), 0, Data, Most) >= Facts.Buffers[Site.Object].Bytes;
      });
  }

  /// A queue that is emptied once it has no room for another round can be quite full by then.
  void checkFullQueue(unsigned Block, const Ordering &Test) {
    const Value *Length = withoutCasts(Test.High);
    const int64_t Calm = cast<ConstantInt>(Test.Low)->getSExtValue() - (Test.Strict ? 0 : 1);
    if (Calm <= 0 || !Model.Flow.LoopTree.getLoopFor(Model.Flow.Blocks[Block]) || !isData(Length))
      return;
    const Polynomial Grown = Algebra.of(Length);
    const auto IsOldLength = [&](unsigned Each) {
      return isa_and_nonnull<PHINode>(Algebra[Each].Source) &&
             Grown.derivative([&](unsigned Part) { return Part == Each; }).asConstant() == 1;
    };
    const auto Items = static_cast<unsigned>(Setting.Run.Local.count());
    for (const AccessSite &Push : Model.Sites.Accesses) {
      const auto *Slot = dyn_cast<GetElementPtrInst>(Push.Pointer);
      const std::optional<int64_t> Bytes = Facts.Buffers[Push.Object].Bytes;
      if (Push.Memory != Space::Local || Push.Kind != AccessKind::Store || !Slot || !Bytes ||
          Algebra.addressOf(Push).derivative(IsOldLength).asConstant() != Push.Shape.bytes())
        continue;
      const Polynomial Start = Algebra.of(Slot->getPointerOperand());
      const std::optional<int64_t> Own = valueFor(Start, Items - 1, nullptr, 0);
      const int64_t Capacity = (*Bytes - Own.value_or(*Bytes)) / Push.Shape.bytes();
      // In a round, each work-item that shares the queue adds at most one entry.
      int64_t Sharers = 0;
      while (Own && Sharers < Items && valueFor(Start, Items - 1 - Sharers, nullptr, 0) == Own)
        ++Sharers;
      if (Capacity > Calm && Capacity - Calm <= Sharers)
        tryValue(Block, Test, Length, Capacity,
                 [&](const AccessSite &Site, int64_t) { return Site.Object == Push.Object; });
    }
  }

  const Formulas &Algebra;
  std::set<unsigned> Reported;
  std::vector<ArrayOverrun> Found;
};

} // namespace

std::vector<ArrayOverrun> findLoadedBounds(const Inquiry &In) { return BoundReader(In).run(); }

} // namespace kernlint
