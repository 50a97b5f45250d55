#include "Finders.h"

#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {

using namespace llvm;

Site Inquiry::placeOf(const Instruction &At) const {
  return Model.Sources.find(At.getDebugLoc(), SourceMap::Role::Operation).Where;
}

Site Inquiry::placeOf(const AccessSite &Site) const { return Model.sourceOf(Site).Where; }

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
        classify(*Next).has(Builtin::Selects) || Model.Flow.joinsArms(*Next) ||
        any_of(Model.Flow.guardsOf(Model.Flow.indexOf(Next->getParent())), Spares))
      continue;
    if (Model.Sites.accessBy(*Next))
      return true;
    for (const User *Reader : Next->users())
      Pending.push_back(cast<Instruction>(Reader));
  }
  return false;
}

std::optional<Ordering> Inquiry::dataTestAt(unsigned Block) const {
  // A test that did not run has no marks yet.
  const Taint Marks = Counted.Seen.Conditions[Block];
  return !Marks || Marks & (taint::Memory | taint::Data) ? orderingIn(*Model.Flow.Blocks[Block])
                                                         : std::nullopt;
}

bool Inquiry::isSure(const AccessSite &Site, Taint Marks) const {
  return Site.How != AccessSite::Via::Image && !Site.Count && !Site.Ambiguous &&
         !(Marks & taint::Unreliable) && Guards.aloneDecide(Site.Block, /*WhateverTheCounts=*/true);
}

Witness witnessOf(const Scenario &Setting, const Index &Group, unsigned Item, Taint Marks) {
  const Extent Shape = Setting.shapeOf(Group);
  Witness Proof{
      .Group = Group, .Item = Shape.at(Item), .Local = Shape, .Assumed = Setting.behind(Marks)};
  Proof.Assumed.GlobalSize |= !Setting.Run.GlobalGiven && Group != Index{};
  return Proof;
}

Witness witnessOf(const Scenario &Setting, const Index &Group, unsigned Item, unsigned Other,
                  Taint Marks) {
  Witness Proof = witnessOf(Setting, Group, Item, Marks);
  Proof.Other = Proof.Local.at(Other);
  Proof.Assumed.LocalSize = !Setting.Run.localIsFixed();
  return Proof;
}

bool isClamped(const AccessSite &Site, const KernelModel &Model, const Value *Given) {
  for (BackwardWalk Walk({Site.Pointer, Site.Index}); const Instruction *Next = Walk.next();) {
    if (Next == Given || !Model.Algebra.idsIn(Next))
      continue;
    if (isa<SelectInst>(Next) || Model.Flow.joinsArms(*Next) ||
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
