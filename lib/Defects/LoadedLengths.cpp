// Overruns of buffers in loops that take whole steps up to a loaded length, which need not be
// round.
#include "Finders.h"

namespace kernlint {
namespace {

using namespace llvm;

class LengthReader : Inquiry {
public:
  explicit LengthReader(const Inquiry &In) : Inquiry(In), Algebra(In.Model.Algebra) {}

  std::vector<Overrun> run() && {
    for (const Branch &Each : Facts.Branches)
      if (const std::optional<Ordering> Test = dataTestAt(Each.Block); Test && Each.ExitsLoop)
        checkSteps(Each.Block, *Test, *Model.Flow.Loops[*Each.ExitsLoop]);
    return std::move(Found);
  }

private:
  bool isLoaded(unsigned Each) const {
    return isa_and_nonnull<LoadInst>(Algebra[Each].Source) &&
           Algebra[Each].Source->getOperand(0)->getType()->getPointerAddressSpace() == GlobalSpace;
  }

  /// How many values a symbol takes within a group, if it is a work-item's place in a run of them.
  std::optional<int64_t> widthOf(const Symbol &Lane) const {
    if (Lane.is(Query::LocalId))
      return Setting.Run.Local[Lane.Number];
    if (!Lane.Source || !Algebra.idsIn(Lane.Source) || !Lane.Source->getType()->isIntegerTy() ||
        !is_contained({Instruction::URem, Instruction::SRem, Instruction::And},
                      Lane.Source->getOpcode()) ||
        Algebra.slope(Algebra.of(Lane.Source->getOperand(0)), 0) != Polynomial::constant(1))
      return std::nullopt;
    return rangeOf(*Lane.Source).getSignedMax().getSExtValue() + 1;
  }

  /// `for (step = 0; step < length; step += 64) data[step + lane]`
  void checkSteps(unsigned Block, const Ordering &Test, const Loop &Around) {
    const Polynomial Gap = Algebra.of(Test.Low) - Algebra.of(Test.High);
    const std::optional<Polynomial> Step = Algebra.slope(Gap, Around);
    const int64_t Stride = Step ? valueOf(*Step, Model, Setting).value_or(0) : 0;
    if (Stride < 2 || !Around.contains(Test.IfSo) ||
        none_of(
            Gap.terms(),
            [&](const Polynomial::Term &Term) {
              return Term.Coefficient == -1 && Term.Symbols.size() == 1 &&
                     isLoaded(Term.Symbols[0]);
            }))
      return;
    for (const auto [Number, Site] : enumerate(Model.Sites.Accesses)) {
      const Polynomial Address = Algebra.addressOf(Site);
      const Polynomial Element = Polynomial::constant(Site.Shape.bytes());
      const auto IsLane = [&](const Polynomial::Term &Term) {
        return Term.Symbols.size() == 1 && Term.Coefficient == Site.Shape.bytes() &&
               widthOf(Algebra[Term.Symbols[0]]) == Stride &&
               !Gap.mentions([&](unsigned Each) { return Each == Term.Symbols[0]; });
      };
      const auto Inside = [&](unsigned Guard) {
        return Guard != Block && Around.contains(Model.Flow.Blocks[Guard]) &&
               Algebra.idsIn(conditionOf(*Model.Flow.Blocks[Guard]));
      };
      if (Site.Memory != Space::Global || !Around.contains(Site.At) || Site.Ambiguous ||
          Algebra.slope(Address, Around) != *Step * Element || none_of(Address.terms(), IsLane) ||
          any_of(Model.Flow.guardsOf(Site.Block), Inside) || isClamped(Site, Model))
        continue;
      const auto Last = static_cast<unsigned>(std::min(Stride, Setting.Run.Local[0]) - 1);
      Found.push_back({{static_cast<unsigned>(Number), int64_t{Last} * Site.Shape.bytes(),
                        witnessOf(Setting, {}, Last, taint::Memory)},
                       Overrun::Evidence::LoadedLength,
                       Site.Shape.bytes(),
                       branchAt(Block)});
    }
  }

  const Formulas &Algebra;
  std::vector<Overrun> Found;
};

} // namespace

std::vector<Overrun> findLoadedLengths(const Inquiry &In) { return LengthReader(In).run(); }

} // namespace kernlint
