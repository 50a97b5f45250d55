#include "kernlint/Trace/SideBySide.h"

#include "kernlint/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace kernlint {
namespace {

bool agree(const char *Old, const char *New, const Field &Number) {
  if (std::memcmp(Old, New, Number.Bytes) == 0)
    return true;
  if (Number.Is != Field::Kind::Float)
    return false;
  const double A = loadReal(Old, Number.Bytes);
  const double B = loadReal(New, Number.Bytes);
  return (std::isnan(A) && std::isnan(B)) ||
         (std::isfinite(A - B) &&
          std::abs(A - B) <= FloatTolerance * std::max({1.0, std::abs(A), std::abs(B)}));
}

struct Runner {
  const Entrant &Subject;
  Instrumented Code;
  Staging Staged;
};

/// A buffer or image, as all of them get it.
struct Common {
  std::string Name;
  uint64_t Bytes = 0;
  uint64_t Range = UINT64_MAX;
  /// By how many of them.
  size_t Written = 0;
};

bool writes(const KernelFacts &Facts, const std::string &Name) {
  for (unsigned I = 0; I < Facts.Accesses.size(); ++I)
    if (Facts.Work.Accesses[I].Kind != AccessKind::Load && Facts.bufferOf(I).Name == Name)
      return true;
  return false;
}

/// Data is seeded by a memory's place in the job, so one name has one place in all the jobs.
std::vector<Common> shareMemory(std::map<size_t, Runner> &Runners) {
  std::vector<Common> All;
  const auto EachMemory = [](Runner &Each, const auto &Do) {
    for (size_t I = 0; I < Each.Staged.Arguments.size(); ++I)
      if (Argument &Passed = Each.Staged.Arguments[I]; Passed.Is == Argument::Kind::Memory)
        Do(Each.Code.Parameters[I].Name, Passed.Number);
  };
  for (auto &Entry : Runners) {
    Runner &Each = Entry.second;
    EachMemory(Each, [&](const std::string &Name, uint64_t Number) {
      const auto Known = std::ranges::find(All, Name, &Common::Name);
      Common &Shared = Known == All.end() ? All.emplace_back(Common{Name}) : *Known;
      Shared.Bytes = std::max(Shared.Bytes, Each.Staged.Memory[Number].Bytes);
      Shared.Range = std::min(Shared.Range, Each.Staged.Memory[Number].Range);
      Shared.Written += writes(Each.Subject.Facts, Name) ? 1 : 0;
    });
  }
  for (auto &Entry : Runners) {
    Runner &Each = Entry.second;
    std::vector<MemorySpec> Memory(All.size(), {.Bytes = 1});
    EachMemory(Each, [&](const std::string &Name, uint64_t &Number) {
      const auto Shared = std::ranges::find(All, Name, &Common::Name);
      MemorySpec Spec = std::move(Each.Staged.Memory[Number]);
      if (Spec.Is == MemorySpec::Shape::Buffer)
        Spec.Bytes = (Shared->Bytes + Spec.ElementBytes - 1) / Spec.ElementBytes * Spec.ElementBytes;
      Spec.Range = Shared->Range;
      Spec.Back = Shared->Written ? MemorySpec::Fetch::Whole : MemorySpec::Fetch::Nothing;
      Memory[Number = Shared - All.begin()] = std::move(Spec);
    });
    Each.Staged.Memory = std::move(Memory);
  }
  return All;
}

/// Outputs that some have in common.
struct Party {
  std::vector<MemorySpec> Specs;
  std::vector<std::string> Memory;
  std::vector<size_t> Members;
};

std::string differenceOf(const Party &One, const Party &Other, const std::vector<Common> &Names) {
  for (size_t I = 0; I < Names.size(); ++I)
    if (const auto At = firstMismatch(One.Specs[I], One.Memory[I], Other.Memory[I]))
      return fmt::format("{}[{}]", Names[I].Name, *At);
  return "";
}

/// A kernel may build on what it wrote before, so the timed launches write to spare buffers.
std::vector<std::string> run(const Runner &Each, const DeviceOptions &Options, Lap &Result) {
  const Device &On = *Options.On;
  Job Wanted = plainJob({Each.Code, Each.Subject.Facts.Declared.Name, Each.Subject.Build, On.Info},
                        Each.Staged);
  Step Timed = Wanted.Steps.front();
  Timed.Repeats = TimedRepeats;
  for (Argument &Passed : Timed.Arguments) {
    if (Passed.Is != Argument::Kind::Memory ||
        Wanted.Memory[Passed.Number].Back == MemorySpec::Fetch::Nothing)
      continue;
    MemorySpec Spare = Wanted.Memory[std::exchange(Passed.Number, Wanted.Memory.size())];
    Spare.Back = MemorySpec::Fetch::Nothing;
    Wanted.Memory.push_back(std::move(Spare));
  }
  Wanted.Steps.push_back(std::move(Timed));
  JobResult Done = runJob(On, std::move(Wanted), Options.Seconds);
  const StepResult &Times = Done.Steps.back();
  Result.Time = {Times.median(), Times.Seconds.front(), Times.Seconds.back(), Times.Seconds.size()};
  return std::move(Done.Memory);
}

} // namespace

std::optional<size_t> firstMismatch(const MemorySpec &Spec, const std::string &One,
                                    const std::string &Other) {
  for (size_t At = 0; At + Spec.ElementBytes <= std::min(One.size(), Other.size());
       At += Spec.ElementBytes)
    for (const Field &Each : Spec.Fields)
      if (!agree(&One[At + Each.Offset], &Other[At + Each.Offset], Each))
        return At / Spec.ElementBytes;
  return std::nullopt;
}

std::vector<Lap> runSideBySide(const std::vector<Entrant> &All, const DeviceOptions &Options,
                               const std::function<void(size_t)> &OnStart) {
  std::vector<Lap> Laps(All.size());
  const auto Attempt = [&](size_t Number, const auto &Do) {
    try {
      Do();
    } catch (const UsageError &) {
      throw;
    } catch (const Error &Failure) {
      Laps[Number].Problem = Failure.what();
    }
  };
  std::map<size_t, Runner> Runners;
  for (size_t I = 0; I < All.size(); ++I) {
    Attempt(I, [&] {
      Instrumented Code = instrument(All[I].File, All[I].Build, All[I].Facts.Declared.Name);
      Staging Staged = stage(Code, All[I].Facts, Options);
      Runners.emplace(I, Runner{All[I], std::move(Code), std::move(Staged)});
    });
  }
  const std::vector<Common> Names = shareMemory(Runners);
  std::vector<Party> Parties;
  for (const auto &Entry : Runners) {
    OnStart(Entry.first);
    Attempt(Entry.first, [&] {
      Party Own{Entry.second.Staged.Memory, run(Entry.second, Options, Laps[Entry.first])};
      const auto Alike = std::ranges::find_if(
          Parties, [&](const Party &Each) { return differenceOf(Own, Each, Names).empty(); });
      (Alike == Parties.end() ? Parties.emplace_back(std::move(Own)) : *Alike)
          .Members.push_back(Entry.first);
    });
  }
  const auto Most =
      std::ranges::max_element(Parties, {}, [](const Party &Each) { return Each.Members.size(); });
  for (const Party &Each : Parties) {
    for (const size_t Member : Each.Members) {
      Laps[Member].DiffersAt = differenceOf(Each, *Most, Names);
      Laps[Member].Compared = std::ranges::count(Names, Runners.size(), &Common::Written);
    }
  }
  return Laps;
}

} // namespace kernlint
