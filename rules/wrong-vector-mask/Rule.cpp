#include "kernlint/Rules/Check.h"

#include <set>

namespace kernlint {
namespace {

using Fault = BadMask::Fault;

void report(Check &C, const BadMask &Mask) {
  const std::string Use = inQuotes(Mask.Where.Text);
  const std::string From = inQuotes(Mask.From.Text);
  const auto Add = [&](std::string Message, const char *Gives) -> Finding & {
    return C.defect(Mask.Where, {}, std::move(Message)).note(From + Gives, Mask.From.Range);
  };
  switch (Mask.Why) {
  case Fault::NoTopBit:
    Add(Use + " goes by the top bit of each component, which is never set", " cannot be negative")
        .plans(FixPlan::Kind::CompareMask)
        .help("compare the vector with 0, which gives -1 for true");
    break;
  case Fault::ScalarTruth:
    Add(Use + " goes by the top bit, which is never set", " is a scalar, and cannot be negative")
        .help("test a scalar as it is, without 'any' or 'all'");
    break;
  case Fault::LowBit:
    Add(Use + " chooses only the lowest bit", " is 0 or 1").help("use 'select', or '?:'");
    break;
  case Fault::Counted:
    // A negative tally is odd, and not impossible.
    Add(Use + " counts each true component as -1", " is -1 where it holds")
        .help("subtract the comparison, or take '& 1' of it")
        .Level = Severity::Warning;
    break;
  case Fault::TestedForOne:
    Add(Use + " looks for a 1 that is never there", " is -1 where it holds")
        .help("compare it with 0");
    break;
  }
}

void judge(Check &C) {
  std::set<SourceRange> Reported;
  for (const BadMask &Each : C.Kernel.BadMasks)
    if (Reported.insert(Each.Where.Range).second)
      report(C, Each);
}

} // namespace

extern const RuleDefinition WrongVectorMask{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "the language says what the mask does, and a run cannot say what was meant"};

} // namespace kernlint
