#include "Compare.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Trace/SideBySide.h"
#include "kernlint/Trace/Verdicts.h"

#include <algorithm>

namespace kernlint {
namespace {

Instrumented instrumented(const AnalysedKernel &Subject) {
  return instrument(Subject.Asked.Of->File, Subject.Source->options(), Subject.Asked.Kernel);
}

/// Empty if there is none.
std::string firstDifference(const Staging &Staged, const Instrumented &Code, const JobResult &Old,
                            const JobResult &New) {
  for (size_t I = 0; I < Staged.Arguments.size(); ++I) {
    if (Staged.Arguments[I].Is != Argument::Kind::Memory)
      continue;
    const size_t Number = Staged.Arguments[I].Number;
    if (const auto At =
            firstMismatch(Staged.Memory[Number], Old.Memory[Number], New.Memory[Number]))
      return fmt::format("{}[{}]", Code.Parameters[I].Name, *At);
  }
  return "";
}

/// Small launches: one of even groups, one of an odd number of them with arguments that fall short
/// of it, and if the kernel allows, one of an odd size.
std::vector<LaunchOptions> smallLaunches(Engine &Analyser, const AnalysedKernel &Old,
                                         const LaunchChange &Change) {
  const KernelFacts &Facts = Old.Facts;
  const Extent Usual = Change.Local.value_or(Facts.Run.Local);
  std::vector<LaunchOptions> All;
  for (const Index &Groups : {Index{8, 2, 2}, Index{5, 3, 1}, Index{331, 7, 3}}) {
    const bool OddSize = All.size() == 2;
    if (OddSize && (Facts.BoundToLocalSize || Change.Local))
      break;
    LaunchOptions Launch{.Global = Usual,
                         .Local = OddSize ? Extent{.Dimensions = Usual.Dimensions} : Usual,
                         .Offset = Old.Asked.Launch.Offset,
                         .Arguments = Old.Asked.Launch.Arguments,
                         .Buffers = Old.Asked.Launch.Buffers};
    for (unsigned D = 0; D < 3; ++D)
      Launch.Global->Size[D] = std::min(Facts.Run.Global[D], (*Launch.Local)[D] * Groups[D]);
    std::erase_if(Launch.Buffers, [&](const auto &Entry) {
      const auto Known = std::ranges::find(Facts.Buffers, Entry.first, &Buffer::Name);
      return Known == Facts.Buffers.end() || Known->Memory != Space::Local;
    });
    for (const auto &[Name, Value] : All.size() == 1
                                         ? Analyser.analyse(Old.Asked.with(Launch)).Facts.Arguments
                                         : std::map<std::string, Scalar>())
      for (const int64_t Size : Launch.Global->Size)
        if (Size > 3 && toString(Value) == fmt::to_string(Size) &&
            Name.find('.') == std::string::npos)
          Launch.Arguments.try_emplace(Name, fmt::to_string(Size - 3));
    All.push_back(std::move(Launch));
  }
  return All;
}

class Match {
public:
  Match(const AnalysedKernel &Old, const AnalysedKernel &New, const LaunchChange &Change,
        const DeviceOptions &Options)
      : Old(Old), New(New), Kernel(Old.Asked.Kernel), Change(Change), Options(Options),
        On(*Options.On), OldCode(instrumented(Old)), NewCode(instrumented(New)) {
    requireFeatures(OldCode, On.Info);
  }

  /// Returns false if this launch shows nothing, since the old kernel stores nothing in it, or is
  /// itself out of bounds or racing.
  bool compareAt(const KernelFacts &Facts) const {
    Staging Staged = stage(OldCode, Facts, Options);
    if (!Facts.Hazards.empty() || !Facts.Divergences.empty() ||
        std::ranges::none_of(Facts.Work.Accesses,
                             [](const AccessWork &Each) {
                               return Each.Kind != AccessKind::Load &&
                                      Each.Memory != Space::Local && Each.Issued.Requests > 0;
                             }) ||
        strays(OldCode, Old, Staged))
      return false;
    for (MemorySpec &Each : Staged.Memory)
      Each.Back = MemorySpec::Fetch::Whole;
    const Staging Changed = restage(Staged, Facts.Run.Global);
    const std::string Where = "in a launch of " + toString(Facts.Run.Global);
    if (strays(NewCode, New, Changed))
      throw Error("the new kernel reaches outside its buffers {}", Where);
    const std::string Element =
        firstDifference(Staged, OldCode, run(OldCode, Old, Staged), run(NewCode, New, Changed));
    if (Element.empty())
      return true;
    if (!firstDifference(Staged, OldCode, run(OldCode, Old, Staged), run(OldCode, Old, Staged))
             .empty())
      throw Error(
          "the old kernel's results differ from run to run, so there is nothing to compare with");
    throw Error("{} differs {}", Element, Where);
  }

  std::string speedUp() const {
    const KernelFacts &Facts = Old.Facts;
    const Staging Staged = stage(OldCode, Facts, Options);
    if (strays(OldCode, Old, Staged))
      return "";
    const double Before = run(OldCode, Old, Staged, TimedRepeats).Steps[0].median();
    const double After =
        run(NewCode, New, restage(Staged, Facts.Run.Global), TimedRepeats).Steps[0].median();
    return fmt::format("; {} as fast on {} ({} to {})", times(Before / After), On.Info.Name,
                       duration(Before), duration(After));
  }

private:
  /// The same data, in the launch that the fix asks for.
  Staging restage(Staging Staged, const Extent &Global) const {
    LaunchOptions Launch{Global, Staged.Run.Local};
    Change.applyTo(Launch);
    Staged.Run.Global = *Launch.Global;
    Staged.Run.Local = *Launch.Local;
    if (!Change.CountArgument.empty()) {
      std::string Bytes(sizeof(uint32_t), '\0');
      storeInteger(Bytes.data(), {0, sizeof(uint32_t)}, Global[0]);
      Staged.Arguments.push_back({Argument::Kind::Value, 0, Bytes});
      Staged.Sizes.emplace_back();
    }
    return Staged;
  }

  bool strays(const Instrumented &Code, const AnalysedKernel &Side, const Staging &Staged) const {
    return reachesOutside(On, {Code, Kernel, Side.Source->options(), On.Info}, Staged,
                          Options.Seconds);
  }

  JobResult run(const Instrumented &Code, const AnalysedKernel &Side, const Staging &Staged,
                unsigned Repeats = 0) const {
    Job Wanted = plainJob({Code, Kernel, Side.Source->options(), On.Info}, Staged);
    Wanted.Steps.front().Repeats = Repeats;
    return runJob(On, std::move(Wanted), Options.Seconds);
  }

  const AnalysedKernel &Old;
  const AnalysedKernel &New;
  const std::string &Kernel;
  const LaunchChange &Change;
  const DeviceOptions &Options;
  const Device &On;
  const Instrumented OldCode;
  const Instrumented NewCode;
};

} // namespace

std::string compareResults(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                           const LaunchChange &Change, const DeviceOptions &Options) {
  const Match Both(Old, New, Change, Options);
  std::vector<std::string> Sizes;
  for (const LaunchOptions &Each : smallLaunches(Analyser, Old, Change))
    if (!std::ranges::count(Sizes, toString(*Each.Global)) &&
        Both.compareAt(Analyser.analyse(Old.Asked.with(Each)).Facts))
      Sizes.push_back(toString(*Each.Global));
  if (Sizes.empty())
    throw Error(
        "no launch was found in which the old kernel runs cleanly; --global and --arg give one");
  return fmt::format("the same results at {}{}", listed(Sizes),
                     Options.On->Info.IsGpu ? Both.speedUp() : "");
}

std::string showOrdered(const AnalysedKernel &New, const std::vector<std::string> &Arrays,
                        const DeviceOptions &Options) {
  const KernelFacts &Facts = New.Facts;
  const Instrumented Code = instrumented(New);
  const Trace Seen =
      runTraced({Code, New.Asked.Kernel, New.Source->options(), Options.On->Info},
                stage(Code, Facts, Options), Facts, New.target(), {}, Options, New.exchanges());
  std::vector<Confirmation> Races;
  for (unsigned First = 0; First < Facts.Accesses.size(); ++First)
    for (unsigned Second = First; Second < Facts.Accesses.size(); ++Second)
      for (const Claim::Kind Is : {Claim::Kind::Unordered, Claim::Kind::Unfenced})
        if (&Facts.bufferOf(First) == &Facts.bufferOf(Second) &&
            std::ranges::count(Arrays, Facts.bufferOf(First).Name) &&
            Facts.Work.Accesses[First].Kind != Facts.Work.Accesses[Second].Kind)
          Races.push_back(judgeByTrace(
              {Is, 0, Facts.Accesses[Second].Where.Range, Facts.Accesses[First].Where.Range},
              Seen));
  for (const Confirmation &Each : Races)
    if (Each.Is == Verdict::Confirmed)
      throw Error("{}", Each.Evidence);
  if (!std::ranges::count(Races, Verdict::Refuted, &Confirmation::Is))
    throw Error("{}",
                Races.empty() ? "there is no pair of accesses to trace" : Races.front().Evidence);
  return fmt::format("a trace shows no race on {}", listed(Arrays));
}

} // namespace kernlint
