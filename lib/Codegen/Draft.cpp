// The kernel as it is written, with the benefit of the doubt: what is constant, what follows a
// counter and what a loop does not change are taken to be free. It errs towards cheap arithmetic
// and dear accesses, so that a cure which matters is not overlooked.
#include "Listing.h"

namespace kernlint {

using namespace llvm;
using Change = Recurrences::Change;

namespace {

bool isFree(const Instruction &Subject, const Loop *Around, const Recurrences &Changes) {
  const BasicBlock &Block = *Subject.getParent();
  const Value *Computed = Subject.isTerminator() ? conditionOf(Block) : &Subject;
  return !Computed || Changes.isFolded(Computed) ||
         (Around && (Changes.closedExit(Block, *Around) == Computed ||
                     (isPure(Subject) && !Subject.getType()->isFPOrFPVectorTy() &&
                      Changes.of(Computed, *Around) != Change::Other)));
}

} // namespace

StaticCosts draftCosts(const Structure &Of, const Profile &Target) {
  Listing Code{Of,
               Of.Flow,
               {},
               [&](const Value *Each) { return Of.Changes.isFolded(Each); },
               std::vector<unsigned>(Of.Flow.Loops.size(), 1)};
  const auto SitesAt = sitesByInstruction(Of.Sites);
  for (const auto [Number, Block] : enumerate(Of.Flow.Blocks)) {
    const Loop *Around = Of.Flow.LoopTree.getLoopFor(Block);
    for (const Instruction &Next : *Block) {
      Placed &Added = Code.Steps.emplace_back(
          Placed{&Next, static_cast<unsigned>(Number), 1, SitesAt.lookup(&Next)});
      if (Added.Sites.empty() && isFree(Next, Around, Of.Changes))
        Added.Times = 0;
    }
  }
  return readCosts(Code, Target);
}

} // namespace kernlint
