#include "kernlint/Lint/Init.h"

#include "kernlint/Model/Toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace kernlint {
namespace {

using Names = std::vector<std::string>;

/// A list that matches exactly these paths.
std::string patternsFor(const Names &Paths) {
  std::string Text = "[\n";
  for (const std::string &Path : Paths) {
    std::string Pattern = "/";
    for (const char Byte : Path)
      Pattern += (std::string_view("*?[\\").find(Byte) != std::string_view::npos ? "\\" : "") +
                 std::string(1, Byte);
    Text += fmt::format("  {},\n", tomlString(Pattern));
  }
  return Text + "]";
}

std::string forShell(const std::string &Option) {
  const size_t Name = Option.starts_with("-include ") ? strlen("-include ") : 0;
  return Option.find(' ', Name) == std::string::npos
             ? Option
             : fmt::format("{}'{}'", Option.substr(0, Name), Option.substr(Name));
}

/// A guessed value stays a comment, since once it is stated, errors may rest on it.
std::string buildsFor(const std::vector<FileResult> &Files) {
  std::map<std::pair<Names, Names>, Names> ByNeeds;
  for (const FileResult &File : Files) {
    Names Found;
    Names Values;
    for (const Guess &Each : File.Guesses)
      if (!Each.Supply.empty() && Each.Is != Guess::Kind::Placeholder)
        (Each.Is == Guess::Kind::Macro ? Values : Found).push_back(forShell(Each.Supply));
    if (!Found.empty() || !Values.empty())
      ByNeeds[{Found, Values}].push_back(File.Path);
  }
  std::string Text;
  for (const auto &[Needs, Paths] : ByNeeds) {
    Text += fmt::format("\n[[build]]\nfiles = {}\noptions = [\n", patternsFor(Paths));
    for (const std::string &Each : Needs.first)
      Text += fmt::format("  {},\n", tomlString(Each));
    for (const std::string &Each : Needs.second)
      Text += fmt::format("  # {}, # a guess: put in the host's value\n", tomlString(Each));
    Text += "]\n";
  }
  return Text;
}

std::string launchesFor(const RunResult &Run) {
  std::string Text;
  for (const FileResult &File : Run.Files) {
    for (const KernelSummary &Each : File.Kernels) {
      const auto Loud = [&](const Finding &Found) {
        return Found.Kernel == Each.Name && Found.Level != Severity::Note;
      };
      if (!Each.Run.assumed() || Each.Target != Run.Targets.front() ||
          std::ranges::none_of(Run.Findings, Loud))
        continue;
      const auto Sizes = [](const Extent &Size) {
        return fmt::join(Size.Size.begin(), Size.Size.begin() + Size.Dimensions, ", ");
      };
      std::vector<ArgumentValue> Scalars = Each.StandIns;
      std::erase_if(Scalars, [](const ArgumentValue &Value) {
        return Value.Name.find('.') != std::string::npos;
      });
      Text += fmt::format(
          "\n# [[launch]]\n# kernel = {}\n# global = [{}]\n# local = [{}]\n# args = {{ {} }}\n",
          tomlString(Each.Name), Sizes(Each.Run.Global), Sizes(Each.Run.Local),
          fmt::join(toStrings(Scalars), ", "));
    }
  }
  return Text.empty() ? ""
                      : "\n# These kernels have warnings under the launches assumed here. Put in "
                        "the real ones.\n" +
                            Text;
}

} // namespace

std::string draftConfig(const RunResult &Run, Names Targets) {
  Targets = Targets.empty() ? Run.Targets : Targets;
  std::ranges::transform(Targets, Targets.begin(), tomlString);
  std::string Text =
      fmt::format("format_version = 1\n\n# 'kernlint targets' lists the devices.\ntargets = [{}]\n",
                  fmt::join(Targets, ", "));
  Names Failed;
  for (const FileResult &File : Run.Files)
    if (File.Status == FileStatus::Failed)
      Failed.push_back(File.Path);
  if (!Failed.empty())
    Text +=
        fmt::format("\n# These could not be analysed; 'kernlint FILE' says why.\nexclude = {}\n",
                    patternsFor(Failed));
  return Text + buildsFor(Run.Files) + launchesFor(Run);
}

} // namespace kernlint
