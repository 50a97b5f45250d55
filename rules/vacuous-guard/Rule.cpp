#include "kernlint/Rules/Check.h"

#include <set>

namespace kernlint {
namespace {

using Fault = IdleGuard::Fault;

void report(Check &C, const IdleGuard &Idle) {
  const Site &Where = C.Kernel.Branches[Idle.Branch].Where;
  const std::string Test = inQuotes(Where.Text);
  const Site Other = Idle.Other.value_or(Where);
  // The test is certainly idle; that the launch needs one is an inference.
  const auto Add = [&](std::string Message) -> Finding & {
    Finding &Found = C.defect(Where, {}, std::move(Message));
    Found.Level = Severity::Warning;
    return Found;
  };
  switch (Idle.Why) {
  case Fault::Remainder:
    Add(Test + " tests a remainder against its own modulus, and so bounds nothing")
        .note(inQuotes(Other.Text) + " grows with the launch, and goes into an address untested",
              Other.Range)
        .help("test the quotient");
    break;
  case Fault::OwnSize: {
    Finding &Found = Add(Test + " bounds nothing, since every id is below the size of its launch")
                         .help("pass the length of the data, and test against that");
    if (Idle.Unused.empty())
      Found.Level = Severity::Note;
    else
      Found.note(fmt::format("'{}' is never used", Idle.Unused));
    break;
  }
  case Fault::Unsigned:
    Add(Test + " bounds nothing, since an unsigned difference is never negative")
        .note("where it would be, it is huge, and nothing tests for that")
        .help("compare before you subtract, or work in a signed type");
    break;
  case Fault::BothEnds:
    Add(Test + " always comes out the same, and the two tests together bound nothing")
        .note(fmt::format("only a value that {} has found past the other end gets here",
                          inQuotes(Other.Text)),
              Other.Range)
        .help("swap '&&' and '||'");
    break;
  case Fault::BothAxes:
    Add(Test + " cannot stop a work-item that lies past only one edge")
        .note(fmt::format("only one that {} has found past that edge is tested",
                          inQuotes(Other.Text)),
              Other.Range)
        .help("swap '&&' and '||'");
    break;
  case Fault::Chained:
    Add(Test + " compares the 0 or 1 of its first comparison, and so bounds nothing")
        .help("write two comparisons, joined by '&&'");
    break;
  }
}

void judge(Check &C) {
  std::set<SourceRange> Reported;
  for (const IdleGuard &Each : C.Kernel.IdleGuards)
    if (Reported.insert(C.Kernel.Branches[Each.Branch].Where.Range).second)
      report(C, Each);
}

} // namespace

extern const RuleDefinition VacuousGuard{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "it follows from arithmetic, and a run could show only that the test did not fail that time"};

} // namespace kernlint
