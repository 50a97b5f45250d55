#include "Checks.h"

#include "Compare.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Sampling moves an estimate by about this much.
constexpr double Noise = 1.02;

} // namespace

std::map<std::string, std::string> newFaults(const Edition &Old, const Edition &New) {
  std::map<std::string, std::string> Faults;
  for (const Flaw &Each : New.Flaws) {
    const auto Alike = [&](const Flaw &Other) {
      return Other.Rule == Each.Rule && Other.Level >= Each.Level;
    };
    if (Each.Level != Severity::Note && !Each.OfSpeed &&
        New.count(Each.Kernel, Alike) > Old.count(Each.Kernel, Alike))
      Faults.try_emplace(Each.Kernel, Each.Rule == "compile-error"
                                          ? "it does not compile: " + Each.Message
                                          : fmt::format("it brings a new {}: {}",
                                                        toString(Each.Level), Each.Message));
  }
  if (New.Occasions.size() != Old.Occasions.size() || New.Result.Guesses != Old.Result.Guesses)
    Faults.try_emplace("", "it does not compile");
  return Faults;
}

void checkCure(const Edition &Old, const Edition &New, const Flaw &Found) {
  const auto Same = [&](const Flaw &Each) {
    return isSame(Each, Found) && Each.Level >= Found.Level && Each.Plan == Found.Plan;
  };
  if (New.count(Found.Kernel, Same) >= Old.count(Found.Kernel, Same))
    throw Error("it leaves its finding");
}

void checkEstimate(Engine &Analyser, const AnalysedKernel &Old, const Request &New,
                   const LaunchChange &Change) {
  LaunchOptions Launch = Old.Asked.Launch;
  Launch.Global = Old.Facts.Run.Global;
  Launch.Local = Old.Facts.Run.Local;
  for (const auto &[Name, Value] : Old.Facts.Arguments)
    Launch.Arguments.try_emplace(Name, toString(Value));
  const double Before = Analyser.analyse(Old.Asked.with(Launch)).compiled().Time.Seconds;
  Change.applyTo(Launch);
  if (const double After = Analyser.analyse(New.with(Launch)).compiled().Time.Seconds;
      After > Noise * Before)
    throw Error("it raises the estimate on {} from {} to {}", Old.target().Name, duration(Before),
                duration(After));
}

std::string verify(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                   const Flaw &Found, const DeviceOptions &Runs) {
  const KernelFacts &Facts = Old.Facts;
  try {
    using enum FixPlan::Kind;
    if (std::ranges::count(std::array{TypeLiteral, CompareMask, SignValue}, Found.Plan))
      throw Error("it is meant to change the results");
    std::set<std::string> Raced;
    for (const Hazard &Race : Facts.Hazards)
      if (Race.Why == (Found.Claimed == Claim::Kind::Unfenced ? Hazard::Cause::WrongFence
                                                              : Hazard::Cause::NoBarrier) &&
          !Found.OfSpeed)
        Raced.insert(Facts.bufferOf(Race.Second).Name);
    if (!Raced.empty())
      return "verified: " + showOrdered(New, {Raced.begin(), Raced.end()}, Runs);
    return "verified: " + compareResults(Analyser, Old, New, Found.Remedy->Relaunch, Runs);
  } catch (const Error &Failure) {
    throw Error("it could not be verified: {}", Failure.what());
  }
}

} // namespace kernlint
