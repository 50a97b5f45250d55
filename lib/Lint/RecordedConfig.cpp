// A recording, as the builds and launches of a configuration.
#include "ConfigText.h"
#include "RecordedEntry.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Serialize.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Model/Toml.h"
#include "kernlint/Project/Agenda.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <ranges>

namespace kernlint {

KERNLINT_MEMBERS(RecordedEntry, Kernel, File, Options, Preludes, Keys, Cost)

namespace {

using Entry = RecordedEntry;
using Names = std::vector<std::string>;

/// The costliest of each are kept, so that the file stays short enough to review.
constexpr size_t MostBuilds = 4;
constexpr size_t MostLaunches = 2;

std::string listOf(const Names &Items, std::string (*Quote)(const std::string &)) {
  constexpr size_t Width = 96;
  std::string Text;
  size_t Line = 0;
  for (const std::string &Each : Items) {
    const std::string Quoted = Quote(Each);
    const bool Wraps = !Text.empty() && Text.size() - Line + Quoted.size() > Width;
    Text += Text.empty() ? "" : Wraps ? ",\n  " : ", ";
    Line = Wraps ? Text.size() : Line;
    Text += Quoted;
  }
  return Line ? "[\n  " + Text + ",\n]" : "[" + Text + "]";
}

/// The entries of one file, costliest first.
class FileWriter {
public:
  explicit FileWriter(const std::vector<const Entry *> &Entries) : Entries(Entries) {
    std::set<std::string> Kernels;
    // A build past the limit is kept if it is a kernel's only one.
    for (const Entry *Each : Entries)
      if (const bool IsFirst = Kernels.insert(Each->Kernel).second;
          buildOf(*Each) == Builds.size() && (IsFirst || Builds.size() < MostBuilds))
        Builds.push_back(Each);
  }

  std::string build() const {
    const Entry &First = *Builds.front();
    Names Common = First.Options;
    std::erase_if(Common, [&](const std::string &Word) {
      return llvm::any_of(
          Builds, [&](const Entry *Each) { return !llvm::is_contained(Each->Options, Word); });
    });
    const bool SamePreludes =
        llvm::all_of(Builds, [&](const Entry *Each) { return Each->Preludes == First.Preludes; });
    std::string Text;
    if (!Common.empty())
      Text += fmt::format("options = {}\n", listOf(Common, quotedOption));
    if (SamePreludes && !First.Preludes.empty())
      Text += fmt::format("preludes = {}\n", listOf(First.Preludes, tomlString));
    for (size_t I = 0; Builds.size() > 1 && I < Builds.size(); ++I) {
      Names Own = Builds[I]->Options;
      std::erase_if(Own, [&](const std::string &Word) { return llvm::is_contained(Common, Word); });
      for (const std::string &Prelude : SamePreludes ? Names() : Builds[I]->Preludes)
        Own.insert(Own.end(), {"-include", Prelude});
      Text += fmt::format("variants.{} = {}\n", variantName(I), listOf(Own, quotedOption));
    }
    return Text.empty()
               ? ""
               : fmt::format("\n[[build]]\nfiles = [{}]\n{}", patternFor(First.File), Text);
  }

  std::string launches() const {
    std::string Text;
    std::map<std::pair<std::string, size_t>, std::set<std::string>> Written;
    for (const Entry *Each : Entries) {
      const size_t Build = buildOf(*Each);
      std::set<std::string> &Known = Written[{Each->Kernel, Build}];
      if (Build == Builds.size() || Each->Keys.empty() || Known.size() == MostLaunches ||
          !Known.insert(Each->Keys).second)
        continue;
      Text += fmt::format("\n[[launch]]\nkernel = {}\nfiles = [{}]\n", tomlString(Each->Kernel),
                          patternFor(Each->File));
      if (Builds.size() > 1)
        Text += fmt::format("variant = \"{}\"\n", variantName(Build));
      Text += "recorded = true\n" + Each->Keys;
    }
    return Text;
  }

private:
  static std::string variantName(size_t Build) { return fmt::format("recorded-{}", Build + 1); }

  size_t buildOf(const Entry &Subject) const {
    return llvm::find_if(Builds,
                         [&](const Entry *Each) {
                           return Each->Options == Subject.Options &&
                                  Each->Preludes == Subject.Preludes;
                         }) -
           Builds.begin();
  }

  const std::vector<const Entry *> &Entries;
  std::vector<const Entry *> Builds;
};

} // namespace

std::string recordedEntries(const RunOptions &Run, const LintOptions &Options) {
  std::vector<Entry> All;
  for (const TaskOutcome &Each : runTasks(planRun(Run, Options), Run, [](const Task &Own) {
         const SourceFile Text = Own.Read();
         return toBytes(entriesOf(Text, Own.Options()));
       }))
    if (Each.Failure.empty())
      llvm::append_range(All, fromBytes<std::vector<Entry>>(Each.Output));
  std::ranges::stable_sort(All, std::greater(), &Entry::Cost);
  std::map<std::string, std::vector<const Entry *>> ByFile;
  for (const Entry &Each : All)
    if (!Each.File.empty())
      ByFile[Each.File].push_back(&Each);
  if (ByFile.empty())
    throw Error("no kernel of '{}' was found in a file below this folder; lint it with --launches "
                "instead",
                Run.Launches);

  std::set<std::string> Left;
  for (const RecordedProgram &Each : loadRecording(Run.Launches).Programs)
    for (const RecordedLaunch &Launch : Each.Launches)
      Left.insert(Launch.Kernel);
  for (const Entry &Each : All)
    if (!Each.File.empty() && !Each.Keys.empty())
      Left.erase(Each.Kernel);
  std::string Text =
      Left.empty()
          ? ""
          : '\n' + remark(shortened("Left out, for want of a file here or of a whole launch: " +
                                        listed({Left.begin(), Left.end()}),
                                    400));
  for (const auto &Entries : std::views::values(ByFile)) {
    const FileWriter Writer(Entries);
    Text += Writer.build() + Writer.launches();
  }
  return Text;
}

} // namespace kernlint
