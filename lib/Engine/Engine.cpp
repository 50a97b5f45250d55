#include "Prepared.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Lanes/Guess.h"
#include "kernlint/Lanes/Steering.h"

#include "llvm/ADT/StringMap.h"

namespace kernlint {

struct Compiled {
  explicit Compiled(const Build &Of)
      : Compiled(Of, std::make_unique<Program>(Of->File, Of->Options, Of->Recover)) {}
  Compiled(const Build &Of, std::unique_ptr<const Program> Made)
      : Of(Of), Owned(std::move(Made)), Code(*Owned) {
    for (const Kernel &Each : Code.kernels())
      ByName.try_emplace(Each.Declared.Name, &Each);
  }

  const Build Of;
  const std::unique_ptr<const Program> Owned;
  const Program &Code;
  llvm::StringMap<const Kernel *> ByName;
  /// Requests come kernel by kernel, so only the last is kept.
  std::shared_ptr<const Prepared> Last;
};

std::shared_ptr<Compiled> Engine::find(const Build &Wanted) {
  std::erase_if(Programs, [](const auto &Entry) { return Entry.second.expired(); });
  std::shared_ptr<Compiled> Known = Programs[Wanted].lock();
  if (!Known)
    Programs[Wanted] = Known = std::make_shared<Compiled>(Wanted);
  return Known;
}

std::shared_ptr<const Program> Engine::compile(const Build &Wanted) {
  const std::shared_ptr<Compiled> Known = find(Wanted);
  return {Known, &Known->Code};
}

std::shared_ptr<const Program> Engine::adopt(const Build &Of, std::unique_ptr<const Program> Code) {
  const auto Known = std::make_shared<Compiled>(Of, std::move(Code));
  Programs[Of] = Known;
  return {Known, &Known->Code};
}

AnalysedKernel Engine::analyse(const Request &Wanted) {
  const std::shared_ptr<Compiled> Known = find(Wanted.Of);
  const Kernel *Subject = Known->ByName.lookup(Wanted.Kernel);
  if (!Subject)
    throw Error("there is no kernel '{}'", Wanted.Kernel);
  if (!Known->Last || &Known->Last->Model.Subject != Subject)
    Known->Last = std::make_shared<Prepared>(*Subject, Known->Code.sources(), Known->Of->Target);

  const KernelModel &Model = Known->Last->Model;
  const auto Sampled = std::make_shared<const Sample>(
      Model,
      chooseArguments(Model, Wanted.Launch, inferLaunch(Model, Wanted.Launch), StandIns::Fitting),
      Wanted.Brief);
  const auto &[Setting, Counted] = *Sampled;
  const Observed Run{Model, Wanted.Launch, Setting, Counted};
  Measurements Measured = measure(Run, Known->Last->Draft);
  Defects Found = findDefects(Run, Measured);
  Estimate Time = estimate(Measured.Work, Model.Target);
  return {
      Wanted,          {std::move(Measured), std::move(Found)},
      std::move(Time), {Known, &Known->Code},
      Known->Last,     {Counted.Seen.Visited.set_bits_begin(), Counted.Seen.Visited.set_bits_end()},
      Sampled,         {Known->Last, &Known->Last->Draft}};
}

std::map<std::string, std::vector<uint32_t>> Engine::steeringParameters(const Build &Wanted) {
  const std::shared_ptr<const Program> Code = compile(Wanted);
  std::map<std::string, std::vector<uint32_t>> Found;
  for (const Kernel &Each : Code->kernels()) {
    const Structure Model(Each, Code->sources());
    std::vector<uint32_t> &Numbers = Found[Each.Declared.Name];
    for (const unsigned Object : steeringObjects(Model))
      Numbers.push_back(llvm::cast<llvm::Argument>(Model.Sites.Objects[Object].Root)->getArgNo());
  }
  return Found;
}

SubGroupExchanges AnalysedKernel::exchanges() const { return subGroupExchanges(Stages->Model); }

std::vector<LaunchOptions> AnalysedKernel::rivals() const {
  return rivalsOf(Stages->Model, Asked.Launch, Facts.Run);
}

const Profile &AnalysedKernel::target() const { return Stages->Model.Target; }

Workload AnalysedKernel::workloadIn(const Extent &Local) const {
  const KernelModel &Model = Stages->Model;
  Scenario Setting = chooseArguments(Model, Asked.Launch, Facts.Run, StandIns::Fitting);
  Setting.Run.Local = Local;
  return buildWorkload({Model, Asked.Launch, Setting, Census(Model, Setting, Census::Depth::Quick)},
                       *Costs)
      .first;
}

std::vector<Reuse> AnalysedKernel::reuseIn(const Extent &Local) const {
  Scenario Setting = Sampled->Setting;
  Setting.Run.Local = Local;
  return measureReuse(Stages->Model, Setting);
}

} // namespace kernlint
