#include "Changes.h"

#include "kernlint/Kernel/BackwardWalk.h"
#include "kernlint/Lanes/Guess.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using namespace llvm;

constexpr size_t MostConstants = 6;
constexpr size_t MostLoads = 4;

/// What a condition is made of.
struct Makings {
  Makings(const KernelModel &Model, const BasicBlock &Block) {
    if (const auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator()))
      for (const auto &Case : Switch->cases())
        Constants.push_back(static_cast<double>(Case.getCaseValue()->getSExtValue()));
    for (BackwardWalk Walk({conditionOf(Block)}); const Instruction *Next = Walk.next();) {
      const Builtin Called = classify(*Next);
      if (isa<CmpInst>(Next) || Next->getOpcode() == Instruction::And)
        for (const Value *Each : Next->operand_values())
          addConstant(*Each);
      if (Sources.size() < MostLoads && !Model.Sites.InputsIn.contains(Next) &&
          (isa<LoadInst>(Next) || (isa<CallBase>(Next) && Called.Is != Builtin::Kind::WorkItem)))
        Sources.push_back(Next);
      if (!isa<LoadInst>(Next) && !Called.touchesMemory())
        Walk.through(*Next);
    }
  }

  void addConstant(const Value &Operand) {
    const auto *Whole = dyn_cast<ConstantInt>(&Operand);
    const auto *Real = dyn_cast<ConstantFP>(&Operand);
    if ((!Whole && !Real) || Constants.size() >= MostConstants ||
        (Whole && Whole->getBitWidth() > 64))
      return;
    const double Number =
        Whole ? static_cast<double>(Whole->getSExtValue()) : Real->getValueAPF().convertToDouble();
    if (std::abs(Number) < 0x1p31)
      append_range(Constants, std::array{Number, Number + 1, Number - 1});
  }

  SmallVector<double> Constants;
  /// Loads, and calls that the evaluator may not follow.
  SmallVector<const Instruction *> Sources;
};

/// Sizes move far before they move by one, since a guard that lets a single work-item through shows
/// little of what lies behind it.
SmallVector<double> valuesAround(double Now, ArrayRef<double> Constants) {
  SmallVector<double> Values(Constants);
  const double Far = std::max(Now, 256.0);
  for (const double Each : {4 * Far, Now - 1, 0.0, 1.0, std::floor(Now / 2), 2.0, Now + 1, 64.0,
                            3.0, 4.0, 1024 * Far, -1.0})
    Values.push_back(Each);
  SmallVector<double> Distinct;
  for (const double Each : Values)
    if (Each != Now && !is_contained(Distinct, Each))
      Distinct.push_back(Each);
  return Distinct;
}

bool fits(double Value, const Input &Each) {
  const bool Signed = Each.Is == Parameter::Role::Signed;
  const double Limit =
      std::ldexp(1, std::min(8 * static_cast<int>(Each.Bytes) - (Signed ? 1 : 0), 31));
  return Each.Is == Parameter::Role::Float ||
         (Value == std::floor(Value) && Value >= (Signed ? -Limit : 0) && Value < Limit);
}

/// As the lowering counts them.
unsigned numberOf(const Instruction &Subject, const ControlFlow &Flow) {
  size_t Number = std::distance(Subject.getParent()->begin(), Subject.getIterator());
  for (const BasicBlock *Block :
       ArrayRef(Flow.Blocks).take_front(Flow.indexOf(Subject.getParent())))
    Number += Block->size();
  return Number;
}

} // namespace

std::vector<Proposal> changesAt(const KernelModel &Model, const Scenario &Setting,
                                const Proposal &From, unsigned Block, Taint Marks) {
  const Makings Parts(Model, *Model.Flow.Blocks[Block]);
  // One list for each guess. They take turns, so that the budget is not spent on the first.
  std::vector<std::vector<Proposal>> Lists;
  for (const auto [Number, Each, Now] : enumerate(Model.Sites.Inputs, Setting.Inputs)) {
    if (Now.Given || !(Marks & taint::input(Number)))
      continue;
    std::vector<Proposal> &List = Lists.emplace_back();
    const double Current =
        std::visit([](auto Held) { return static_cast<double>(Held); }, Now.Argument.Value);
    for (const double Value : valuesAround(Current, Parts.Constants))
      if (fits(Value, Each))
        List.emplace_back(From).Arguments[Each.Name] = Each.Is == Parameter::Role::Float
                                                           ? fmt::to_string(Value)
                                                           : fmt::format("{:.0f}", Value);
  }
  if (Marks & (taint::Memory | taint::Data | taint::Given)) {
    for (const Instruction *Source : Parts.Sources) {
      std::vector<Proposal> &List = Lists.emplace_back();
      const unsigned Number = numberOf(*Source, Model.Flow);
      for (const double Value : valuesAround(-2, Parts.Constants))
        List.emplace_back(From).Results[Number] = Value;
    }
  }
  if (Marks & taint::Data && Parts.Sources.size() > 1) {
    Proposal &Equal = Lists.emplace_back().emplace_back(From);
    for (const Instruction *Source : Parts.Sources)
      Equal.Results[numberOf(*Source, Model.Flow)] = 1;
  }
  const Launch &Run = Setting.Run;
  std::vector<Proposal> &Launches = Lists.emplace_back();
  if (Marks & (taint::Item | taint::LocalSize) && Run.LocalOrigin == LocalSizeOrigin::Inferred &&
      !From.Local && !impliedLocalSize(Model)[0]) {
    const int64_t Rows = Run.Local.count() / Run.Local[0];
    for (const int64_t Items : {std::min(1024U, Model.Target.largestGroup(false)), 64U, 8U})
      if (Extent Shape = Run.Local;
          Items >= Rows && std::exchange(Shape.Size[0], Items / Rows) != Items / Rows)
        Launches.emplace_back(From).Local = Shape;
  }
  if (Marks & (taint::Group | taint::GlobalSize) && !Run.GlobalGiven)
    Launches.emplace_back(From).Global = Run.Local;
  if (Marks & taint::SubGroup)
    for (const unsigned Width : Model.Target.SubGroupSizes)
      Launches.emplace_back(From).SubGroup = Width;

  std::vector<Proposal> All;
  for (size_t Turn = 0, Before = ~size_t{0}; Before != All.size(); ++Turn) {
    Before = All.size();
    for (std::vector<Proposal> &List : Lists)
      if (Turn < List.size())
        All.push_back(std::move(List[Turn]));
  }
  return All;
}

} // namespace kernlint
