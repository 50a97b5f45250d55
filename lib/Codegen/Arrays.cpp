// Which private arrays stay in memory. The optimiser has put those with constant indices into
// registers. A back end does the same for a small one that is seldom indexed, with selections.
#include "Listing.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"

#include "kernlint/Kernel/Chains.h"

#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;

/// A compiler keeps an array in registers while this many selections can stand for its indices.
constexpr double MostSelections = 64;

/// A choice among constants is as good as one: a compiler moves the access into each case.
bool isKnown(const Value *Index, const Listing &Code) {
  if (isa<SExtInst, ZExtInst>(Index))
    Index = cast<CastInst>(Index)->getOperand(0);
  const auto *Choice = dyn_cast<SelectInst>(Index);
  return Code.IsConstant(Index) || Index->getType()->isIntegerTy(1) ||
         (isa<PHINode>(Index) && all_of(cast<PHINode>(Index)->operand_values(), Code.IsConstant)) ||
         (Choice && Code.IsConstant(Choice->getTrueValue()) &&
          Code.IsConstant(Choice->getFalseValue()));
}

bool hasDynamicIndex(const Instruction &Access, const Listing &Code) {
  return any_of(Access.operand_values(), [&](const Value *Pointer) {
    return Pointer->getType()->isPointerTy() &&
           is_contained({PrivateSpace, GenericSpace},
                        Pointer->getType()->getPointerAddressSpace()) &&
           anyIndex(Pointer, [&](const Value *Index) { return !isKnown(Index, Code); });
  });
}

struct Uses {
  std::optional<size_t> First;
  size_t Last = 0;
  std::vector<const Placed *> Dynamic;
  std::optional<unsigned> FirstDynamic;
  /// It is written with something other than constants in known places. A table that is not is kept
  /// once, for all work-items.
  bool Computed = false;
  /// The optimiser was kept from putting it into registers.
  bool Pinned = false;
};

} // namespace

void StaticCosts::leaveArraysInRegisters(const Inventory &Sites) {
  Arrays.clear();
  for (Issue &Each : Issues)
    if (Each.Site >= Sites.Accesses.size())
      Each = {.Times = 0};
}

std::vector<HeldArray> placeArrays(StaticCosts &Costs, const Listing &Code, const Profile &Target) {
  const Inventory &Sites = Code.Of.Sites;
  MapVector<unsigned, Uses> ByObject;
  for (const Placed &Next : Code.Steps) {
    for (const unsigned Number : Next.Sites) {
      const AccessSite &Site = siteNumbered(Sites, Number);
      if (Number < Sites.Accesses.size() ||
          !isa_and_nonnull<AllocaInst>(Sites.Objects[Site.Object].Root))
        continue;
      Uses &Sum = ByObject[Site.Object];
      Sum.Last = &Next - Code.Steps.data();
      Sum.First = Sum.First.value_or(Sum.Last);
      const bool Dynamic = hasDynamicIndex(*Next.At, Code) ||
                           (Next.At == Site.At && Site.Index && !isKnown(Site.Index, Code));
      if (Dynamic) {
        Sum.Dynamic.push_back(&Next);
        Sum.FirstDynamic =
            std::min<unsigned>(Sum.FirstDynamic.value_or(Number), Number - Sites.Accesses.size());
      }
      const auto *Copy = dyn_cast<MemTransferInst>(Site.At);
      const auto *Fill = dyn_cast<MemSetInst>(Site.At);
      const Value *Stored = Copy ? Copy->getRawSource() : Fill ? Fill->getValue() : Site.Stored;
      Sum.Computed |= Site.Kind != AccessKind::Load &&
                      (Dynamic || !Stored || !Code.Of.Changes.isFolded(Stored));
      Sum.Pinned |= Next.At->isVolatile() && !Site.At->isVolatile();
    }
  }

  std::vector<HeldArray> InRegisters;
  for (const auto &[Object, Sum] : ByObject) {
    const int64_t Bytes = Sites.Objects[Object].Described.Bytes.value_or(0);
    const double Words = std::ceil(static_cast<double>(Bytes) / RegisterWordBytes);
    double Selections = 0;
    for (const Placed *Each : Sum.Dynamic)
      Selections += (Each->At->mayWriteToMemory() ? 2 : 1) * Words;
    if (!Sum.Computed && !Sum.Pinned)
      continue;
    // A draft does not know how many copies of an access unrolling will make.
    if (Sum.Pinned || Bytes > Target.RegisterBytes ||
        Selections > (Costs.Optimised ? MostSelections : 0)) {
      Costs.Arrays.push_back({Object, Sum.FirstDynamic});
      continue;
    }
    InRegisters.push_back({Sum.First.value_or(0), Sum.Last, Words});
    for (const Placed *Each : Sum.Dynamic) // A comparison and a move for each word.
      Costs.Blocks[Each->Block].Cost.Integer += 2 * Words * Each->Times;
  }
  return InRegisters;
}

} // namespace kernlint
