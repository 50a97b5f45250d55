#include "Listing.h"

#include "kernlint/Frontend/SourceMap.h"

#include "llvm/IR/PatternMatch.h"

#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;
using Kind = SlowOperation::Kind;

constexpr double LargestSimpleExponent = 8;

bool isSimpleExponent(const Value *Exponent) {
  using namespace PatternMatch;
  const APFloat *Real = nullptr;
  const APInt *Whole = nullptr;
  const double Value = match(Exponent, m_APFloat(Real))  ? Real->convertToDouble()
                       : match(Exponent, m_APInt(Whole)) ? Whole->signedRoundToDouble()
                                                         : NAN;
  return std::abs(Value) <= LargestSimpleExponent && std::rint(2 * Value) == 2 * Value;
}

/// With what one component of its cheaper form costs.
std::optional<std::pair<Kind, Operations>>
cheaperForm(const Instruction &Subject, const Listing &Code, const Varying &Differs) {
  if (isa<CallBase>(Subject)) {
    if (!is_contained<StringRef>({"pow", "powr", "pown"}, classify(Subject).Name) ||
        !Subject.getType()->getScalarType()->isFloatTy() || Subject.hasApproxFunc())
      return std::nullopt;
    return isSimpleExponent(Subject.getOperand(1))
               ? std::pair(Kind::SimplePower, Operations{.Float = 3})
               : std::pair(Kind::Power, Operations{.Float = 2, .Special = 2});
  }
  if (!Subject.isIntDivRem() && Subject.getOpcode() != Instruction::FDiv)
    return std::nullopt;
  const Value *Divisor = Subject.getOperand(1);
  if (Code.IsConstant(Divisor))
    return std::nullopt;
  const Loop *Around = Code.Flow.loopOf(Subject);
  const bool Fixed = !Around || Around->isLoopInvariant(Divisor);
  if (Subject.isIntDivRem() && Fixed && !Differs.contains(dyn_cast<Instruction>(Divisor)) &&
      !isa<PHINode>(Divisor))
    return std::pair(Kind::IntegerDivision,
                     Operations{.Integer = Subject.getType()->isIntOrIntVectorTy(64) ? 16.0 : 4.0});
  if (!Subject.isIntDivRem() && Around && Fixed && !Subject.hasAllowReciprocal())
    return std::pair(Kind::FloatDivision, Subject.getType()->getScalarType()->isDoubleTy()
                                              ? Operations{.Double = 1}
                                              : Operations{.Float = 1});
  return std::nullopt;
}

} // namespace

std::vector<SlowOperation> findSlowOperations(const Listing &Code, const Varying &Differs) {
  std::vector<SlowOperation> Found;
  DenseMap<const DILocation *, size_t> ByPlace;
  for (const Placed &Next : Code.Steps) {
    const DebugLoc &At = Next.At->getDebugLoc();
    const auto Cheaper =
        Next.Times > 0 && At && At.getLine() ? cheaperForm(*Next.At, Code, Differs) : std::nullopt;
    if (!Cheaper)
      continue;
    const auto [Entry, New] = ByPlace.try_emplace(At.get(), Found.size());
    if (New)
      Found.push_back({Cheaper->first, Code.Of.Sources.find(At, SourceMap::Role::Call).Where});
    Operations &Saving = Found[Entry->second].Saving[Next.Block];
    Saving.add(operationsOf(*Next.At, Code.Flow.loopOf(*Next.At)), Next.Times);
    Saving.add(Cheaper->second, -Next.Times * componentsOf(Next.At->getType()));
  }
  return Found;
}

} // namespace kernlint
