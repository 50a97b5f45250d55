#include "Commands.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Lint/Init.h"
#include "kernlint/System/Files.h"

#include <filesystem>

namespace kernlint {

ExitStatus runInit(const Invocation &Wanted) {
  const std::string Path = ".kernlint.toml";
  if (std::filesystem::exists(Path) ||
      (std::filesystem::exists("pyproject.toml") &&
       readFile("pyproject.toml").find("tool.kernlint") != std::string::npos))
    throw Error("this folder has a configuration already, which is left as it is");
  const auto [Text, Result] = draftConfig(Wanted.Run, Wanted.Lint, Wanted.TargetNames);
  writeFile(Path, Text);
  print(fmt::format("{}\nwrote {}; {}\n", summaryOf(Result), Path,
                    Wanted.Run.Launches.empty() ? "its comments mark what only you can fill in"
                                                : "with it, 'kernlint .' needs no recording"));
  return Clean;
}

} // namespace kernlint
