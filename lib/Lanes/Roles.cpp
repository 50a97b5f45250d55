#include "kernlint/Lanes/Roles.h"

#include "kernlint/Kernel/Structure.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Role::Kind;

/// A loop that strides by the size of the launch is taken to go round this often.
constexpr double GridStrideTrips = 8;
constexpr int64_t WindowSide = 3;

/// Uses alone cannot tell a radius from a row length, and a window 1024 wide would outweigh all
/// else.
std::optional<int64_t> smallByName(const std::string &Name) {
  std::string Words = convertToSnakeFromCamelCase(Name);
  Words = "_" + StringRef(Words).lower() + "_";
  const auto Has = [&](std::initializer_list<StringRef> Parts) {
    return any_of(Parts, [&](StringRef Part) { return StringRef(Words).contains(Part); });
  };
  if (Has({"radius", "_rad_", "_halo_", "_border_", "_margin_"}))
    return 3;
  if (Has({"channels", "_nchan", "_ch_", "_cn_", "components", "_bpp_"}))
    return 4;
  return std::nullopt;
}

class RoleFinder {
public:
  explicit RoleFinder(const Structure &Model)
      : Model(Model), Algebra(Model.Algebra), Roles(Model.Sites.Inputs.size()),
        LoopBounds(Roles.size()), Margins(Roles.size()), AccessesIn(Model.Flow.Blocks.size()) {}

  std::vector<Role> run() && {
    if (Roles.empty())
      return {};
    for (const AccessSite &Site : Model.Sites.Accesses) {
      ++AccessesIn[Site.Block];
      if (Site.How != AccessSite::Via::Image)
        readAddress(Site);
    }
    for (const BasicBlock *Block : Model.Flow.Blocks)
      for (const Instruction &Next : *Block)
        readUse(Next);
    findWindows();
    for (const auto [Found, Each, InLoop, MovesGuard] :
         zip(Roles, Model.Sites.Inputs, LoopBounds, Margins)) {
      // A margin is taken to be 0, which would keep the loop from running.
      if (Found.Is == Kind::Margin && InLoop.Is != Kind::Unknown)
        Found = InLoop;
      if (const std::optional<int64_t> Value = smallByName(Each.Name);
          Value && (Found.Is < Kind::LocalSize || MovesGuard))
        Found = {Kind::Small, *Value};
    }
    return std::move(Roles);
  }

private:
  void offer(size_t Input, Role Found) {
    Margins[Input] = Margins[Input] || Found.Is == Kind::Margin;
    if (Found.Is > Roles[Input].Is)
      Roles[Input] = Found;
  }
  void offerAll(const Polynomial &Formula, Role Found) {
    for (const Polynomial::Term &Term : Formula.terms())
      for (const unsigned Each : Term.Symbols)
        if (isInput(Each))
          offer(Each, Found);
  }
  bool isInput(unsigned Each) const { return Algebra[Each].Is == Symbol::Kind::Input; }
  bool isTrip(unsigned Each) const { return Algebra[Each].Is == Symbol::Kind::Trip; }

  /// What bounds two nested loops in every work-item is the side of a window.
  void findWindows() {
    const auto BoundsOf = [&](const Loop &Subject) {
      SmallVector<unsigned> Inputs;
      const auto *Test = dyn_cast_or_null<ICmpInst>(conditionOf(*Subject.getHeader()));
      if (!Test || Algebra.idsIn(Test))
        return Inputs;
      const Polynomial Gap = Algebra.of(Test->getOperand(0)) - Algebra.of(Test->getOperand(1));
      for (const Polynomial::Term &Term : Gap.terms())
        if (Term.Symbols.size() == 1 && isInput(Term.Symbols[0]))
          Inputs.push_back(Term.Symbols[0]);
      return Inputs;
    };
    for (const Loop *Inner : Model.Flow.Loops)
      if (Inner->getParentLoop() && Model.Sites.asks(Query::GlobalId))
        for (const unsigned Each : BoundsOf(*Inner))
          if (is_contained(BoundsOf(*Inner->getParentLoop()), Each))
            offer(Each, {Kind::Small, WindowSide});
  }

  /// In a view with a stride for every axis, the innermost is nearly always one element.
  void readSteps(const AccessSite &Site, const Polynomial &Address) {
    const auto Varies = [&](unsigned Each) {
      const Symbol &Part = Algebra[Each];
      return Part.isItemId() || Part.is(Query::GroupId) || isTrip(Each) ||
             Part.Is == Symbol::Kind::Opaque;
    };
    const auto IsInput = [&](unsigned Each) { return isInput(Each); };
    SmallSet<unsigned, 4> Strides;
    for (const Polynomial::Term &Term : Address.terms()) {
      if (none_of(Term.Symbols, Varies))
        continue;
      if (none_of(Term.Symbols, IsInput))
        return;
      Strides.insert(*find_if(Term.Symbols, IsInput));
    }
    const Polynomial Along = Address.derivative([&](unsigned Each) {
      return (Algebra[Each].isItemId() && Algebra[Each].Number == 0) || isFastestDigit(Each);
    });
    const bool InBytes = any_of(Address.terms(), [&](const Polynomial::Term &Term) {
      return any_of(Term.Symbols, Varies) && Term.Coefficient % Site.Shape.ElementBytes != 0;
    });
    for (const Polynomial::Term &Term : Along.terms())
      if (Term.Symbols.size() == 1 && isInput(Term.Symbols[0]) && (InBytes || Strides.size() > 1))
        offer(Term.Symbols[0], {Kind::Step, InBytes ? Site.Shape.ElementBytes : 1});
  }

  /// As in `i % width`, where `i` goes up by one from work-item to work-item.
  bool isFastestDigit(unsigned Each) const {
    const Instruction *Source = Algebra[Each].Source;
    return Source && is_contained({Instruction::SRem, Instruction::URem}, Source->getOpcode()) &&
           Algebra.slope(Algebra.of(Source->getOperand(0)), 0) == Polynomial::constant(1);
  }

  void readAddress(const AccessSite &Site) {
    const Polynomial Address = Algebra.addressOf(Site);
    readSteps(Site, Address);
    const bool WalksAlong = any_of(Address.terms(), [&](const Polynomial::Term &Term) {
      return Term.Symbols.size() == 1 && Algebra[Term.Symbols[0]].is(Query::GlobalId) &&
             Algebra[Term.Symbols[0]].Number == 0;
    });
    for (const Polynomial::Term &Term : Address.terms()) {
      const bool Planar = WalksAlong && Term.Symbols.size() == 2 &&
                          any_of(Term.Symbols, [&](unsigned Each) { return isTrip(Each); });
      for (const unsigned Each : Term.Symbols)
        if (isInput(Each))
          offer(Each, {Term.Symbols.size() == 1 ? Kind::Offset
                       : Planar                 ? Kind::Plane
                                                : Kind::Pitch});
    }
  }

  void readUse(const Instruction &Use) {
    if (const auto *Test = dyn_cast<ICmpInst>(&Use)) {
      readComparison(*Test);
    } else if (const auto *Switch = dyn_cast<SwitchInst>(&Use); Switch && Switch->getNumCases()) {
      offerAll(Algebra.of(Switch->getCondition()),
               {Kind::Flag, Switch->case_begin()->getCaseValue()->getSExtValue()});
    } else if (Use.isShift() && !isa<Constant>(Use.getOperand(1))) {
      // Clang masks a shift's count.
      const auto *Masked = dyn_cast<BinaryOperator>(Use.getOperand(1));
      offerAll(Algebra.of(Masked ? Masked->getOperand(0) : Use.getOperand(1)), {Kind::Small, 2});
    } else if (Use.isIntDivRem()) {
      offerAll(Algebra.of(Use.getOperand(1)), {Kind::Count});
    } else if (const auto *Call = dyn_cast<CallBase>(&Use)) {
      // Clamping an id is a guard without a branch.
      if (classify(*Call).has(Builtin::Caps)) {
        const Polynomial Gap = Algebra.of(Call->getArgOperand(0)) -
                               Algebra.of(Call->getArgOperand(Call->arg_size() - 1));
        readBound(Gap, false, [](bool) { return true; });
      }
    }
  }

  size_t accessesBehind(const BranchInst &Branch, unsigned Successor) const {
    size_t Count = 0;
    for (const unsigned Block :
         Model.Flow.armOf({Model.Flow.indexOf(Branch.getParent()), Successor}))
      Count += AccessesIn[Block];
    return Count;
  }

  void readComparison(const ICmpInst &Test) {
    const Polynomial Gap = Algebra.of(Test.getOperand(0)) - Algebra.of(Test.getOperand(1));
    if (!Gap.mentions([&](unsigned Each) { return isInput(Each); }))
      return;
    if (const auto *Fixed = dyn_cast<ConstantInt>(Test.getOperand(1));
        Fixed && Gap.terms().size() <= 2 && Gap.terms().back().Symbols.size() == 1 &&
        !Gap.mentions([&](unsigned Each) { return !isInput(Each); })) {
      // A switch is taken to be on, since that is the way with code in it.
      const int64_t Value = Fixed->getSExtValue();
      offerAll(Gap, {Kind::Flag, Test.isEquality() && Value ? Value : Value + 1});
      return;
    }
    const auto *Branch = Test.hasOneUse() ? dyn_cast<BranchInst>(Test.user_back()) : nullptr;
    const bool TrueIfLeftGrows =
        ICmpInst::isGT(Test.getPredicate()) || ICmpInst::isGE(Test.getPredicate());
    const Loop *Around = Model.Flow.loopOf(Test);
    const bool EndsLoop = Branch && Around && Around->isLoopExiting(Branch->getParent());
    readBound(Gap, EndsLoop, [&](bool IdOnLeft) {
      if (!Branch || Test.isEquality())
        return !Test.isEquality();
      const unsigned ForLargeIds = IdOnLeft == TrueIfLeftGrows ? 0 : 1;
      return Model.Flow.LoopTree.isLoopHeader(Test.getParent()) ||
             accessesBehind(*Branch, ForLargeIds) <= accessesBehind(*Branch, 1 - ForLargeIds);
    });
  }

  /// `IsUpperBound` says whether large ids are the ones left out, given the side that they are on.
  void readBound(const Polynomial &Gap, bool EndsLoop, function_ref<bool(bool)> IsUpperBound) {
    const Polynomial::Term *Id = nullptr;
    bool Loops = false;
    bool Rises = false;
    bool GridStride = false;
    for (const Polynomial::Term &Term : Gap.terms()) {
      const bool HasTrip = any_of(Term.Symbols, [&](unsigned Each) { return isTrip(Each); });
      Loops |= HasTrip;
      Rises = HasTrip ? Term.Coefficient > 0 : Rises;
      for (const unsigned Each : Term.Symbols) {
        const Symbol &Part = Algebra[Each];
        GridStride |= HasTrip && (Part.is(Query::GlobalSize) || Part.is(Query::GroupCount));
        if (HasTrip && isInput(Each))
          offer(Each, {Kind::Small, 1});
        const bool Placed = Part.is(Query::GlobalId) || Part.is(Query::GroupId);
        if (Placed || (Part.is(Query::LocalId) && !Id && Term.Symbols.size() == 1))
          Id = &Term;
      }
    }
    for (const Polynomial::Term &Term : Gap.terms()) {
      if (Term.Symbols.size() == 1 && isInput(Term.Symbols[0])) {
        Role Found = roleInBound(Gap, Term, Id, Loops, GridStride, IsUpperBound);
        // The larger the place where a loop starts, the shorter the loop.
        if (EndsLoop && Found.Is == Kind::Count && (Term.Coefficient > 0) == Rises)
          Found = {Kind::Offset};
        else if (EndsLoop && (Found.Is == Kind::Count || Found.Is == Kind::Small))
          LoopBounds[Term.Symbols[0]] = Found;
        offer(Term.Symbols[0], Found);
      } else if (!Term.Symbols.empty() &&
                 all_of(Term.Symbols, [&](unsigned Each) { return isInput(Each); })) {
        for (const unsigned Each : Term.Symbols)
          offer(Each, {Kind::Pitch});
      }
    }
  }

  Role roleInBound(const Polynomial &Gap, const Polynomial::Term &Input, const Polynomial::Term *Id,
                   bool Loops, bool GridStride, function_ref<bool(bool)> IsUpperBound) const {
    // From -r to r.
    if (!Id)
      return Loops && std::abs(Input.Coefficient) == 2 ? Role{Kind::Small, 3}
                                                       : Role{Loops ? Kind::Count : Kind::Unknown};
    if ((Input.Coefficient > 0) == (Id->Coefficient > 0) || !IsUpperBound(Id->Coefficient > 0))
      return {Kind::Margin};
    const Symbol *Which = nullptr;
    for (const unsigned Each : Id->Symbols)
      if (Algebra[Each].isItemId() || Algebra[Each].is(Query::GroupId))
        Which = &Algebra[Each];
      else if (!Algebra[Each].is(Query::LocalSize))
        return {Kind::Product};
    if (Which->is(Query::LocalId) ||
        (Which->is(Query::GlobalId) && hasOneGroup(Model, Which->Number)))
      return Loops ? Role{Kind::Count} : Role{Kind::LocalSize, Which->Number};
    if (count_if(Gap.terms(), [&](const Polynomial::Term &Term) {
          return any_of(Term.Symbols,
                        [&](unsigned Each) { return Algebra[Each].is(Query::GlobalId); });
        }) > 1)
      return {Kind::Product};
    const bool ByGroup = Which->is(Query::GroupId) && Id->Symbols.size() == 1;
    const double Scale =
        std::abs(static_cast<double>(Id->Coefficient) / static_cast<double>(Input.Coefficient));
    return {Kind::Size, Which->Number, Scale * (GridStride ? GridStrideTrips : 1), ByGroup};
  }

  const Structure &Model;
  const Formulas &Algebra;
  std::vector<Role> Roles;
  /// What each input would be, going by the loops that it ends.
  std::vector<Role> LoopBounds;
  std::vector<bool> Margins;
  std::vector<unsigned> AccessesIn;
};

bool onlyComparesGlobalId(const Structure &Model, unsigned Dimension) {
  if (!Model.Sites.asks(Query::LocalId, Dimension) ||
      !Model.Sites.asks(Query::GlobalId, Dimension) || Model.Sites.asks(Query::GlobalLinearId))
    return false;
  SmallVector<const Value *> Pending;
  for (const BasicBlock *Block : Model.Flow.Blocks)
    for (const Instruction &Next : *Block)
      if (classify(Next).asks(Query::GlobalId) &&
          dimensionOf(cast<CallBase>(Next)).value_or(Dimension) == Dimension)
        Pending.push_back(&Next);
  while (!Pending.empty()) {
    for (const User *Reader : Pending.pop_back_val()->users()) {
      if (isa<CastInst>(Reader))
        Pending.push_back(Reader);
      else if (!isa<ICmpInst>(Reader))
        return false;
    }
  }
  return true;
}

} // namespace

bool hasOneGroup(const Structure &Model, unsigned Dimension) {
  return !Model.Sites.asks(Query::GroupId, Dimension) && onlyGuardsUse(Model, Dimension);
}

bool onlyGuardsUse(const Structure &Model, unsigned Dimension) {
  if (Dimension >= Model.OnlyGuardsUse.size())
    return false;
  std::optional<bool> &Known = Model.OnlyGuardsUse[Dimension];
  if (!Known)
    Known = onlyComparesGlobalId(Model, Dimension);
  return *Known;
}

std::vector<Role> findRoles(const Structure &Model) { return RoleFinder(Model).run(); }

} // namespace kernlint
