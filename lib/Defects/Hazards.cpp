// A hazard must not be an artefact of stand-ins that happen to be equal. So where an argument was
// guessed, the search is made again with unrelated values, and only what shows both times is kept.
#include "Finders.h"

#include "AccessTable.h"

#include <algorithm>
#include <set>

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;
using Cause = Hazard::Cause;

/// To watch this many costs about twice as much as the three that a large launch may get.
constexpr int64_t FewGroups = 6;

/// The first group; its neighbour if groups may store to one place; and the last if a local index
/// may grow with the group. All of a small launch, if an index may wrap round as with '%'.
SmallVector<Index> groupsToWatch(const KernelModel &Model, const Launch &Run,
                                 const Census &Counted) {
  bool Neighbour = false;
  bool Last = false;
  bool Wraps = false;
  for (const auto [Site, Notes] : zip(Model.Sites.Accesses, Counted.Seen.Accesses)) {
    Neighbour |= Site.Memory == Space::Global && Site.Kind == AccessKind::Store &&
                 !(Notes.Address & taint::Unreliable) &&
                 (!(Notes.Address & taint::Group) ||
                  (Run.localIsFixed() && Model.Algebra.addressOf(Site).mentions([&](unsigned Each) {
                    return Model.Algebra[Each].is(Query::GroupId);
                  })));
    Wraps |= Site.Memory == Space::Global && Site.Kind == AccessKind::Store &&
             !(Notes.Address & (taint::Unreliable | taint::Inputs)) && Run.GlobalGiven &&
             Run.localIsFixed() && Model.Algebra.addressOf(Site).mentions([&](unsigned Each) {
               return Model.Algebra[Each].Is == Symbol::Kind::Opaque;
             });
    Last |= Site.Memory == Space::Local && (Notes.Address | Notes.Control) & taint::Group;
  }
  SmallVector<Index> Groups = {Index{}};
  if (const int64_t Count = Run.groups().count(); Count > 1) {
    if (Wraps && Count <= FewGroups) {
      for (int64_t Each = 1; Each < Count; ++Each)
        Groups.push_back(Run.groups().at(Each));
      return Groups;
    }
    // Whether a guessed launch has more than one row of groups is too open to accuse anybody.
    if ((Neighbour && (Run.GlobalGiven || Run.groups()[0] > 1)) || Last || Wraps)
      Groups.push_back(Run.groups().at(1));
    if (Last && Count > 2 && Run.GlobalGiven)
      Groups.push_back(Run.lastGroup());
  }
  return Groups;
}

bool dependsOnLoadFrom(const Value *Stored, unsigned Object, const Inventory &Sites) {
  for (BackwardWalk Walk({Stored}); const Instruction *Next = Walk.next();) {
    const auto *Load = dyn_cast<LoadInst>(Next);
    if (!Load)
      Walk.through(*Next);
    else if (is_contained(Sites.objectsBehind(Load->getPointerOperand()), Object))
      return true;
  }
  return false;
}

class HazardSearch : Inquiry {
public:
  explicit HazardSearch(const Inquiry &In) : Inquiry(In) {}

  Meetings Result;

  void run() {
    AccessTable Found = watch(Setting, {});
    // Whole warps go each way on data, so a flag that only one warp has needs a second look.
    if (Found.Steers.any())
      for (const auto &Entry : watch(Setting, {.SplitWarps = true}).Unordered)
        if (Found.Steers[Entry.first.first])
          Found.Unordered.insert(Entry);
    if (Facts.Run.localIsFixed())
      (Result.NeverShared = Found.Shared).flip();
    Result.NeverShared.resize(Facts.Buffers.size());
    Result.Unchecked = Found.Unchecked;
    for (const AccessSite &Site : Model.Sites.Accesses)
      if (Site.Memory == Space::Image || !Counted.Seen.Visited[Site.Block] ||
          Counted.Seen.Controls[Site.Block] & taint::Group)
        Result.NeverShared.reset(Site.Object);
    for (const auto &Entry : Found.Overruns)
      Result.LocalOverruns.push_back(Entry.second);
    if (Found.Unordered.empty() && Found.Collisions.empty())
      return;

    // A store that many make at once is judged as such, and not again with each read around it,
    // unless that read decides whether a work-item goes round again.
    std::set<unsigned> Crowded;
    for (const auto &[Key, Each] : Found.Collisions)
      if (Key.first == Key.second && !Each.Described.Proof.OtherGroup)
        Crowded.insert(Key.first);
    std::erase_if(Found.Unordered, [&](const auto &Entry) {
      return Entry.second.Why == Cause::NoBarrier && !Found.Steers[Entry.first.first] &&
             (Crowded.contains(Entry.first.first) || Crowded.contains(Entry.first.second));
    });
    std::erase_if(Found.Unordered, [&](const auto &Entry) { return hangsOnGuess(Entry.second); });
    std::erase_if(Found.Collisions,
                  [&](const auto &Entry) { return hangsOnGuess(Entry.second.Described); });
    keepWhatOtherGuessesShow(Found);
    for (const auto &Entry : Found.Unordered)
      Result.Hazards.push_back(Entry.second);
    if (!Found.Collisions.empty())
      judgeCollisions(Found);
  }

private:
  AccessTable watch(const Scenario &Under, Machine::Mode Style) const {
    Effort Limits{.Style = Style};
    // Short loops over a tile run whole, since one trip may be the only one that meets another.
    Limits.RegularTrips = Limits.IrregularTrips = Facts.Work.LocalBytes > 0 ? 12 : 2;
    Evaluator Lanes(Model, Under, Limits);
    AccessTable Table(Model, Under, Facts);
    for (const Index &Group : groupsToWatch(Model, Under.Run, Counted))
      Table.watch(Lanes, Group);
    if (any_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
          return Site.Memory == Space::Local && Counted.Seen.Visited[Site.Block] &&
                 !Table.Ran[Site.Block];
        }))
      Table.watch(Lanes, Under.Run.lastGroup());
    return Table;
  }

  /// A bit mask or a table can keep work-items apart in ways that no second guess would show.
  bool hangsOnGuess(const Hazard &Race) const {
    const auto IsOpaque = [&](unsigned Each) {
      const auto IsInput = [&](const Value *Part) { return Model.Sites.InputsIn.contains(Part); };
      for (BackwardWalk Walk({Model.Algebra[Each].Source});
           const Instruction *Next = Walk.next();) {
        if (isa<LoadInst, PHINode>(Next) || any_of(Next->operand_values(), IsInput))
          return true;
        Walk.through(*Next);
      }
      return false;
    };
    return any_of(std::array{Race.First, Race.Second}, [&](unsigned Each) {
      const AccessSite &Site = Model.Sites.Accesses[Each];
      const AccessNotes &Notes = Counted.Seen.Accesses[Each];
      const Polynomial Address = Model.Algebra.addressOf(Site);
      const bool InLoop = Address.mentions(
          [&](unsigned Part) { return Model.Algebra[Part].Is == Symbol::Kind::Trip; });
      return Site.Memory != Space::Local &&
             ((Notes.Address & taint::Inputs && Address.mentions(IsOpaque)) ||
              (InLoop && Notes.Control & taint::Memory));
    });
  }

  void keepWhatOtherGuessesShow(AccessTable &Found) const {
    if (Facts.Assumed.Values.empty())
      return;
    const Scenario Other = with(StandIns::Unrelated);
    const AccessTable Again = watch(Other, {});
    // Values that lead elsewhere say nothing about addresses that no argument moves.
    const auto Unmoved = [&](unsigned Site) {
      return !(Counted.Seen.Accesses[Site].Address & taint::Inputs);
    };
    const auto Ran = [&](unsigned Site) { return Again.Ran[Model.Sites.Accesses[Site].Block]; };
    const auto Untried = [&](const AccessTable::SitePair &Key) {
      return Unmoved(Key.first) && Unmoved(Key.second) &&
             (Found.Steers[Key.first] || !(Ran(Key.first) && Ran(Key.second)));
    };
    std::erase_if(Found.Unordered, [&](auto &Entry) {
      return !Again.Unordered.contains(Entry.first) && !Untried(Entry.first);
    });
    std::erase_if(Found.Collisions, [&](auto &Entry) {
      return !Again.Collisions.contains(Entry.first) && !Untried(Entry.first);
    });
  }

  /// Storing one value from many work-items is harmless, so the values have to be worked out.
  void judgeCollisions(const AccessTable &Found) {
    const AccessTable Valued = watch(Setting, {.Faithful = true});
    for (const auto &[Key, Seen] : Found.Collisions) {
      const AccessSite &Store = Model.Sites.Accesses[Key.second];
      const auto WithValues = Valued.Collisions.find(Key);
      const bool Differ = WithValues != Valued.Collisions.end() && WithValues->second.Differ;
      Hazard Added = Differ ? WithValues->second.Described : Seen.Described;
      if (Seen.BothRead && (Differ || dependsOnLoadFrom(Store.Stored, Store.Object, Model.Sites)))
        Added.Why = Cause::LostUpdate;
      else if (!Differ || Seen.OnData) // Data may pick just one work-item, as a search does.
        continue;
      else if (Key.first == Key.second || Added.Proof.OtherGroup)
        Added.Why = Cause::DifferentValues;
      Result.Hazards.push_back(std::move(Added));
    }
  }
};

} // namespace

Meetings findHazards(const Inquiry &In) {
  const bool Relevant = any_of(In.Model.Sites.Accesses, [](const AccessSite &Site) {
    return Site.Memory == Space::Local ||
           (Site.Memory == Space::Global && Site.Kind == AccessKind::Store);
  });
  if (!Relevant)
    return {.NeverShared = BitVector(In.Facts.Buffers.size())};
  HazardSearch Search(In);
  Search.run();
  return std::move(Search.Result);
}

} // namespace kernlint
