#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

std::string nameOf(const Barrier &Subject) {
  return Subject.Is == Barrier::Role::Barrier ? "this barrier" : inQuotes(Subject.Function);
}

Finding &report(Check &C, const Barrier &Subject, const Divergence &Split) {
  const Branch &Guard = C.Kernel.Branches[Split.Branch];
  Assumptions Assumed = Split.Proof.Assumed;
  Assumed.Contents |= Split.OnData;
  Finding &Found =
      C.defect(Subject.Where, Assumed, "only some work-items reach " + nameOf(Subject));
  // Where one macro holds both, its use is all the text that either has.
  const std::string Test = (Guard.Where.Range == Subject.Where.Range ? "a condition in " : "") +
                           inQuotes(Guard.Where.Text);
  const std::string Arrives = nameItem(Split.Proof);
  const std::string Misses = nameOther(Split.Proof);
  if (Split.OnData)
    Found.note(fmt::format("{} depends on each work-item's own data, so {} can arrive without {}",
                           Test, Arrives, Misses),
               Guard.Where.Range);
  else if (!Split.HoldsForItem)
    Found.note(fmt::format("{} differs between {} and {}", Test, Arrives, Misses),
               Guard.Where.Range);
  else
    Found.note(fmt::format("{} holds for {} but not for {}", Test,
                           *Split.HoldsForItem ? Arrives : Misses,
                           *Split.HoldsForItem ? Misses : Arrives),
               Guard.Where.Range);
  if (!Split.OnData && Subject.Joins == Scope::Group)
    Found.note(fmt::format("{} of the group's {} work-items arrive", Split.Arrived,
                           Split.Proof.Local.count()));
  Found.claims(Claim::Kind::PartOfGroup).witnessedBy(Split.Proof);
  return Found.help(
      Guard.ExitsLoop
          ? "give the loop a bound that the whole group shares, and guard the work inside it"
          : "guard the work and not the call, so that every work-item passes through it");
}

void judge(Check &C) {
  const std::vector<Barrier> &Barriers = C.Kernel.Barriers;
  std::map<unsigned, std::vector<const Divergence *>> ByGuard;
  for (const Divergence &Each : C.Kernel.Divergences)
    ByGuard[Each.Branch].push_back(&Each);
  for (auto &[Guard, Splits] : ByGuard) {
    std::ranges::stable_sort(
        Splits, {}, [&](const Divergence *Each) { return Barriers[Each->Barrier].Where.Range; });
    Finding &Found = report(C, Barriers[Splits.front()->Barrier], *Splits.front());
    for (const Divergence *Each : Splits)
      alsoAt(Found, Barriers[Each->Barrier].Where,
             "the same holds for " + nameOf(Barriers[Each->Barrier]));
  }
  for (const BadCopy &Each : C.Kernel.BadCopies)
    if (Each.Why == BadCopy::Fault::Uneven)
      C.defect(C.Kernel.Accesses[Each.Access].Where, Each.Proof.Assumed,
               "work-items pass different arguments to this copy")
          .note(fmt::format("{} and {} name different parts of '{}'", nameOther(Each.Proof),
                            nameItem(Each.Proof), C.Kernel.bufferOf(Each.Access).Name))
          .help("the group makes one copy together: give every work-item the whole range");
}

} // namespace

extern const RuleDefinition BarrierDivergence{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                              judge};

} // namespace kernlint
