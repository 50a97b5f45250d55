#include "kernlint/Model/Patterns.h"
#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

using Kind = SlowOperation::Kind;

/// Nearly every kernel divides somewhere, so less than this is not worth even a note.
constexpr double LeastGain = 1.2;

struct Wording {
  const char *Fault;
  const char *Help;
};

Wording wordingOf(Kind Is) {
  switch (Is) {
  case Kind::IntegerDivision:
    return {
        "this divides by an integer that is known only at run time",
        "build with the divisor as a constant (-D), or step a quotient and a remainder instead"};
  case Kind::FloatDivision:
    return {"this divides by the same value on every trip",
            "multiply by its reciprocal, worked out before the loop; the last bit may differ"};
  case Kind::SimplePower:
    return {"this takes a general power, though its exponent is a small constant",
            "multiply instead, with sqrt for a half"};
  case Kind::Power:
    break;
  }
  return {"this takes a power at full precision",
          "if the base is not negative and fewer digits will do, use native_powr or half_powr"};
}

void judge(Check &C) {
  const std::vector<SlowOperation> &Slow = C.Kernel.SlowOperations;
  const double Gain = Slow.empty() ? 1 : C.gain(cure::useCheaperForms(Slow));
  // A small launch hides the cost, but the same code in a larger one would show it.
  const double Fixed = C.Now[Limit::Launch];
  if (Gain < LeastGain && (Gain < 1.05 || !C.Kernel.Run.GlobalGiven ||
                           C.Now.Seconds - Fixed < LeastGain * (C.Now.Seconds / Gain - Fixed)))
    return;
  const auto Slots = [&](const SlowOperation &Each) {
    return slotsIn(C.Kernel.Work, Each.Saving, C.Target);
  };
  const SlowOperation &Dearest = *std::ranges::max_element(Slow, {}, Slots);
  Price Worth = C.modelled(Gain);
  // Only the author knows whether the precision is needed. And what a work-item's one-off divisions
  // weigh hangs on how much else it does, of which a guessed launch says little.
  const bool InLoop = std::ranges::any_of(Dearest.Saving, [&](const auto &Entry) {
    return loopAround(C.Kernel, Entry.first) != nullptr;
  });
  Worth.Doubtful = Dearest.Is == Kind::Power ||
                   (Dearest.Is == Kind::IntegerDivision && !InLoop && !C.Kernel.Run.GlobalGiven);
  Finding &Found = C.cost(Dearest.Where, Worth, wordingOf(Dearest.Is).Fault);
  for (const SlowOperation &Each : Slow)
    if (Slots(Each) > 0)
      alsoAt(Found, Each.Where, wordingOf(Each.Is).Fault);
  Found.help(wordingOf(Dearest.Is).Help);
}

} // namespace

extern const RuleDefinition SlowArithmetic{
    .Group = RuleGroup::Performance,
    .When = RuleDefinition::Runs::WithWarps,
    .Judge = judge,
    .WhyUnconfirmed = "no run can show what a cheaper form would gain, since that takes other code",
    .SavesWork = true};

} // namespace kernlint
