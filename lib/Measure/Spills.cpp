#include "Parts.h"

#include "kernlint/Frontend/SourceMap.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;

/// A compiler keeps an array in registers while this many selections can stand for its indices.
constexpr double MostSelections = 64;

/// A choice among constants is as good as one: a compiler moves the access into each case.
bool isKnown(const Value *Index, const Recurrences &Changes) {
  if (isa<SExtInst, ZExtInst>(Index))
    Index = cast<CastInst>(Index)->getOperand(0);
  const auto Folded = [&](const Value *Each) { return Changes.isFolded(Each); };
  const auto *Choice = dyn_cast<SelectInst>(Index);
  return Folded(Index) ||
         (isa<PHINode>(Index) && all_of(cast<PHINode>(Index)->operands(), Folded)) ||
         (Choice && Folded(Choice->getTrueValue()) && Folded(Choice->getFalseValue()));
}

bool anyIndex(const AccessSite &Site, function_ref<bool(const Value *)> Holds) {
  if (Site.Index && Holds(Site.Index))
    return true;
  const Value *Pointer = Site.Pointer->stripPointerCasts();
  for (; const auto *Element = dyn_cast<GEPOperator>(Pointer);
       Pointer = Element->getPointerOperand()->stripPointerCasts())
    if (any_of(Element->indices(), Holds))
      return true;
  return false;
}

/// Registers have no addresses, so every index must be known when the kernel is compiled.
bool hasDynamicIndex(const AccessSite &Site, const Recurrences &Changes) {
  return anyIndex(Site, [&](const Value *Index) { return !isKnown(Index, Changes); });
}

double wordsIn(double Bytes) { return std::ceil(Bytes / BankBytes); }

/// A table of constants is kept once, for all work-items.
bool isConstantTable(ArrayRef<const AccessSite *> Sites, const Recurrences &Changes) {
  auto Stores = make_filter_range(Sites, [](auto *Site) { return Site->Kind != AccessKind::Load; });
  return !Stores.empty() && all_of(Stores, [&](const AccessSite *Site) {
    const auto *Copy = dyn_cast<MemTransferInst>(Site->At);
    const auto *Fill = dyn_cast<MemSetInst>(Site->At);
    const Value *Stored = Copy ? Copy->getRawSource() : Fill ? Fill->getValue() : Site->Stored;
    return Stored && Changes.isFolded(Stored) && !hasDynamicIndex(*Site, Changes);
  });
}

/// To pick among all the words of the array, in each copy that unrolling makes of each access.
double selections(ArrayRef<const AccessSite *> Dynamic, double Words, const KernelModel &Model) {
  double Sum = 0;
  for (const AccessSite *Site : Dynamic) {
    double Copies = Site->Kind == AccessKind::Load ? 1 : 2;
    for (const Loop *Each = Model.Flow.loopOf(*Site->At); Each; Each = Each->getParentLoop()) {
      if (const auto Trips = Model.Changes.constantTrips(*Each);
          Trips && Model.Changes.isUnrolled(*Each))
        Copies *= *Trips;
      else if (Each->isInnermost())
        Copies *= UsualUnrolling;
    }
    Sum += Copies * Words;
  }
  return Sum;
}

/// Spilled words are interleaved by lane, so lanes that use one index are coalesced. Where it is
/// computed from an id, each index is taken to be as likely as any other.
AccessWork spillTraffic(const AccessSite &Site, const Executions &Runs, double Words,
                        const KernelModel &Model) {
  const Profile &Target = Model.Target;
  const double Bytes = Site.Shape.bytes();
  AccessWork Work{Space::Private, Site.Kind, Site.Block, Site.Object};
  Work.Issued = denseTraffic(Runs.Warps * std::ceil(Bytes / Target.RequestBytes),
                             Runs.Warps * wordsIn(Bytes) * Target.Lanes * BankBytes, Target);
  if (anyIndex(Site, [&](const Value *Index) { return Model.Algebra.idsIn(Index) != 0; })) {
    const double Choices = std::max(1.0, Words / wordsIn(Bytes));
    const auto Distinct = [&](double UnitBytes) {
      const double Lanes = std::min<double>(Target.Lanes, UnitBytes / BankBytes);
      return Choices * (1 - std::pow(1 - 1 / Choices, Lanes));
    };
    Work.Issued.Transactions *= Distinct(Target.GranuleBytes);
    Work.Issued.Lines *= Distinct(Target.LineBytes);
    Work.Issued.Passes = Work.Issued.Lines / Target.LinesPerClock;
  }
  return Work;
}

} // namespace

std::vector<SpilledArray> addSpills(Workload &Work, const KernelModel &Model) {
  std::map<unsigned, std::vector<const AccessSite *>> ByObject;
  for (const AccessSite &Site : Model.Sites.PrivateAccesses)
    if (isa_and_nonnull<AllocaInst>(Model.Sites.Objects[Site.Object].Root))
      ByObject[Site.Object].push_back(&Site);

  std::vector<SpilledArray> Spills;
  for (const auto &[Object, Sites] : ByObject) {
    const Buffer &Array = Model.Sites.Objects[Object].Described;
    const auto Dynamic = to_vector(make_filter_range(
        Sites, [&](auto *Site) { return hasDynamicIndex(*Site, Model.Changes); }));
    const double Words = wordsIn(static_cast<double>(Array.Bytes.value_or(0)));
    if (isConstantTable(Sites, Model.Changes))
      continue;
    if (Array.Bytes <= Model.Target.RegisterBytes &&
        selections(Dynamic, Words, Model) <= MostSelections) {
      for (const AccessSite *Site : Dynamic)
        Work.Blocks[Site->Block].Cost.Integer += 2 * Words; // A comparison and a move for each.
      continue;
    }
    SpilledArray Added{Array.Name, Array.Declaration, Array.Bytes.value_or(0)};
    const AccessSite &Shown = *(Dynamic.empty() ? Sites.front() : Dynamic.front());
    const auto Wanted =
        Shown.Kind == AccessKind::Load ? SourceMap::Role::Load : SourceMap::Role::Store;
    const Site Where = Model.Sources.find(Shown.At->getDebugLoc(), Wanted, Array.Name).Where;
    if (!Dynamic.empty())
      Added.DynamicIndex = Where;
    // An array that was split out of a struct has no declaration of its own.
    if (Added.Name.empty()) {
      Added.Name = Where.Text.substr(0, Where.Text.find('['));
      Added.Declaration = Where.Range;
    }
    for (const AccessSite *Site : Sites) {
      Added.Accesses.push_back(Work.Accesses.size());
      Work.Accesses.push_back(spillTraffic(*Site, Work.Blocks[Site->Block].Runs, Words, Model));
    }
    Spills.push_back(std::move(Added));
  }
  return Spills;
}

} // namespace kernlint
