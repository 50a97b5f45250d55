// Follows async copies from their start to the wait for them. Events are not told apart: any wait
// ends every copy, so that double buffering is never accused.
#include "Finders.h"

#include <algorithm>

namespace kernlint {
namespace {

using Fault = BadCopy::Fault;

class CopyWatcher : public Observer, Inquiry {
public:
  explicit CopyWatcher(const Inquiry &In) : Inquiry(In) {}

  std::vector<BadCopy> run() && {
    Evaluator(Model, Setting).run({}, *this);
    for (const Span &Each : Pending)
      if (Model.Sites.Accesses[Each.Site].Kind == AccessKind::Store && !mayBeAwaited(Each))
        report({Fault::NeverAwaited, Each.Site, 0, 0, witnessOf(Setting, {}, 0, Each.Control)});
    return std::move(Found);
  }

private:
  /// One side of a copy that has started. It is empty where its place is not known.
  struct Span {
    unsigned Site = 0;
    int64_t Begin = 0;
    int64_t End = 0;
    Taint Address = 0;
    Taint Control = 0;
  };

  bool isWait(const BarrierSite &Site) const {
    return classify(*Site.At).Is == Builtin::Kind::WaitEvents;
  }

  /// By a wait that other stand-ins would have reached.
  bool mayBeAwaited(const Span &Copy) const {
    return Copy.Control & taint::Unreliable ||
           llvm::any_of(Model.Sites.Barriers, [&](const BarrierSite &Site) {
             return isWait(Site) &&
                    llvm::any_of(Model.Flow.guardsOf(Site.Described.Block), [&](unsigned Guard) {
                      return Counted.Seen.Conditions[Guard] &
                             (taint::Unreliable | taint::Inputs | taint::GlobalSize);
                    });
           });
  }

  void report(BadCopy Added) {
    if (llvm::none_of(Found, [&](const BadCopy &Each) {
          return Model.Sites.Accesses[Each.Access].At == Model.Sites.Accesses[Added.Access].At;
        }))
      Found.push_back(std::move(Added));
  }

  void onGap(const Evaluator &, std::optional<unsigned> Loop) override {
    if (!Loop || llvm::any_of(Model.Sites.Barriers, [&](const BarrierSite &Site) {
          return isWait(Site) && Model.Flow.Loops[*Loop]->contains(Site.At);
        }))
      Pending.clear();
  }

  void onBarrier(const Evaluator &, unsigned Site) override {
    if (isWait(Model.Sites.Barriers[Site]))
      Pending.clear();
  }

  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address,
                const Register &Count, const Register &Step) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    if (Site.Count)
      start(Lanes, Number, Address, Count, Step);
    else if (Site.Memory != Space::Image &&
             !((Address.Marks | Lanes.control()) & taint::Unreliable))
      for (const Span &Each : Pending)
        use(Lanes, Number, Address, Each);
  }

  void start(const Evaluator &Lanes, unsigned Number, const Register &Address,
             const Register &Count, const Register &Step) {
    const unsigned First = Lanes.active().find_first();
    const Taint Marks = Address.Marks | Count.Marks | Step.Marks;
    const bool Known = !(Marks & taint::Unreliable);
    for (const unsigned Item : Lanes.active().set_bits()) {
      if (Known && (Address[Item] != Address[First] || Count[Item] != Count[First] ||
                    Step[Item] != Step[First]))
        return report({Fault::Uneven, Number, 0, 0,
                       witnessOf(Setting, {}, Item, First, Marks | Lanes.control())});
    }
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const int64_t Elements =
        Known && !Site.Step ? std::clamp<int64_t>(Count[First], 0, INT32_MAX) : 0;
    if (!std::ranges::count(Pending, Number, &Span::Site))
      Pending.push_back({Number, Address[First], Address[First] + Elements * Site.Shape.bytes(),
                         Marks, Lanes.control()});
  }

  void use(const Evaluator &Lanes, unsigned Number, const Register &Address, const Span &Copy) {
    if (Model.Sites.Accesses[Number].Kind == AccessKind::Load &&
        Model.Sites.Accesses[Copy.Site].Kind == AccessKind::Load)
      return;
    // Where guesses place the two differently, other values may well keep them apart.
    if ((Address.Marks | Copy.Address) & taint::Inputs && offsetOf(Copy.Begin) != 0)
      return;
    for (const unsigned Item : Lanes.active().set_bits())
      if (Address[Item] >= Copy.Begin && Address[Item] < Copy.End && !mayBeAwaited(Copy))
        return report({Fault::UsedEarly, Copy.Site, Number, offsetOf(Address[Item]),
                       witnessOf(Setting, {}, Item,
                                 Address.Marks | Lanes.control() | Copy.Address | Copy.Control)});
  }

  std::vector<Span> Pending;
  std::vector<BadCopy> Found;
};

} // namespace

std::vector<BadCopy> findBadCopies(const Inquiry &In) {
  if (llvm::none_of(In.Model.Sites.Accesses, [](const AccessSite &Site) { return Site.Count; }))
    return {};
  return CopyWatcher(In).run();
}

} // namespace kernlint
