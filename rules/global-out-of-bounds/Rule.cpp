#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

using Evidence = Overrun::Evidence;

void explainByGuard(Finding &Found, const Check &C, const Overrun &Each) {
  const Site &Guard = C.Kernel.Branches[*Each.Guard].Where;
  const std::string Test = inQuotes(Guard.Text);
  if (Each.Why == Evidence::TurnedAway)
    Found
        .note(Test + " says that this work-item lies past the end, but only once it has loaded",
              Guard.Range)
        .help("move the load under the guard, or clamp its index");
  else if (Each.Why == Evidence::LoadedLength)
    Found
        .note(Test + " tests only the first lane's element, against a length that is loaded; here "
                     "it is 1",
              Guard.Range)
        .help("test each lane's own index");
  else if (Each.Why == Evidence::FirstOfMany)
    Found.note(Test + " tests only the first of the work-item's elements", Guard.Range)
        .help("test the last element too, and treat the tail by itself");
  else
    Found
        .note(Test +
                  " tests the end, and nothing tests the start; only a global offset would save it",
              Guard.Range)
        .help("clamp the index, or leave out the first work-items");
}

/// The buffer's length is an inference, even where the launch and the arguments are known.
void explainByInference(Finding &Found, const Check &C, const Overrun &Each) {
  if (Each.Guard)
    explainByGuard(Found, C, Each);
  else
    Found
        .note(fmt::format(
            "the launch is '{}' rounded up to whole groups, and nothing holds the id below that",
            Each.Count))
        .help(fmt::format("test the id against '{}'", Each.Count));
  // Only the data says where each loaded run ends.
  if (Each.Why != Evidence::LoadedLength)
    Found.claims(Each.Why == Evidence::BeforeStart ? Claim::Kind::Overrun : Claim::Kind::Beyond,
                 static_cast<double>(Each.End));
  Found.Level = Severity::Warning;
  Found.RestsOn = Basis::Assumed;
}

void judge(Check &C) {
  std::map<std::pair<unsigned, bool>, std::vector<const Overrun *>> ByEnd;
  for (const Overrun &Each : C.Kernel.Overruns)
    ByEnd[{C.Kernel.Work.Accesses[Each.Access].Buffer, Each.Offset < 0}].push_back(&Each);
  for (const auto &Entry : ByEnd) {
    const Overrun &First = *Entry.second.front();
    const Access &Subject = C.Kernel.Accesses[First.Access];
    const Buffer &Array = C.Kernel.bufferOf(First.Access);
    Finding &Found = C.defect(Subject.Where, First.Proof.Assumed,
                              describeOverrun(Subject.Where, Array, First.Offset));
    Found.note(fmt::format(
        "{} uses {}", nameMaker(C.Kernel, First.Access, First.Proof),
        First.Why == Evidence::LoadedLength
            ? fmt::format("element {} of its run", First.Offset / First.End)
            : nameElement(Array,
                          First.Offset + (First.Offset < 0 ? 0 : Subject.Shape.bytes() - 1))));
    if (First.Why != Evidence::Size)
      explainByInference(Found, C, First);
    else
      Found
          .note(fmt::format("'{}' has {} elements", Array.Name, First.End / Array.ElementBytes),
                Array.Declaration)
          .claims(Subject.ByGroup ? Claim::Kind::None : Claim::Kind::Overrun)
          .help("guard the access, or enlarge the buffer");
    Found.witnessedBy(First.Proof);
    for (const Overrun *Each : Entry.second)
      alsoAt(Found, C.Kernel.Accesses[Each->Access].Where,
             inQuotes(C.Kernel.Accesses[Each->Access].Where.Text) + " does too");
  }
}

} // namespace

extern const RuleDefinition GlobalOutOfBounds{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "a trace sees neither inside a copy, nor where the runs in loaded data end"};

} // namespace kernlint
