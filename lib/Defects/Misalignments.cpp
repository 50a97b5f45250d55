// Accesses whose address is no multiple of what their type demands.
#include "Finders.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

using namespace llvm;

/// 0 unless the access demands more than its array's elements promise.
int64_t extraAlignment(const AccessSite &Site, const Buffer &Array) {
  return !Site.Ambiguous && Array.ElementBytes % Site.Alignment != 0 ? Site.Alignment : 0;
}

class AlignmentWatcher : public Observer, Inquiry {
public:
  explicit AlignmentWatcher(const Inquiry &In) : Inquiry(In) {}

  std::vector<Misalignment> Found;

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const Taint Marks = Address.Marks | Lanes.control();
    const int64_t Needed = extraAlignment(Site, Facts.bufferOf(Number));
    if (!Needed || !isSure(Site, Marks) || std::ranges::count(Found, Number, &Stray::Access))
      return;
    // Whatever a guessed pitch or offset is, two neighbours cannot both be aligned if their step is
    // not.
    const std::optional<Stride> &Step = Facts.Accesses[Number].Strides[0];
    const bool ByStep =
        Step && Step->IsConstant && *Step->Bytes % Needed != 0 && Setting.Run.Local[0] > 1;
    const bool Guessed = Address.Marks & (taint::Inputs | taint::GlobalSize | taint::LocalSize);
    for (const unsigned Item : Lanes.active().set_bits()) {
      const bool HasNeighbour = Item % Setting.Run.Local[0] > 0 && Lanes.active().test(Item - 1);
      if (offsetOf(Address[Item]) % Needed != 0 && (!Guessed || (ByStep && HasNeighbour))) {
        Found.push_back(
            {{Number, offsetOf(Address[Item]), witnessOf(Setting, Lanes.group(), Item, Marks)},
             Needed});
        return;
      }
    }
  }
};

} // namespace

std::vector<Misalignment> findMisalignments(const Inquiry &In) {
  if (none_of(In.Model.Sites.Accesses, [&](const AccessSite &Site) {
        return extraAlignment(Site, In.Facts.Buffers[Site.Object]);
      }))
    return {};
  const Scenario &Setting = In.Setting;
  std::set<Index> Groups = {Index{}};
  // The second row, and the second group, are where an odd pitch first shows.
  for (unsigned D = 0; D < 3; ++D)
    if (Setting.Run.groups()[D] > 1)
      Groups.insert(Index{D == 0, D == 1, D == 2});
  if (Setting.Run.GlobalGiven)
    Groups.insert({In.Guards.edgeGroup(Setting), Setting.Run.lastGroup()});
  AlignmentWatcher Watcher(In);
  Evaluator Lanes(In.Model, Setting);
  for (const Index &Each : Groups)
    Lanes.run(Each, Watcher);
  return std::move(Watcher.Found);
}

} // namespace kernlint
