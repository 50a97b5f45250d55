#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
  for (const UntypedLiteral &Each : C.Kernel.UntypedLiterals)
    C.defect(Each.Where, {},
             fmt::format("{} has no vector type, so its commas are operators",
                         inQuotes(Each.Where.Text)))
        .note(fmt::format("every component of the {} gets {}", Each.Type, inQuotes(Each.Last)))
        .plans(FixPlan::Kind::TypeLiteral)
        .help(fmt::format("write '({})' before the list", Each.Type));
}

} // namespace

extern const RuleDefinition UntypedVectorLiteral{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "the language says what the commas do, and a run cannot say what was meant"};

} // namespace kernlint
