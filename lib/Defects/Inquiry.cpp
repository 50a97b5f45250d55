#include "Finders.h"

#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {

using namespace llvm;

Site Inquiry::placeOf(const Instruction &At) const {
  return Model.Sources.find(At.getDebugLoc(), SourceMap::Role::Operation).Where;
}

Site Inquiry::placeOf(const AccessSite &Site) const {
  using enum SourceMap::Role;
  const SourceMap::Role Wanted = Site.How != AccessSite::Via::Instruction ? Call
                                 : Site.Kind == AccessKind::Load          ? Load
                                                                          : Store;
  return Model.Sources.find(Site.At->getDebugLoc(), Wanted, Facts.Buffers[Site.Object].Name).Where;
}

unsigned Inquiry::branchAt(unsigned Block) const {
  return std::ranges::find(Facts.Branches, Block, &Branch::Block) - Facts.Branches.begin();
}

bool Inquiry::mayRun(const BasicBlock &Block) const {
  const Counter &Seen = Counted.Seen;
  const DomTreeNode *Node = Model.Flow.Dominators.getNode(&Block);
  while (!Seen.Visited[Model.Flow.indexOf(Node->getBlock())])
    Node = Node->getIDom();
  return Node->getBlock() == &Block || Seen.Conditions[Model.Flow.indexOf(Node->getBlock())] != 0;
}

bool Inquiry::isUsed(const Instruction &Number) const {
  const SmallVector<unsigned> Own = Model.Flow.guardsOf(Model.Flow.indexOf(Number.getParent()));
  SmallPtrSet<const Instruction *, 16> Seen;
  for (SmallVector<const Instruction *> Pending = {&Number}; !Pending.empty();) {
    const Instruction *Next = Pending.pop_back_val();
    const auto Spares = [&](unsigned Guard) {
      return !is_contained(Own, Guard) && !Guards.at(Guard) &&
             Counted.Seen.Conditions[Guard] & (taint::Item | taint::Group | taint::Data);
    };
    if (!Seen.insert(Next).second || isa<SelectInst, CmpInst, TruncInst>(Next) ||
        classify(*Next).has(Builtin::Selects) ||
        (isa<PHINode>(Next) && Next->getNumOperands() > 1 &&
         !Model.Flow.LoopTree.isLoopHeader(Next->getParent())) ||
        any_of(Model.Flow.guardsOf(Model.Flow.indexOf(Next->getParent())), Spares))
      continue;
    if (std::ranges::count(Model.Sites.Accesses, Next, &AccessSite::At))
      return true;
    for (const User *Reader : Next->users())
      Pending.push_back(cast<Instruction>(Reader));
  }
  return false;
}

bool isClamped(const AccessSite &Site, const KernelModel &Model, const Value *Given) {
  for (BackwardWalk Walk({Site.Pointer, Site.Index}); const Instruction *Next = Walk.next();) {
    if (Next == Given || !Model.Algebra.idsIn(Next))
      continue;
    if (isa<SelectInst>(Next) ||
        (isa<PHINode>(Next) && Next->getNumOperands() > 1 &&
         !Model.Flow.LoopTree.isLoopHeader(Next->getParent())) ||
        classify(*Next).has(Builtin::Caps | Builtin::Selects))
      return true;
    Walk.through(*Next);
  }
  return false;
}

MapVector<const Instruction *, unsigned> addressArithmetic(const KernelModel &Model) {
  MapVector<const Instruction *, unsigned> Found;
  BackwardWalk Walk;
  for (const auto [Number, Site] : enumerate(Model.Sites.Accesses)) {
    if (Site.Memory != Space::Image)
      Walk.add({Site.Pointer, Site.Index});
    while (const Instruction *Next = Walk.next()) {
      Found.insert({Next, Number});
      if (isa<GetElementPtrInst, CastInst, PHINode>(Next) ||
          classify(*Next).has(Builtin::ShortProduct | Builtin::Caps | Builtin::Floors) ||
          is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl,
                        Instruction::UDiv, Instruction::SDiv},
                       Next->getOpcode()))
        Walk.through(*Next);
    }
  }
  return Found;
}

} // namespace kernlint
