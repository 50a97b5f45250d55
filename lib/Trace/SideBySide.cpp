#include "kernlint/Trace/SideBySide.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Reals.h"

#include "llvm/Support/MathExtras.h"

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
  /// Its arguments refer to the common memories, and it has none of its own.
  Staging Staged;
};

/// A buffer or image, as all of them get it.
struct Common {
  std::string Name;
  /// The first one's, so that a kernel which takes it as other elements gets the same bytes.
  MemorySpec Spec;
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
void shareMemory(Runner &Each, std::vector<Common> &All) {
  std::vector<MemorySpec> Memory = std::exchange(Each.Staged.Memory, {});
  for (size_t I = 0; I < Each.Staged.Arguments.size(); ++I) {
    Argument &Passed = Each.Staged.Arguments[I];
    if (Passed.Is != Argument::Kind::Memory)
      continue;
    const std::string &Name = Each.Code.Parameters[I].Name;
    const MemorySpec &Own = Memory[Passed.Number];
    Passed.Number = std::ranges::find_if(All,
                                         [&](const Common &Known) {
                                           return Known.Name == Name && Known.Spec.Is == Own.Is;
                                         }) -
                    All.begin();
    Common &Shared =
        Passed.Number < All.size() ? All[Passed.Number] : All.emplace_back(Common{Name, Own});
    if (Own.Is == MemorySpec::Shape::Buffer)
      Shared.Spec.Bytes =
          llvm::alignTo(std::max(Shared.Spec.Bytes, Own.Bytes), Shared.Spec.ElementBytes);
    Shared.Spec.Range = std::min(Shared.Spec.Range, Own.Range);
    if (writes(Each.Subject.Facts, Name)) {
      ++Shared.Written;
      Shared.Spec.Back = MemorySpec::Fetch::Whole;
    }
  }
}

/// Outputs that some have in common.
struct Party {
  std::vector<std::string> Memory;
  std::vector<size_t> Members;
};

std::string differenceOf(const Party &One, const Party &Other, const std::vector<Common> &All) {
  for (size_t I = 0; I < All.size(); ++I)
    if (const auto At = firstMismatch(All[I].Spec, One.Memory[I], Other.Memory[I]))
      return fmt::format("{}[{}]", All[I].Name, *At);
  return "";
}

/// A kernel may build on what it wrote before, so the timed launches write to spare buffers.
std::vector<std::string> run(const Runner &Each, const std::vector<Common> &All,
                             const DeviceOptions &Options, Lap &Result) {
  const Device &On = *Options.On;
  Job Wanted = plainJob({Each.Code, Each.Subject.Facts.Declared.Name, Each.Subject.Build, On.Info},
                        Each.Staged);
  Wanted.Memory.assign(All.size(), {.Bytes = 1});
  for (const Argument &Passed : Each.Staged.Arguments)
    if (Passed.Is == Argument::Kind::Memory)
      Wanted.Memory[Passed.Number] = All[Passed.Number].Spec;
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
  Result.Time = timingOf(Done.Steps.back());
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
  std::vector<Common> Names;
  for (size_t I = 0; I < All.size(); ++I) {
    Attempt(I, [&] {
      Instrumented Code = instrument(All[I].File, All[I].Build, All[I].Facts.Declared.Name);
      Staging Staged = stage(Code, All[I].Facts, Options);
      Runner Added{All[I], std::move(Code), std::move(Staged)};
      shareMemory(Added, Names);
      Runners.emplace(I, std::move(Added));
    });
  }
  std::vector<Party> Parties;
  for (const auto &Entry : Runners) {
    OnStart(Entry.first);
    Attempt(Entry.first, [&] {
      Party Own{run(Entry.second, Names, Options, Laps[Entry.first])};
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
