#include "kernlint/Analysis/KernelAnalysis.h"

#include "Facts/Finders.h"
#include "Facts/SizeGuards.h"
#include "Guess/Guess.h"
#include "Lanes/Lower.h"
#include "kernlint/Frontend/SourceMap.h"

#include <algorithm>

namespace kernlint {

KernelModel::KernelModel(const Kernel &Subject, const SourceMap &Sources, const Profile &Target)
    : Subject(Subject), Sources(Sources), Target(Target), Flow(*Subject.Code),
      Sites(Flow, Subject.Declared, Sources), Changes(Flow), Uniform(*Subject.Code),
      Algebra(Flow, Sites, Changes, Sources), Code(lower(Flow, Sites, Changes, false)),
      Costs(findCosts(Flow, Sites, Changes, Algebra, Sources)) {
  Roles = findRoles(*this);
}

KernelAnalysis::KernelAnalysis(const Kernel &Subject, const SourceMap &Sources,
                               const Profile &Target)
    : Model(std::make_unique<KernelModel>(Subject, Sources, Target)) {}

KernelAnalysis::~KernelAnalysis() = default;

KernelFacts KernelAnalysis::facts(const LaunchOptions &Options) const {
  const Inventory &Sites = Model->Sites;
  const Scenario Setting =
      chooseArguments(*Model, Options, inferLaunch(*Model, Options), StandIns::Fitting);
  Census Counted(*Model, Setting, /*Quick=*/!Setting.Run.GlobalGiven);
  Counted.explore(*Model, Setting);

  KernelFacts Facts{.Declared = Model->Subject.Declared, .Run = Setting.Run};
  Taint Used = 0;
  for (const Taint Marks : Counted.Seen.Conditions)
    Used |= Marks;
  for (const AccessNotes &Notes : Counted.Seen.Accesses)
    Used |= Notes.Address | Notes.Control;
  Facts.Assumed = Setting.behind(Used);
  Facts.Assumed.GlobalSize = !Facts.Run.GlobalGiven;
  Facts.Assumed.LocalSize = Facts.Run.LocalOrigin == LocalSizeOrigin::Inferred;
  for (const Scenario::Value &Each : Setting.Inputs)
    Facts.Arguments[Each.Name] = Each.Text;
  Facts.SingleItem = isSingleItem(*Model);
  Facts.UsesChannels = Sites.UsesChannels;
  Facts.BoundToLocalSize = Facts.Declared.RequiredLocal || !Sites.Barriers.empty() ||
                           Sites.asks(Query::LocalId) || Sites.asks(Query::GroupId) ||
                           Sites.asks(Query::LocalSize) || Sites.asks(Query::LocalLinearId);
  Facts.AllowsNonUniformGroups = Model->Subject.AllowsNonUniformGroups;
  for (const MemoryObject &Object : Sites.Objects)
    if (llvm::isa_and_nonnull<llvm::AllocaInst>(Object.Root))
      Facts.PrivateBytes += Object.Described.Bytes.value_or(0);
  Facts.ArithmeticWidth = Model->Costs.ArithmeticWidth;
  Facts.LiveVectorBytes = Model->Costs.LiveVectorBytes;
  Facts.Features = Model->Subject.Features;
  Facts.Promotions = Model->Costs.Promotions;

  Facts.Work = buildWorkload(*Model, Options, Setting, Counted);
  describeSites(Facts, *Model, Options, Setting, Counted);
  Facts.Spills = addSpills(Facts.Work, *Model);
  findEndlessLoops(Facts, *Model, Setting, Counted);
  findDivergentBarriers(Facts, *Model, Options, Counted);
  for (const auto &[One, Other] : Options.Aliases) {
    const auto Number = [&](const std::string &Name) {
      return std::ranges::find(Facts.Buffers, Name, &Buffer::Name) - Facts.Buffers.begin();
    };
    if (std::max(Number(One), Number(Other)) < std::ssize(Facts.Buffers))
      Facts.Aliases.emplace_back(Number(One), Number(Other));
  }
  findHazards(Facts, *Model, Options, Counted);
  const SizeGuards Guards(*Model, Counted);
  findOverruns(Facts, *Model, Options, Counted, Guards);
  findBadAddresses(Facts, *Model, Setting, Guards);
  findLocalFlows(Facts, *Model, Options, Counted, Guards);
  findRedundantBarriers(Facts, *Model);
  return Facts;
}

std::vector<std::pair<SourceRange, Operations>>
KernelAnalysis::arithmeticByLine(const Workload &Work) const {
  std::vector<std::pair<SourceRange, Operations>> Lines;
  for (const StaticCosts::Line &Each : Model->Costs.Lines) {
    Lines.push_back({Model->Sources.find(Each.At, SourceMap::Role::Call).Where.Range, {}});
    Lines.back().second.add(Each.Cost, Work.Blocks[Each.Block].Runs.Warps);
  }
  return Lines;
}

Workload KernelAnalysis::workloadWith(const LaunchOptions &Options, const Extent &Local) const {
  Scenario Setting =
      chooseArguments(*Model, Options, inferLaunch(*Model, Options), StandIns::Fitting);
  Setting.Run.Local = Local;
  Workload Work = buildWorkload(*Model, Options, Setting, Census(*Model, Setting, /*Quick=*/true));
  addSpills(Work, *Model);
  return Work;
}

} // namespace kernlint
