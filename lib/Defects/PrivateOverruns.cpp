// Indices that leave a private array. A loop's last trip always runs, which is where they do.
#include "Finders.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;

class IndexWatcher : public Observer, Inquiry {
public:
  explicit IndexWatcher(const Inquiry &In) : Inquiry(In) {}

  std::vector<ArrayOverrun> run() && {
    std::vector<Watch> Watches;
    for (const AccessSite &Site : Model.Sites.PrivateAccesses) {
      const std::optional<int64_t> Fixed = Model.Algebra.addressOf(Site).asConstant();
      if (!Site.Ambiguous && Facts.Buffers[Site.Object].Bytes &&
          !Facts.Buffers[Site.Object].Name.empty() && (!Fixed || leaves(Site, *Fixed))) {
        Watched.push_back(&Site);
        Watches.push_back({Site.At, {Site.Pointer, Site.Index}});
      }
    }
    if (Watches.empty())
      return {};
    const Bytecode &Code = Model.codeWatching(Watches);
    Evaluator Lanes(Model, Setting, {.Code = &Code});
    Lanes.run({}, *this);
    if (ByGroup && Setting.Run.GlobalGiven)
      Lanes.run(Setting.Run.lastGroup(), *this);
    return std::move(Found);
  }

private:
  bool leaves(const AccessSite &Site, int64_t Offset) const {
    return Offset < 0 || Offset + Site.Shape.bytes() > Facts.Buffers[Site.Object].Bytes;
  }

  /// Data, or a guessed bound, may stop a counter in time. A test that the index has no part in
  /// only says whether it happens.
  bool isUnchecked(const AccessSite &Site) const {
    const Polynomial Address = Model.Algebra.addressOf(Site);
    return Address.asConstant() || all_of(Model.Flow.guardsOf(Site.Block), [&](unsigned Guard) {
             const Loop *Around = Model.Flow.LoopTree.getLoopFor(Model.Flow.Blocks[Guard]);
             const auto Counts = [&](unsigned Each) {
               const Symbol &Part = Model.Algebra[Each];
               return Part.Is != Symbol::Kind::Trip ||
                      (Around && Model.Flow.Loops[Part.Number]->contains(Around));
             };
             return !(Counted.Seen.Conditions[Guard] & (taint::Unreliable | taint::Inputs)) ||
                    Guards.at(Guard) || !Address.mentions(Counts);
           });
  }

  void onWatch(const Evaluator &Lanes, unsigned Number, const Register &Pointer,
               const Register &Index) override {
    const AccessSite &Site = *Watched[Number];
    const Taint Marks = Pointer.Marks | Index.Marks;
    ByGroup |= (Marks & taint::Group) != 0;
    // With the local size open, the host may well choose one that fits.
    const bool BySize = Marks & (taint::Item | taint::LocalSize | taint::SubGroup) &&
                        !(Setting.Run.localIsFixed() && !(Marks & taint::SubGroup));
    if (BySize || Marks & (taint::Unreliable | taint::Inputs | taint::GlobalSize) ||
        Lanes.control() & (taint::Lost | taint::Stale) || Reported.contains(Site.Object))
      return;
    for (const unsigned Item : Lanes.active().set_bits()) {
      const int64_t Offset = offsetOf(Pointer[Item] + Index[Item] * Site.IndexBytes);
      if (leaves(Site, Offset) && isUnchecked(Site)) {
        Reported.insert(Site.Object);
        Witness &Proof = Found
                             .emplace_back(ArrayOverrun{
                                 placeOf(Site), Site.Object, Offset,
                                 witnessOf(Setting, Lanes.group(), Item, Marks | Lanes.control())})
                             .Proof;
        Proof.Assumed.Contents |= (Lanes.control() & taint::Data) != 0;
        return;
      }
      if (Pointer.uniform() && Index.uniform())
        return;
    }
  }

  std::vector<const AccessSite *> Watched;
  std::vector<ArrayOverrun> Found;
  std::set<unsigned> Reported;
  bool ByGroup = false;
};

} // namespace

std::vector<ArrayOverrun> findPrivateOverruns(const Inquiry &In) { return IndexWatcher(In).run(); }

} // namespace kernlint
