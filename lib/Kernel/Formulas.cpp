#include "kernlint/Kernel/Formulas.h"

#include "kernlint/Frontend/SourceMap.h"

#include "kernlint/Kernel/LlvmVersions.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using namespace llvm;

constexpr size_t MostTerms = 24;
constexpr size_t HighestDegree = 6;
constexpr unsigned DeepestNesting = 200;

uint8_t idsAskedBy(const CallBase &Call) {
  const Builtin Called = classify(Call);
  if (Called.Is != Builtin::Kind::WorkItem)
    return isPure(Call) || Called.Is == Builtin::Kind::VectorLoad ? 0 : AllDimensions;
  if (Called.Asks == Query::GlobalId || Called.Asks == Query::LocalId)
    return dimensionsOf(Call);
  return is_contained({Query::GlobalLinearId, Query::LocalLinearId, Query::SubGroupId,
                       Query::SubGroupLocalId},
                      Called.Asks)
             ? AllDimensions
             : 0;
}

bool isSmall(const Polynomial &Formula) {
  return Formula.terms().size() <= MostTerms &&
         all_of(Formula.terms(), [](auto &Term) { return Term.Symbols.size() <= HighestDegree; });
}

} // namespace

Formulas::Formulas(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
                   const SourceMap &Sources)
    : Flow(Flow), Sites(Sites), Changes(Changes), Sources(Sources) {
  for (const auto [Number, Each] : enumerate(Sites.Inputs))
    symbolFor(
        {.Is = Symbol::Kind::Input, .Number = static_cast<unsigned>(Number), .Name = Each.Name});
  for (const auto &[Source, Numbers] : Sites.InputsIn)
    if (!Source->getType()->isVectorTy())
      Known[Source] = Polynomial::symbol(Numbers.front());
  traceIds();
}

void Formulas::traceIds() {
  std::vector<const Instruction *> Pending;
  for (const BasicBlock *Block : Flow.Blocks) {
    for (const Instruction &Next : *Block) {
      const auto *Call = dyn_cast<CallBase>(&Next);
      if (const uint8_t Own = Call                    ? idsAskedBy(*Call)
                              : isa<AllocaInst>(Next) ? AllDimensions
                                                      : 0) {
        Ids[&Next] = Own;
        Pending.push_back(&Next);
      }
    }
  }
  while (!Pending.empty()) {
    const Instruction *Next = Pending.back();
    Pending.pop_back();
    const uint8_t Flowing = Ids[Next];
    for (const User *Reader : Next->users()) {
      if (uint8_t &Has = Ids[Reader]; Flowing & ~Has) {
        Has |= Flowing;
        Pending.push_back(cast<Instruction>(Reader));
      }
    }
  }
}

Polynomial Formulas::symbolFor(const Symbol &Wanted) const {
  unsigned Number = Symbols.size();
  if (Wanted.Is != Symbol::Kind::Opaque)
    Number = Shared.try_emplace({Wanted.Is, Wanted.Number, Wanted.Asks}, Number).first->second;
  if (Number == Symbols.size())
    Symbols.push_back(Wanted);
  return Polynomial::symbol(Number);
}

Polynomial Formulas::of(const Value *Subject) const {
  if (const auto *Number = dyn_cast<ConstantInt>(Subject))
    return Polynomial::constant(Number->getValue().trySExtValue().value_or(0));
  if (const auto Found = Known.find(Subject); Found != Known.end())
    return Found->second;
  const auto *Computed = dyn_cast<Instruction>(Subject);
  if (!Computed || isa<AllocaInst>(Computed))
    return offsetOf(*Subject).value_or(Polynomial());
  Polynomial Formula = compute(*Computed);
  return Known[Subject] = std::move(Formula);
}

Polynomial Formulas::compute(const Instruction &Subject) const {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  std::optional<Polynomial> Formula = Depth < DeepestNesting ? expand(Subject) : std::nullopt;
  if (!Formula || !isSmall(*Formula))
    Formula = symbolFor({.Source = &Subject});
  // `size_t width = get_global_size(0)` names that query.
  if (const std::optional<unsigned> Number = Formula->asSymbol()) {
    Symbol &Alone = Symbols[*Number];
    if (Alone.Name.empty() || Alone.Name.ends_with(")"))
      if (std::optional<Variable> Named = Sources.variableOf(Subject))
        Alone.Name = std::move(Named->Name);
  }
  return *Formula;
}

std::optional<Polynomial> Formulas::offsetOf(const Value &Address) const {
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(&Address))
    return of(Cast->getPointerOperand());
  if (const auto *Element = dyn_cast<GEPOperator>(&Address))
    return of(Element->getPointerOperand()) + addedBy(*Element);
  return std::nullopt;
}

Polynomial Formulas::addedBy(const GEPOperator &Element) const {
  ScaledIndices Scaled;
  APInt Fixed(64, 0);
  Element.collectOffset(Flow.Code.getDataLayout(), 64, Scaled, Fixed);
  Polynomial Sum = Polynomial::constant(Fixed.getSExtValue());
  for (const auto &[Index, Bytes] : Scaled)
    Sum = Sum + of(Index) * Polynomial::constant(Bytes.getSExtValue());
  return Sum;
}

std::optional<Polynomial> Formulas::expand(const Instruction &Subject) const {
  if (!Subject.getType()->isIntOrPtrTy())
    return std::nullopt;
  const auto Operand = [&](unsigned Number) { return of(Subject.getOperand(Number)); };
  switch (Subject.getOpcode()) {
  case Instruction::Add:
    return Operand(0) + Operand(1);
  case Instruction::Sub:
    return Operand(0) - Operand(1);
  case Instruction::Mul:
    return Operand(0) * Operand(1);
  case Instruction::Shl:
    if (const auto Bits = Operand(1).asConstant(); Bits && *Bits >= 0 && *Bits < 63)
      return Operand(0) * Polynomial::constant(int64_t{1} << *Bits);
    return std::nullopt;
  case Instruction::SExt:
  case Instruction::ZExt:
  case Instruction::Trunc:
    return Subject.getType()->getIntegerBitWidth() >= 16 ? std::optional(Operand(0)) : std::nullopt;
  case Instruction::GetElementPtr:
  case Instruction::AddrSpaceCast:
    return offsetOf(Subject);
  case Instruction::Select:
    return onlyVarying({Subject.getOperand(1), Subject.getOperand(2)});
  case Instruction::ExtractElement:
    for (const auto [Component, Number] : enumerate(Sites.InputsIn.lookup(Subject.getOperand(0))))
      if (Operand(1).asConstant() == Component)
        return Polynomial::symbol(Number);
    return std::nullopt;
  case Instruction::PHI:
    return expandPhi(cast<PHINode>(Subject));
  case Instruction::Call:
    return expandCall(cast<CallBase>(Subject));
  default:
    return std::nullopt;
  }
}

/// Clamping to a bound changes the edge of a range, and not the stride inside it.
std::optional<Polynomial> Formulas::onlyVarying(ArrayRef<const Value *> Choices) const {
  std::optional<Polynomial> Found;
  for (const Value *Choice : Choices) {
    if (!idsIn(Choice))
      continue;
    if (Found && *Found != of(Choice))
      return std::nullopt;
    Found = of(Choice);
  }
  return Found;
}

std::optional<Polynomial> Formulas::expandCall(const CallBase &Call) const {
  const Builtin Called = classify(Call);
  const SmallVector<const Value *, 3> Operands(Call.args());
  if (Called.Is == Builtin::Kind::WorkItem) {
    const std::optional<uint64_t> Dimension = dimensionOf(Call);
    if (!Dimension || *Dimension > 2 || Call.arg_empty())
      return std::nullopt;
    return symbolFor({.Is = Symbol::Kind::Query,
                      .Number = static_cast<unsigned>(*Dimension),
                      .Asks = Called.Asks,
                      .Name = fmt::format("{}({})", Called.Name.str(), *Dimension)});
  }
  if (Called.Is != Builtin::Kind::Pure)
    return std::nullopt;
  if (Called.has(Builtin::ShortProduct))
    return of(Operands[0]) * of(Operands[1]) +
           (Operands.size() > 2 ? of(Operands[2]) : Polynomial());
  if (Called.has(Builtin::Converts) && Operands[0]->getType()->isIntegerTy())
    return of(Operands[0]);
  if (Called.has(Builtin::Floors | Builtin::Caps))
    return onlyVarying(Operands);
  return std::nullopt;
}

std::optional<Polynomial> Formulas::expandPhi(const PHINode &Phi) const {
  const Loop *Around = Flow.loopOf(Phi);
  if (!Around || Around->getHeader() != Phi.getParent()) {
    const bool LeavesLoop = any_of(Phi.blocks(), [&](const BasicBlock *From) {
      return Flow.LoopTree.getLoopFor(From) != Around;
    });
    return LeavesLoop ? std::nullopt
                      : onlyVarying(SmallVector<const Value *, 2>(Phi.incoming_values()));
  }
  if (Changes.of(&Phi, *Around) != Recurrences::Change::Linear || !Around->getLoopPreheader())
    return std::nullopt;
  // The step is what the chain from the phi back to itself adds.
  Polynomial Step;
  for (const Value *Next = Phi.getIncomingValueForBlock(Around->getLoopLatch()); Next != &Phi;) {
    const auto &Link = *cast<Instruction>(Next);
    const unsigned Carried = Changes.carriedOperand(Link, *Around);
    Next = Link.getOperand(Carried);
    if (const auto *Element = dyn_cast<GEPOperator>(&Link))
      Step = Step + addedBy(*Element);
    else if (Link.getOpcode() == Instruction::Add)
      Step = Step + of(Link.getOperand(1 - Carried));
    else if (Link.getOpcode() == Instruction::Sub)
      Step = Step - of(Link.getOperand(1));
  }
  return of(Phi.getIncomingValueForBlock(Around->getLoopPreheader())) +
         Step * symbolFor({.Is = Symbol::Kind::Trip, .Number = Flow.indexOf(Around)});
}

Polynomial Formulas::addressOf(const AccessSite &Site) const {
  const Polynomial Start = of(Site.Pointer);
  if (Site.Row) {
    const auto Ask = [&](Query Asked) {
      return symbolFor({.Is = Symbol::Kind::Query, .Asks = Asked});
    };
    return Start + (Ask(Query::SubGroupLocalId) +
                    Ask(Query::MaxSubGroupSize) * Polynomial::constant(*Site.Row)) *
                       Polynomial::constant(Site.Shape.bytes());
  }
  return Site.Index ? Start + of(Site.Index) * Polynomial::constant(Site.IndexBytes) : Start;
}

std::optional<Polynomial> Formulas::slope(const Polynomial &Formula, unsigned Dimension) const {
  if (Formula.mentions([&](unsigned Each) { return idsIn(Symbols[Each].Source) >> Dimension & 1; }))
    return std::nullopt;
  return Formula.derivative(
      [&](unsigned Each) { return Symbols[Each].isItemId() && Symbols[Each].Number == Dimension; });
}

std::optional<Polynomial> Formulas::slope(const Polynomial &Formula, const Loop &Loop) const {
  if (Formula.mentions([&](unsigned Each) {
        const Instruction *Source = Symbols[Each].Source;
        return Source && Changes.of(Source, Loop) != Recurrences::Change::None;
      }))
    return std::nullopt;
  return Formula.derivative([&](unsigned Each) {
    return Symbols[Each].Is == Symbol::Kind::Trip && Symbols[Each].Number == Flow.indexOf(&Loop);
  });
}

std::optional<std::string> Formulas::text(const Polynomial &Formula) const {
  if (Formula.mentions([&](unsigned Each) { return Symbols[Each].Name.empty(); }))
    return std::nullopt;
  std::string Text;
  for (const Polynomial::Term &Term : reverse(Formula.terms())) {
    std::vector<std::string> Factors;
    const uint64_t Size =
        Term.Coefficient < 0 ? -static_cast<uint64_t>(Term.Coefficient) : Term.Coefficient;
    if (Size != 1 || Term.Symbols.empty())
      Factors.push_back(fmt::to_string(Size));
    for (const unsigned Each : Term.Symbols)
      Factors.push_back(Symbols[Each].Name);
    const char *Sign =
        Term.Coefficient < 0 ? (Text.empty() ? "-" : " - ") : (Text.empty() ? "" : " + ");
    Text += fmt::format("{}{}", Sign, fmt::join(Factors, " * "));
  }
  return Text.empty() ? "0" : Text;
}

} // namespace kernlint
