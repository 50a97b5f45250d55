#include "kernlint/Rules/Check.h"

#include <set>

namespace kernlint {
namespace {

void judge(Check &C) {
  constexpr std::array Uses = {"is converted to floating point",
                               "is widened into an index",
                               "is divided",
                               "is taken modulo a number that is no power of two",
                               "is not raised by a lower bound",
                               "has no sign for 'abs' to drop"};
  std::set<SourceRange> Reported;
  for (const Wrap &Each : C.Kernel.Wraps) {
    if (!Reported.insert(Each.Where.Range).second)
      continue;
    const uint64_t Got = static_cast<uint64_t>(Each.Meant) & ~uint64_t{0} >> (64 - Each.Bits);
    Finding &Found =
        C.defect(Each.Where, Each.Proof.Assumed,
                 fmt::format("{} is unsigned, goes below zero, and then {}",
                             inQuotes(Each.Where.Text), Uses[static_cast<size_t>(Each.How)]));
    Found.note(fmt::format("{} means {}, and gets {}", nameItem(Each.Proof), Each.Meant, Got))
        .claims(Claim::Kind::Negative)
        .witnessedBy(Each.Proof)
        .help(Each.How == Wrap::UsedAs::Remainder ? "add the modulus before you subtract"
                                                  : "work it out in a signed type");
    alsoAt(Found, Each.Use, "it is used here");
    // A signed remainder or index would be negative, which is seldom what was meant either.
    if (Each.How == Wrap::UsedAs::Real)
      Found.plans(FixPlan::Kind::SignValue);
  }
}

} // namespace

extern const RuleDefinition UnsignedWrap{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                         judge};

} // namespace kernlint
