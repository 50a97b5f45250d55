#include "kernlint/Lint/Init.h"

#include "ConfigText.h"
#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Lint/Lint.h"
#include "kernlint/Model/Toml.h"
#include "kernlint/Project/Agenda.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace kernlint {
namespace {

using Names = std::vector<std::string>;

/// A list that matches exactly these paths.
std::string patternsFor(const Names &Paths) {
  std::string Text = "[\n";
  for (const std::string &Path : Paths)
    Text += fmt::format("  {},\n", patternFor(Path));
  return Text + "]";
}

/// Of each kind of entry. The rest are left to each run, which finds or guesses them again.
constexpr size_t MostFolders = 3;
constexpr size_t MostMacros = 8;
constexpr size_t MostLaunches = 5;

/// Those that would change a verdict come first, and then those that most files need.
std::string macrosFor(const RunResult &Run, bool FromHost) {
  struct Need {
    const Guess *First;
    std::string File;
    bool Decides = false;
    size_t Files = 0;
  };
  std::map<std::string, Need> ByName;
  for (const FileResult &File : Run.Files)
    for (const Guess &Each : File.Guesses)
      if (Each.Is == Guess::Kind::Macro && !Each.Supply.empty() && Each.FromHost == FromHost)
        ++ByName.try_emplace(Each.Name, Need{&Each, File.Path}).first->second.Files;
  for (const Finding &Each : Run.Findings)
    if (const auto Known = ByName.find(Each.TurnsOn); Known != ByName.end())
      Known->second.Decides = true;
  std::vector<Need> All;
  std::ranges::copy(std::views::values(ByName), std::back_inserter(All));
  std::ranges::stable_sort(All, std::greater(),
                           [](const Need &Each) { return std::pair(Each.Decides, Each.Files); });
  std::string Text;
  for (const auto &[First, File, Decides, Files] : std::views::take(All, MostMacros))
    Text +=
        "  " + remark(fmt::format("{}, # {}{}", quotedOption(First->Supply),
                                  FromHost    ? First->What
                                  : Files > 1 ? fmt::format("for {} and {} more", File, Files - 1)
                                              : "for " + File,
                                  Decides ? "; a finding turns on it" : ""));
  return Text.empty()
             ? ""
             : "  " +
                   remark(FromHost ? "Found in the host:" : "Guessed; put in the host's values:") +
                   Text;
}

/// A value stays a comment, since once it is stated, errors may rest on it.
std::string buildFor(const RunResult &Run) {
  std::set<std::string> Folders;
  for (const FileResult &File : Run.Files)
    for (const Guess &Each : File.Guesses)
      if (Each.Supply.starts_with("-I"))
        Folders.insert(Each.Supply);
  std::string Text;
  for (const std::string &Each : Folders.size() <= MostFolders ? Folders : std::set<std::string>())
    Text += fmt::format("  {},\n", quotedOption(Each));
  Text += macrosFor(Run, true) + macrosFor(Run, false);
  return Text.empty() ? "" : "\n[[build]]\noptions = [\n" + Text + "]\n";
}

std::string launchEntry(const std::string &Kernel, const Proposal &Launch) {
  const std::string Entry = "[[launch]]\nkernel = " + tomlString(Kernel) + '\n' +
                            keysOf({.Global = Launch.Global,
                                    .Local = Launch.Local,
                                    .SubGroup = Launch.SubGroup,
                                    .Arguments = Launch.Arguments});
  std::string Text;
  for (const llvm::StringRef Line : llvm::split(llvm::StringRef(Entry).rtrim(), '\n'))
    Text += remark(Line.str());
  return Text;
}

/// Only what the finding rests on.
Proposal assumedBy(const Finding &Found, const Launch &Run) {
  Proposal Stated;
  if (Found.Assumed.GlobalSize)
    Stated.Global = Run.Global;
  if (Found.Assumed.LocalSize)
    Stated.Local = Run.Local;
  if (Found.Assumed.SubGroup)
    Stated.SubGroup = Run.SubGroup;
  for (const ArgumentValue &Each : std::views::take(Found.Assumed.Values, MostMacros))
    Stated.Arguments[Each.Name] = toString(Each.Value);
  return Stated;
}

std::string launchesFor(const RunResult &Run) {
  std::map<std::string, Launch> Used;
  for (const FileResult &File : Run.Files)
    for (const KernelSummary &Each : File.Kernels)
      Used.try_emplace(Each.Name, Each.Run);
  std::string Text;
  std::set<std::string> Listed;
  for (const Finding &Each : Run.Findings) {
    const auto Known = Used.find(Each.Kernel);
    if (Each.Level != Severity::Warning || Known == Used.end() || Listed.size() == MostLaunches)
      continue;
    if (const Proposal Stated = assumedBy(Each, Known->second);
        Stated != Proposal() && Listed.insert(Each.Kernel).second)
      Text += "\n" +
              remark(fmt::format("The {} at {}:{} rests on these guesses. Put in the real values.",
                                 Each.Rule, Each.Range.File, Each.Range.Line)) +
              launchEntry(Each.Kernel, Stated);
  }
  const size_t Most = Listed.size() + MostLaunches;
  for (const FileResult &File : Run.Files)
    for (const Signature &Each : File.Declared)
      if (Each.InHost && Listed.size() < Most && Listed.insert(Each.Name).second)
        Text += "\n" +
                remark(fmt::format("Found at {}:{}. Once it is stated, errors may rest on it.",
                                   Each.InHost->second.File, Each.InHost->second.Line)) +
                launchEntry(Each.Name, Each.InHost->first);
  return Text;
}

std::string headFor(Names Targets, const std::string &Why) {
  std::ranges::transform(Targets, Targets.begin(), tomlString);
  return fmt::format("format_version = 1\n\n{}targets = [{}]\n",
                     remark(Why + "'kernlint targets' lists the devices."),
                     fmt::join(Targets, ", "));
}

std::string guessedEntries(const RunResult &Run) {
  std::string Text;
  Names Failed;
  for (const FileResult &File : Run.Files)
    if (File.Status == FileStatus::Failed)
      Failed.push_back(File.Path);
  if (!Failed.empty())
    Text +=
        fmt::format("\n# These could not be analysed; 'kernlint FILE' says why.\nexclude = {}\n",
                    patternsFor(Failed));
  return Text + buildFor(Run) + launchesFor(Run);
}

} // namespace

Draft draftConfig(RunOptions Run, LintOptions Options, Names Targets) {
  Run.Paths = Run.Launches.empty() ? Names{"."} : Names{};
  Run.Isolated = Options.Summarize = true;
  std::string Why;
  if (Targets.empty()) {
    Names Files;
    for (const Agenda Planned = planRun(Run, Options); const Task &Each : Planned.Tasks)
      Files.push_back(Each.Path);
    if (const std::optional<TargetHint> Hint = targetPointedTo(Files)) {
      Targets = {Hint->Target};
      Options.Targets = {loadProfile(Hint->Target)};
      Why = fmt::format("{} uses {}. ", Hint->File, Hint->Sign);
    }
  }
  RunResult Result = lint(Run, Options);
  std::string Text =
      headFor(Targets.empty() ? Result.Targets : Targets, Why) +
      (Run.Launches.empty() ? guessedEntries(Result) : recordedEntries(Run, Options));
  return {std::move(Text), std::move(Result)};
}

} // namespace kernlint
