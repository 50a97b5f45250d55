#include "kernlint/Trace/Jobs.h"

#include "Needs.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Sample groups touch little, and what lies past this is served from spare memory.
constexpr uint64_t SampledBufferBytes = 32 << 20;

std::string buildOptions(const Runnable &Subject) {
  std::string Standard = Subject.Build.commonStandard();
  // A 3.0 device need not take 2.0, of which 3.0 has what this kernel was found to need.
  if (Standard == "CL2.0" && Subject.Device.Version.starts_with("OpenCL 3"))
    Standard = "CL3.0";
  std::string Text = Standard.empty() || Standard == "CL1.0" ? "-w" : "-w -cl-std=" + Standard;
  for (const std::string &Flag : Subject.Build.Flags)
    if (!Flag.starts_with("-cl-ext") && Flag != "-cl-uniform-work-group-size")
      Text += " " + Flag;
  return Text;
}

} // namespace

Job plainJob(const Runnable &Subject, const Staging &Staged) {
  return {0,
          Subject.Code.Plain,
          buildOptions(Subject),
          Staged.Memory,
          {{Subject.Kernel, Staged.Run.Global, Staged.Run.Local, Staged.Arguments, 0,
            Staged.Run.Offset}}};
}

Job tracedJob(const Runnable &Subject, const Staging &Staged, const TracePlan &Plan) {
  Job Wanted = plainJob(Subject, Staged);
  Wanted.Source = Subject.Code.Traced;
  Wanted.Options += Plan.Waits ? "" : " -DKL_NO_WAIT";
  Wanted.Options += standInOptions(Subject, Staged.Run, Plan);
  Step &Launch = Wanted.Steps.front();
  const bool Sampled = !Plan.Groups.empty();

  // In the order of Prelude.cl's KL_ constants.
  std::vector<uint64_t> Words = {Sampled, Plan.Quota, Plan.Fuel, Plan.Capacity, INT32_MAX};
  const size_t Narrowest = Words.size() - 1;
  for (const Index &Each : {Staged.Run.Global.Size, Staged.Run.groups().Size, Staged.Run.Offset})
    Words.insert(Words.end(), Each.begin(), Each.end());
  for (size_t I = 0; I < Staged.Sizes.size(); ++I) {
    Words.push_back(Staged.Sizes[I].Bytes);
    if (Launch.Arguments[I].Is != Argument::Kind::Memory)
      continue;
    MemorySpec &Spec = Wanted.Memory[Launch.Arguments[I].Number];
    if (Spec.Is == MemorySpec::Shape::Image1DBuffer) {
      Words.back() = Spec.Pixels[0];
      Words[Narrowest] = std::min(Words[Narrowest], Words.back());
    } else if (Sampled && Words.back() > 0) {
      Words.back() = Spec.Bytes =
          std::min(Spec.Bytes, std::max<uint64_t>(SampledBufferBytes, Spec.Contents.size()));
    }
  }
  for (const Index &Group : Plan.Groups)
    Words.insert(Words.end(), Group.begin(), Group.end());
  if (Sampled) {
    Launch.Global = Launch.Local;
    Launch.Global.Size[0] *= std::ssize(Plan.Groups);
  }

  const uint64_t First = Wanted.Memory.size();
  const uint64_t PlanBytes = Words.size() * sizeof(uint64_t);
  Wanted.Memory.push_back(
      {.Bytes = PlanBytes, .Contents = {reinterpret_cast<const char *>(Words.data()), PlanBytes}});
  Wanted.Memory.push_back(
      {.Bytes = Subject.Code.SpareBytes, .Contents = std::string(Subject.Code.SpareBytes, '\0')});
  Wanted.Memory.push_back({.Bytes = Plan.Capacity * sizeof(Record),
                           .ElementBytes = sizeof(Record),
                           .Contents = std::string(sizeof(Record), '\0'),
                           .Back = MemorySpec::Fetch::Log});
  const auto Memory = Argument::Kind::Memory;
  Launch.Arguments.insert(Launch.Arguments.begin(),
                          {{Memory, First}, {Memory, First + 2}, {Memory, First + 1}});
  return Wanted;
}

bool reachesOutside(const Device &On, const Runnable &Subject, const Staging &Staged,
                    unsigned Seconds) {
  return runJob(On, tracedJob(Subject, Staged, {}), Seconds).Memory.back().size() > sizeof(Record);
}

Timing timingOf(const StepResult &Timed) {
  return {Timed.median(), Timed.Seconds.front(), Timed.Seconds.back(), Timed.Seconds.size()};
}

} // namespace kernlint
