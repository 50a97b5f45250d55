#include "Spread.h"

#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/BackwardWalk.h"
#include "kernlint/Kernel/Chains.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <numeric>

namespace kernlint {

using namespace llvm;

bool Spread::isFollowed(unsigned Object, ArrayRef<const AccessSite *> Sites) const {
  // Each of its cells gets a shadow.
  constexpr int64_t LargestArray = 4096;
  const auto *Root = dyn_cast_or_null<AllocaInst>(Model.Sites.Objects[Object].Root);
  if (!Root || Facts.Buffers[Object].Bytes.value_or(INT64_MAX) > LargestArray ||
      !Model.Sources.unsetVariable(*Root))
    return false;
  DenseMap<const User *, const AccessSite *> Known;
  for (const AccessSite *Site : Sites)
    Known[Site->At] = Site;
  return all_of(usersOfObject(*Root), [&](const User *Each) {
    const AccessSite *Own = Known.lookup(Each);
    return Own && !Own->Ambiguous && !isa<MemIntrinsic>(Each);
  });
}

void Spread::addArray(unsigned Object, std::vector<const AccessSite *> Sites) {
  Array &Added = Arrays[Object] = {Facts.Buffers[Object].ElementBytes, std::move(Sites)};
  for (const AccessSite *Site : Added.Sites) {
    Added.CellBytes = std::gcd<int64_t>(Added.CellBytes, Site->Shape.ElementBytes);
    Private[Site->At] = Site;
    Watches.push_back({Site->At, {Site->Pointer, Site->Index}});
    for (BackwardWalk Walk({Site->Stored}); const Instruction *Next = Walk.next();) {
      const Value *From = getLoadStorePointerOperand(Next);
      if (From && Model.Algebra.of(From) == Model.Algebra.of(Site->Pointer) &&
          Model.Sites.objectsBehind(From).front() == Object)
        Updates.insert(Site);
      else if (!From && !isa<PHINode, SelectInst, InsertElementInst, ShuffleVectorInst>(Next))
        Walk.through(*Next);
    }
  }
}

Spread::Spread(const Inquiry &In) : Inquiry(In) {
  std::map<unsigned, std::vector<const AccessSite *>> ByObject;
  for (const AccessSite &Site : Model.Sites.PrivateAccesses)
    ByObject[Site.Object].push_back(&Site);
  for (auto &[Object, Sites] : ByObject)
    if (isFollowed(Object, Sites))
      addArray(Object, std::move(Sites));
  SmallVector<const Instruction *> Pending(make_first_range(Private));
  for (const Instruction &Next : instructions(Model.Flow.Code)) {
    if (any_of(Next.operands(), IsaPred<UndefValue>) && Model.Sources.unsetVariable(Next)) {
      Sources.insert(&Next);
      Pending.push_back(&Next);
    }
  }
  Reached = dependentsOf(std::move(Pending));
  if (Reached.empty())
    return;
  for (const AccessSite &Site : Model.Sites.Accesses)
    Shared[Site.At] = &Site;
  for (const BasicBlock *Block : Model.Flow.Blocks)
    if (any_of(*Block, [&](const Instruction &Each) { return Reached.contains(&Each); }))
      Watches.push_back({Block->getTerminator()});
  Code = &Model.codeWatching(Watches);
}

} // namespace kernlint
