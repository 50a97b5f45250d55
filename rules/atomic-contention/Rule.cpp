#include "kernlint/Model/Patterns.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

/// One atomic for each group is how it should be done.
constexpr double MostPerGroup = 2;
constexpr double MostLocalWays = 4;

/// Whatever the data, many share each counter. How they queue hangs on it, so this is a note.
void judgeBins(Check &C) {
  for (const Bins &Each : findBins(C.Kernel, C.Target)) {
    const Access &Subject = C.Kernel.Accesses[Each.Access];
    const double Gain = C.gain(Each.InLocalMemory);
    if (!Subject.Gather || Gain < ClearGain)
      continue;
    const double Operations =
        C.Kernel.Work.Blocks[C.Kernel.Work.Accesses[Each.Access].Block].Runs.Items;
    C.cost(
         Subject.Where, {Gain, Subject.RestsOn, Subject.Assumed, /*Doubtful=*/true},
         fmt::format("many work-items queue for few addresses in {}", inQuotes(Subject.Where.Text)))
        .note(fmt::format("whatever the data, {} share at most {}",
                          counted(Operations, "operation"), counted(Each.Count, "counter")))
        .claims(Claim::Kind::Contention)
        .help("count into bins in local memory, and add each group's bins to these once");
  }
}

void judge(Check &C) {
  judgeBins(C);
  const Workload &Work = C.Kernel.Work;
  std::vector<unsigned> Crowded;
  for (unsigned I = 0; I < C.Kernel.Accesses.size(); ++I) {
    const AccessWork &Each = Work.Accesses[I];
    if (Each.Kind != AccessKind::Atomic || C.Kernel.Accesses[I].Gather ||
        std::max(Each.Sharers, Each.Tries) <=
            (Each.Memory == Space::Local ? MostLocalWays : MostPerGroup))
      continue;
    Crowded.push_back(I);
  }
  if (Crowded.empty())
    return;
  const unsigned Worst =
      std::ranges::max(Crowded, {}, [&](unsigned Each) { return Work.Accesses[Each].Queued; });
  const Access &Subject = C.Kernel.Accesses[Worst];
  const AccessWork &Queue = Work.Accesses[Worst];
  // Under a test of data, nobody knows how many get this far.
  Finding &Found = C.cost(
      Subject.Where, priceOf(C.gain(cure::combineAtomics(Crowded)), Subject),
      fmt::format("many work-items queue for one address in {}", inQuotes(Subject.Where.Text)));
  Found.note(
      Queue.Memory == Space::Local
          ? fmt::format("{} lanes of a {} take turns", amount(Queue.Sharers), C.Target.WarpName)
          : fmt::format("{} of each group have the same address, and the queue lasts {}",
                        counted(Queue.Sharers, "operation"),
                        duration(Queue.Queued * C.Target.AtomicNs * 1e-9)));
  if (Queue.Tries > 1)
    Found.note(fmt::format("others change the value first, so each work-item tries {} times",
                           amount(Queue.Tries)));
  for (const unsigned Each : Crowded)
    alsoAt(Found, C.Kernel.Accesses[Each].Where, "so they do here");
  Found.claims(Claim::Kind::Contention);
  Found.help("combine the values within each group first, and let one work-item do the atomic");
}

} // namespace

extern const RuleDefinition AtomicContention{RuleGroup::Performance, RuleDefinition::Runs::Always,
                                             judge};

} // namespace kernlint
