// Loops that poll memory until another work-item changes it. OpenCL does not promise that the other
// runs meanwhile: it may be a lane of the same warp, or in a group that has yet to start.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;
using For = Spin::For;

bool isInvariant(const Value *Subject, const Loop &Around) {
  for (BackwardWalk Walk({Subject}); const Instruction *Next = Walk.next();) {
    if (Around.contains(Next) && !isPure(*Next))
      return false;
    if (Around.contains(Next))
      Walk.through(*Next);
  }
  return true;
}

/// Whether it does the same on every trip. A retry that brings a new value, and a counter that
/// hands out work, let some work-item get on.
bool onlyPolls(const AccessSite &Site, const Loop &Around) {
  if (!all_of(Site.At->operand_values(), [&](auto *Each) { return isInvariant(Each, Around); }))
    return false;
  if (Site.Kind == AccessKind::Load)
    return true;
  const auto &Call = cast<CallBase>(*Site.At);
  const Builtin Called = classify(Call);
  const Value *Second = Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr;
  // The newer exchange writes what it saw over what it expected, unless the loop sets that back.
  if (Second && Second->getType()->isPointerTy())
    return any_of(Second->stripPointerCasts()->users(), [&](const User *Each) {
      const auto *Store = dyn_cast<StoreInst>(Each);
      return Store && Around.contains(Store) && isa<Constant>(Store->getValueOperand());
    });
  return Called.has(Builtin::Overwrites) ||
         (isa_and_nonnull<Constant>(Second) && cast<Constant>(Second)->isNullValue());
}

/// The access that the loop waits on, if nothing else can end it.
std::optional<unsigned> pollOf(const Loop &Subject, const Inventory &Sites) {
  SmallVector<BasicBlock *> Exits;
  Subject.getExitingBlocks(Exits);
  BackwardWalk Walk;
  for (const BasicBlock *Each : Exits)
    Walk.add({conditionOf(*Each)});
  std::optional<unsigned> Poll;
  while (const Instruction *Next = Walk.next()) {
    if (!Subject.contains(Next))
      continue;
    if (const std::optional<unsigned> Number = Sites.accessBy(*Next)) {
      const AccessSite &Site = Sites.Accesses[*Number];
      if (!onlyPolls(Site, Subject))
        return std::nullopt;
      Poll = Site.Kind == AccessKind::Load && Poll ? Poll : Number;
      continue;
    }
    // A count of tries is a way out.
    if (isa<BinaryOperator>(Next) && any_of(Next->operand_values(), [&](const Value *Each) {
          return isa<PHINode>(Each) && is_contained(cast<PHINode>(Each)->incoming_values(), Next);
        }))
      return std::nullopt;
    if (!isPure(*Next) && !isa<PHINode>(Next))
      return std::nullopt;
    Walk.through(*Next);
  }
  return Poll;
}

/// Looks for two lanes of a warp that poll one address together.
class Crowd : public Observer {
public:
  Crowd(const Inquiry &In, unsigned Poll) : In(In), Poll(Poll) {
    Evaluator Lanes(In.Model, In.Setting);
    Lanes.run({}, *this);
    if (!Proof)
      Lanes.run(In.Setting.Run.lastGroup(), *this);
  }

  std::optional<Witness> Proof;
  bool InWarp = false;
  /// It waits for a turn that an atomic gave it, so whoever it waits for has started.
  bool ByTicket = false;

private:
  void onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address, const Register &,
                const Register &) override {
    if (Site != Poll || Proof)
      return;
    ByTicket = (Address.Marks | Lanes.control()) & taint::Atomic;
    const Mask &Active = Lanes.active();
    const Taint Marks = Address.Marks | Lanes.control();
    Proof = witnessOf(In.Setting, Lanes.group(), Active.find_first(), Marks);
    const unsigned Width = In.Model.Target.Lanes;
    for (const unsigned Item : Active.set_bits()) {
      for (unsigned Other = Item / Width * Width; Other < Item && !InWarp; ++Other) {
        if (Active[Other] && Address[Other] == Address[Item] && !(Marks & taint::Lost)) {
          InWarp = true;
          Proof = witnessOf(In.Setting, Lanes.group(), Other, Item, Marks);
          Proof->Assumed.Contents |= (Marks & taint::Data) != 0;
        }
      }
    }
  }

  const Inquiry &In;
  const unsigned Poll;
};

bool takesTicket(const Inventory &Sites, const AccessSite &Poll) {
  return any_of(Sites.Accesses, [&](const AccessSite &Each) {
    return Each.Kind == AccessKind::Atomic && Each.Block <= Poll.Block && Each.At != Poll.At &&
           Each.Memory == Space::Global && Each.Object != Poll.Object && !Each.At->use_empty();
  });
}

std::optional<Spin> judge(const Inquiry &In, const Loop &Subject) {
  const Inventory &Sites = In.Model.Sites;
  const std::optional<unsigned> Poll = pollOf(Subject, Sites);
  if (!Poll)
    return std::nullopt;
  const AccessSite &Polled = Sites.Accesses[*Poll];
  const bool Locks =
      Polled.Kind == AccessKind::Atomic && classify(*Polled.At).has(Builtin::Overwrites);
  const unsigned Header = In.Model.Flow.indexOf(Subject.getHeader());
  std::optional<unsigned> Before;
  std::optional<unsigned> After;
  for (const auto [Number, Site] : enumerate(Sites.Accesses)) {
    if (Site.Object != Polled.Object || Site.Kind == AccessKind::Load || Number == *Poll)
      continue;
    // It gives the lock back before its lanes meet again, or does the work that it waits for.
    if (Subject.contains(Site.At))
      return std::nullopt;
    std::optional<unsigned> &Side = Site.Block < Header ? Before : After;
    Side = Site.Block < Header ? Number : Side.value_or(Number);
  }
  // With no store in the kernel, it waits for the host.
  if (!Before && !After)
    return std::nullopt;
  const Crowd Seen(In, *Poll);
  if (!Seen.Proof)
    return std::nullopt;
  Spin Found{For::OtherGroup, In.Model.Flow.indexOf(&Subject), *Poll,
             After.value_or(Before.value_or(0)), *Seen.Proof};
  if (Seen.InWarp && After &&
      (Locks || (!Before && Polled.Memory == Space::Local) ||
       (takesTicket(Sites, Polled) && !Before))) {
    Found.Waits = Locks ? For::LockInWarp : For::FlagInWarp;
    return Found;
  }
  const Launch &Run = In.Setting.Run;
  if (Locks || Polled.Memory != Space::Global || Seen.ByTicket || takesTicket(Sites, Polled) ||
      Run.groups().count() <= In.Model.Target.ComputeUnits)
    return std::nullopt;
  Found.Release = Before.value_or(Found.Release);
  Found.Proof.Assumed.GlobalSize |= !Run.GlobalGiven;
  return Found;
}

} // namespace

std::vector<Spin> findSpins(const Inquiry &In) {
  std::vector<Spin> Found;
  for (const Loop *Each : In.Model.Flow.Loops)
    if (Each->isInnermost() && !In.Model.Changes.isCountable(*Each))
      if (const std::optional<Spin> Waits = judge(In, *Each))
        Found.push_back(*Waits);
  return Found;
}

} // namespace kernlint
