// A barrier is needed if something before it and something after it touch one array, at least one
// of them writing, with no other barrier between them. This walks the code, not a sample of it,
// since calling a barrier useless takes knowledge of every path.
#include "Finders.h"

namespace kernlint {
namespace {

using namespace llvm;

struct Event {
  const Instruction *At = nullptr;
  const AccessSite *Touches = nullptr;
  const Barrier *Waits = nullptr;
  Scope Orders = Scope::Item;
};

/// The accesses to one kind of memory on one side of a barrier.
struct Side {
  std::vector<const AccessSite *> Accesses;
  bool Blind = false;
};

class BarrierJudge {
public:
  BarrierJudge(const Inquiry &In, const BitVector &NeverShared)
      : Model(In.Model), Run(In.Setting.Run), NeverShared(NeverShared),
        Events(Model.Flow.Blocks.size()) {
    for (const AccessSite &Site : Model.Sites.Accesses)
      Events[Site.Block].push_back({Site.At, &Site});
    for (const auto [Site, Described] : zip(Model.Sites.Barriers, In.Facts.Barriers))
      Events[Described.Block].push_back({Site.At, nullptr, &Described, Site.Orders});
    for (const CallBase *Call : Model.Sites.BlindCalls)
      Events[Model.Flow.indexOf(Call->getParent())].push_back({Call});
    for (std::vector<Event> &InBlock : Events)
      stable_sort(InBlock,
                  [](auto &A, auto &B) { return A.At != B.At && A.At->comesBefore(B.At); });
  }

  bool isNeeded(const Barrier &Subject) const {
    return any_of(std::array{true, false}, [&](bool Local) {
      const Side Before = collect(Subject, Local, false);
      const Side After = collect(Subject, Local, true);
      return Before.Blind || After.Blind || any_of(Before.Accesses, [&](const AccessSite *First) {
               return any_of(After.Accesses, [&](const AccessSite *Second) {
                 return conflict(*First, *Second, Subject);
               });
             });
    });
  }

  SmallPtrSet<const Barrier *, 4> Removed;

private:
  bool conflict(const AccessSite &First, const AccessSite &Second, const Barrier &Between) const {
    if (First.Kind == AccessKind::Load && Second.Kind == AccessKind::Load)
      return false;
    // A global fence may be there because the host passes one buffer twice.
    if (First.Ambiguous || Second.Ambiguous ||
        (First.Memory != Space::Local && Between.FencesGlobal))
      return true;
    return First.Object == Second.Object && !NeverShared[First.Object] &&
           !(Model.Algebra.addressOf(First) == Model.Algebra.addressOf(Second) &&
             isOwnSlot(First) && isOwnSlot(Second));
  }

  /// Whether no two work-items of a group can have the same bytes there.
  bool isOwnSlot(const AccessSite &Site) const {
    const Polynomial Address = Model.Algebra.addressOf(Site);
    if (Site.Count || Site.Row || Site.Memory != Space::Local || isClamped(Site, Model) ||
        Address.mentions([&](unsigned Each) { return !Model.Algebra[Each].is(Query::LocalId); }) ||
        any_of(Address.terms(), [](auto &Term) { return Term.Symbols.size() > 1; }))
      return false;
    SmallVector<std::pair<int64_t, int64_t>, 3> Axes;
    for (unsigned D = 0; D < 3; ++D) {
      if (!Run.localIsFixed() && D > 0 &&
          (Model.Sites.asks(Query::LocalId, D) || Model.Sites.asks(Query::GlobalId, D)))
        return false;
      if (Run.Local[D] > 1)
        Axes.emplace_back(std::abs(*Model.Algebra.slope(Address, D)->asConstant()), Run.Local[D]);
    }
    sort(Axes);
    int64_t Span = Site.Shape.bytes();
    return all_of(Axes, [&](auto Axis) {
      return std::exchange(Span, Axis.first * Axis.second) <= Axis.first;
    });
  }

  /// Returns false at a barrier that takes over.
  bool take(const Event &Next, const Barrier &Subject, bool Local, Side &Found) const {
    if (Next.Touches && (Next.Touches->Memory == Space::Local) == Local)
      Found.Accesses.push_back(Next.Touches);
    Found.Blind |= !Next.Touches && (!Next.Waits || Next.Waits->Is == Barrier::Role::AsyncCopy);
    const Barrier *Other = Next.Waits;
    const bool Fences = Other && (Local ? Other->FencesLocal || !Subject.FencesLocal
                                        : Other->FencesGlobal || !Subject.FencesGlobal);
    return !(Fences && Other->Is == Barrier::Role::Barrier && Next.Orders == Scope::Group &&
             !Removed.contains(Other));
  }

  Side collect(const Barrier &Subject, bool Local, bool Forward) const {
    Side Found;
    BitVector Seen(Events.size());
    SmallVector<unsigned> Pending;
    const auto Walk = [&](unsigned Block, ArrayRef<Event> Part) {
      const auto Take = [&](const Event &Next) { return take(Next, Subject, Local, Found); };
      if (!(Forward ? all_of(Part, Take) : all_of(reverse(Part), Take)))
        return;
      const auto Visit = [&](const BasicBlock *Next) {
        Pending.push_back(Model.Flow.indexOf(Next));
      };
      if (Forward)
        for_each(successors(Model.Flow.Blocks[Block]), Visit);
      else
        for_each(predecessors(Model.Flow.Blocks[Block]), Visit);
    };
    const ArrayRef<Event> Own = Events[Subject.Block];
    const size_t Place =
        find_if(Own, [&](const Event &Each) { return Each.Waits == &Subject; }) - Own.begin();
    Walk(Subject.Block, Forward ? Own.drop_front(Place + 1) : Own.take_front(Place));
    while (!Pending.empty()) {
      if (const unsigned Next = Pending.pop_back_val(); !Seen[Next]) {
        Seen.set(Next);
        Walk(Next, Events[Next]);
      }
    }
    return Found;
  }

  const KernelModel &Model;
  const Launch &Run;
  const BitVector &NeverShared;
  std::vector<std::vector<Event>> Events;
};

} // namespace

std::vector<unsigned> findRedundantBarriers(const Inquiry &In, const BitVector &NeverShared) {
  const std::vector<Barrier> &All = In.Facts.Barriers;
  if (All.empty() || In.Facts.UsesChannels)
    return {};
  const bool WritesImage = any_of(In.Model.Sites.Objects, [](const MemoryObject &Each) {
    return Each.Written && Each.Described.Memory == Space::Image;
  });
  BarrierJudge Judge(In, NeverShared);
  std::vector<unsigned> Found;
  // Of two in a row, the second is the one that a reader would take out.
  for (unsigned I = All.size(); I-- > 0;) {
    if (All[I].Is == Barrier::Role::Barrier && In.Model.Sites.Barriers[I].Orders == Scope::Group &&
        !(In.Model.Sites.Barriers[I].FencesImages && WritesImage) && !Judge.isNeeded(All[I])) {
      Judge.Removed.insert(&All[I]);
      Found.push_back(I);
    }
  }
  return {Found.rbegin(), Found.rend()};
}

} // namespace kernlint
