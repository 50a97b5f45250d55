#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <utility>

namespace kernlint {
namespace {

/// Whether an offset that is not known bears on any use of the arrays that are accessed here.
bool movesWithOffset(const KernelFacts &Kernel, const Site &Where) {
  for (size_t Here = 0; Kernel.Assumed.Offset && Here < Kernel.Accesses.size(); ++Here)
    for (size_t Other = 0;
         Kernel.Accesses[Here].Where.Range == Where.Range && Other < Kernel.Accesses.size();
         ++Other)
      if (Kernel.Accesses[Other].Assumed.Offset &&
          &Kernel.bufferOf(Other) == &Kernel.bufferOf(Here))
        return true;
  return false;
}

} // namespace

double Check::gainOf(const Workload &Cured) const {
  // An assumed launch is as large as it takes for the cost of launching not to matter, unless the
  // kernel's own code keeps it small.
  constexpr double LargeLaunch = 1 << 16;
  const bool Open = !Kernel.Run.GlobalGiven && Kernel.Work.items() >= LargeLaunch;
  const double Fixed = Open ? Now[Limit::Launch] : 0;
  // A fault is not excused by data that may happen to be in the cache from an earlier launch.
  const auto Cold = [&](Workload Work) {
    Work.Sized = false;
    return estimate(Work, Target).Seconds - Fixed;
  };
  return (Kernel.Work.Sized ? Cold(Kernel.Work) : Now.Seconds - Fixed) / Cold(Cured);
}

Price Check::price(double Gain) const {
  return {Gain, Kernel.Assumed.any() ? Basis::Assumed : Basis::Estimated, Kernel.Assumed};
}

Price Check::modelled(double Gain) const {
  Price Worth = price(Gain);
  Worth.OnlyModelled = true;
  return Worth;
}

Finding &Check::add(const Site &Where, Severity Level, std::string Message) {
  std::vector<Note> &Last = Closing.emplace_back();
  for (const SourceRange &Call : Where.Calls)
    Last.push_back({"called from here", Call});
  return Found.emplace_back(Finding{.Level = Level,
                                    .Kernel = Kernel.Declared.Name,
                                    .Target = Target.Name,
                                    .Message = std::move(Message),
                                    .Range = Where.Range,
                                    .Text = Where.Text});
}

std::string Check::describe(const Assumptions &Assumed) const {
  constexpr size_t MostValues = 6;
  std::vector<std::string> Guesses;
  std::vector<std::string> Flags;
  if (Assumed.GlobalSize) {
    Guesses.push_back("a global size of " + toString(Kernel.Run.Global));
    Flags.emplace_back("--global");
  }
  if (Assumed.LocalSize) {
    Guesses.push_back("groups of " + toString(Kernel.Run.Local));
    Flags.emplace_back("--local");
  }
  if (Assumed.Offset) {
    Guesses.emplace_back("no global offset, though the recording had one");
    Flags.emplace_back("--offset");
  }
  if (Assumed.SubGroup) {
    Guesses.push_back(fmt::format("sub-groups of {}", Kernel.Run.SubGroup));
    Flags.emplace_back("--sub-group");
  }
  std::ranges::copy_n(toStrings(Assumed.Values).begin(),
                      std::min(Assumed.Values.size(), MostValues), std::back_inserter(Guesses));
  if (Assumed.Values.size() > MostValues)
    Guesses.push_back(
        counted(static_cast<double>(Assumed.Values.size() - MostValues), "more value"));
  if (!Assumed.Values.empty())
    Flags.emplace_back("--arg");
  if (Assumed.Contents)
    Guesses.emplace_back("data that leads here");
  return "assuming " + listed(Guesses) +
         (Flags.empty() ? "" : "; set " + listed(Flags) + " to be exact");
}

Finding &Check::defect(const Site &Where, const Assumptions &Witnessed, std::string Message) {
  Assumptions Assumed = Witnessed;
  Assumed.Offset |= movesWithOffset(Kernel, Where);
  Finding &Added = add(Where,
                       Assumed.Offset  ? Severity::Note
                       : Assumed.any() ? Severity::Warning
                                       : Severity::Error,
                       std::move(Message));
  Added.Assumed = Assumed;
  Added.Claimed = {.Values = Assumed.Values, .NeedsData = Assumed.Contents};
  if (Assumed.any()) {
    Added.RestsOn = Basis::Assumed;
    Closing.back().push_back({describe(Assumed)});
  }
  return Added;
}

Finding &Check::cost(const Site &Where, const Price &Worth, std::string Message) {
  const bool Clear = Worth.Gain >= ClearGain && !Worth.Doubtful;
  const bool Unvouched = Clear && Worth.OnlyModelled && !Target.ranksWell();
  Finding &Added =
      add(Where, Clear && !Unvouched ? Severity::Warning : Severity::Note, std::move(Message));
  Added.RestsOn = Worth.RestsOn;
  Added.Assumed = Worth.Assumed;
  Added.Claimed.NeedsData = Worth.Assumed.Contents || Worth.RestsOn == Basis::DataDependent;
  Added.AboutTarget = true;
  Added.Gain = std::max(1.0, Worth.Gain);
  Closing.back().push_back(
      {Worth.Gain < 1.05
           ? fmt::format("curing this is estimated to gain nothing on {}", Target.Name)
           : fmt::format("curing this is estimated to make '{}' {} as fast on {}",
                         Kernel.Declared.Name, times(Worth.Gain), Target.Name)});
  if (Unvouched)
    Closing.back().push_back(
        {fmt::format("only the time model vouches for that, and on {} it {}", Target.Name,
                     Target.Checked.Ranking == 0 ? "is unchecked" : "ranks kernels poorly")});
  if (Worth.Assumed.any())
    Closing.back().push_back({describe(Worth.Assumed)});
  return Added;
}

Finding &Check::remark(const Site &Where, std::string Message) {
  return add(Where, Severity::Note, std::move(Message));
}

std::vector<Finding> Check::run(const Rule &Judge) {
  Judge.Does.Judge(*this);
  for (size_t I = 0; I < Found.size(); ++I) {
    Found[I].Rule = Judge.Id;
    Found[I].Notes.insert(Found[I].Notes.end(), Closing[I].begin(), Closing[I].end());
  }
  Closing.clear();
  return std::exchange(Found, {});
}

} // namespace kernlint
