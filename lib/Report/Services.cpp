#include "Services.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/System/Files.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace kernlint {

namespace fs = std::filesystem;

std::string repositoryRoot() {
  const std::string Here = fs::current_path();
  const std::string Top = checkoutOf(Here);
  return Top.empty() ? Here : Top;
}

std::string inRepository(const std::string &Path) {
  static const fs::path Root = repositoryRoot();
  const fs::path Real = realPath(Path);
  const fs::path Inside = Real.lexically_relative(Root);
  return Inside.empty() || *Inside.begin() == ".." ? Real : Inside;
}

std::vector<Listed> listFindings(const RunResult &Run, const PrintOptions &Options) {
  std::vector<Listed> All;
  for (const Finding &Each : Run.Findings)
    if (Options.shows(Each))
      All.push_back({Each});
  std::vector<Listed *> InOrder;
  InOrder.reserve(All.size());
  for (Listed &Each : All)
    InOrder.push_back(&Each);
  std::ranges::stable_sort(InOrder, {}, [](const Listed *Each) {
    return std::tie(Each->Found.Range, Each->Found.Target);
  });
  std::map<std::string, unsigned> Alike;
  for (Listed *Each : InOrder) {
    const Finding &Found = Each->Found;
    const std::string Key = fmt::format(
        "{}\n{}\n{}\n{}", Found.Rule, inRepository(Found.Range.File), Found.Kernel, Found.anchor());
    Each->Fingerprint = fmt::format("{}:{}", digest(Key), ++Alike[Key]);
  }
  return All;
}

std::vector<const FileResult *> silentFailures(const RunResult &Run) {
  std::vector<const FileResult *> Failed;
  for (const FileResult &File : Run.Files)
    if (File.wasGivenUp())
      Failed.push_back(&File);
  return Failed;
}

} // namespace kernlint
