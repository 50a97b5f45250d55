#include "Project.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include <algorithm>

namespace kernlint {

namespace fs = std::filesystem;

namespace {

void admitPathsOf(const BuildOptions &Options, Boundary &To) {
  for (const std::string &Folder : Options.IncludeFolders)
    To.admit(Folder);
  for (const std::string &Prelude : Options.Preludes)
    To.admit(Prelude);
}

} // namespace

fs::path placeOnDisk(const std::string &Path) {
  return fs::path(realPath(fs::path(Path).parent_path())) / fs::path(Path).filename();
}

Project::Project(const RunOptions &Run, const BuildOptions &Given) {
  for (const std::string &Path : Run.Paths)
    Inside.admitAround(Path == "-" ? Run.StdinName : Path);
  admitPathsOf(Given, Inside);
  if (!Run.Config.empty() && Run.Isolated)
    throw Error("--config and --isolated exclude each other");
  Fixed = Run.Isolated         ? Config()
          : Run.Config.empty() ? std::nullopt
                               : loadConfig(Run.Config, Inside);
  if (!Run.Config.empty() && !Fixed)
    throw Error("'{}' has no [tool.kernlint]", Run.Config);
}

const Config &Project::nearest(const fs::path &Folder) {
  std::shared_ptr<const Config> &Known = ByFolder[Folder];
  std::error_code Failure;
  for (const char *Name : ConfigNames)
    if (!Known && fs::exists(Folder / Name, Failure))
      if (std::optional<Config> Own = loadConfig(shortPath(Folder / Name), Inside))
        Known = std::make_shared<Config>(std::move(*Own));
  if (!Known && Folder.has_relative_path()) {
    nearest(Folder.parent_path());
    Known = ByFolder[Folder.parent_path()];
  }
  return *(Known = Known ? Known : std::make_shared<Config>());
}

const Config &Project::configOf(const std::string &Path) {
  return Fixed ? *Fixed : nearest(placeOnDisk(Path).parent_path());
}

bool Project::isBroken(const std::string &Path) {
  try {
    configOf(Path);
    return false;
  } catch (const Error &) {
    return true;
  }
}

bool Project::excludes(const std::string &Path, bool IsFolder) {
  if (isBroken(Path))
    return false;
  const Patterns &Exclude = configOf(Path).Exclude;
  return !Exclude.empty() &&
         (IsFolder ? Exclude.match(placeOnDisk(Path), true) : Exclude.cover(placeOnDisk(Path)));
}

LintOptions Project::optionsFor(const std::string &Path, const LintOptions &Given) {
  const Config &Own = configOf(Path);
  const fs::path Place = placeOnDisk(Path);
  LintOptions Options = Given;
  Options.Build = {};
  Options.Quotable = Inside;
  // Guesses come from the files around it, which would be outside too.
  Options.Recover &= Inside.holds(Path);
  for (const Config::Build &Each : Own.Builds) {
    if (!Each.Files.empty() && !Each.Files.cover(Place))
      continue;
    Options.Build.append(Each.Options);
    if (Own.IsUsers)
      admitPathsOf(Each.Options, *Options.Quotable);
    if (!Each.Variants.empty())
      Options.Variants = Each.Variants;
  }
  // A file that is a prelude to others has only the ones before it.
  std::vector<std::string> &Preludes = Options.Build.Preludes;
  Preludes.erase(std::ranges::find(Preludes, realPath(Path), realPath), Preludes.end());
  // The command line comes last, even after a variant.
  for (Variant &Each : Options.Variants)
    Each.Build.append({.Macros = Given.Build.Macros, .Standard = Given.Build.Standard});
  Options.Build.append(Given.Build);
  for (const Config::Launch &Each : Own.Launches)
    if (Each.Files.empty() || Each.Files.cover(Place))
      Options.Launches.push_back(Each.Stated);
  if (Options.Targets.empty())
    Options.Targets = Own.Targets;
  if (Options.Targets.empty()) {
    static const Profile Usual = loadProfile("generic");
    Options.Targets = {Usual};
  }
  Options.Rules = Given.Rules.over(Own.Rules);
  Options.Severities = Own.Severities;
  return Options;
}

} // namespace kernlint
