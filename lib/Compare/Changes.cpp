#include "Changes.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Review/Collect.h"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

std::vector<LineChange> pairLines(const std::vector<LineCost> &Old,
                                  const std::vector<LineCost> &New) {
  const auto Texts = [](const std::vector<LineCost> &Lines) {
    std::vector<std::string> All(Lines.size());
    std::ranges::transform(Lines, All.begin(), withoutSpace, &LineCost::Text);
    return All;
  };
  dtl::Diff<std::string> Steps(Texts(Old), Texts(New));
  Steps.compose();
  std::vector<LineChange> Pairs;
  auto Before = Old.begin();
  auto After = New.begin();
  // People expect the old lines before the new.
  size_t Settled = 0;
  for (const auto &[Text, Step] : Steps.getSes().getSequence()) {
    if (Step.type == dtl::SES_DELETE)
      Pairs.insert(Pairs.begin() + static_cast<ptrdiff_t>(Settled++), {*Before++, {}});
    else if (Step.type == dtl::SES_ADD)
      Pairs.push_back({{}, *After++});
    else
      Settled = (Pairs.push_back({*Before++, *After++}), Pairs.size());
  }
  return Pairs;
}

/// Where several break one rule in code that was rewritten, only the count can tell.
std::vector<Finding> onlyIn(std::vector<Finding> One, std::vector<Finding> Other) {
  for (const bool Exactly : {true, false}) {
    std::erase_if(One, [&](const Finding &Each) {
      const auto Twin = std::ranges::find_if(Other, [&](const Finding &Known) {
        return Known.Rule == Each.Rule && (!Exactly || Known.anchor() == Each.anchor());
      });
      return Twin != Other.end() && (Other.erase(Twin), true);
    });
  }
  return One;
}

std::vector<Finding> findingsOf(const FileResult &File,
                                const std::optional<KernelSummary> &Kernel) {
  std::vector<Finding> Found;
  for (const Finding &Each : File.Findings)
    if (Kernel && Each.Kernel == Kernel->Name && Each.Target == Kernel->Target &&
        Each.Level != Severity::Note &&
        !std::ranges::any_of(Found, [&](const Finding &Known) { return areTwins(Known, Each); }))
      Found.push_back(Each);
  return Found;
}

/// What the user gave is the same job by the user's word. Guesses have to agree.
std::string doubtAbout(const KernelSummary &Old, const KernelSummary &New) {
  if (!(Old.Run.GlobalGiven && New.Run.GlobalGiven) && Old.Run.Global != New.Run.Global)
    return "their launches differ, and are guessed; give --global";
  for (const ArgumentValue &Each : Old.StandIns)
    if (const auto Twin = std::ranges::find(New.StandIns, Each.Name, &ArgumentValue::Name);
        Twin != New.StandIns.end() && *Twin != Each)
      return "their guesses at " + inQuotes(Each.Name) + " differ; give --arg";
  return "";
}

/// A kernel keeps its name, unless each side has just one that the other lacks.
std::map<std::string, std::string> newNames(const FileResult &Old, const FileResult &New) {
  const auto Lone = [](const FileResult &One, const FileResult &Other) {
    std::set<std::string> Names;
    for (const KernelSummary &Each : One.Kernels)
      if (!std::ranges::count(Other.Kernels, Each.Name, &KernelSummary::Name))
        Names.insert(Each.Name);
    return Names;
  };
  std::map<std::string, std::string> Names;
  for (const KernelSummary &Each : Old.Kernels)
    Names[Each.Name] = Each.Name;
  if (const auto Gone = Lone(Old, New), Added = Lone(New, Old);
      Gone.size() == 1 && Added.size() == 1)
    Names[*Gone.begin()] = *Added.begin();
  return Names;
}

} // namespace

std::vector<KernelChange> changesBetween(const FileResult &Old, const FileResult &New) {
  std::vector<KernelChange> Changes;
  std::multimap<std::tuple<std::string, std::string, std::string>, size_t> Unpaired;
  for (const KernelSummary &Each : New.Kernels) {
    Unpaired.emplace(std::tuple(Each.Name, Each.Case, Each.Target), Changes.size());
    Changes.push_back({.After = Each});
  }
  const std::map<std::string, std::string> Names = newNames(Old, New);
  for (const KernelSummary &Each : Old.Kernels) {
    const auto Twin = Unpaired.extract({Names.at(Each.Name), Each.Case, Each.Target});
    (Twin ? Changes[Twin.mapped()] : Changes.emplace_back()).Before = Each;
  }
  for (KernelChange &Each : Changes) {
    Each.Brought = onlyIn(findingsOf(New, Each.After), findingsOf(Old, Each.Before));
    Each.Cured = onlyIn(findingsOf(Old, Each.Before), findingsOf(New, Each.After));
    if (!Each.Before || !Each.After)
      continue;
    Each.Doubt = doubtAbout(*Each.Before, *Each.After);
    Each.Lines = pairLines(Each.Before->Lines, Each.After->Lines);
  }
  return Changes;
}

} // namespace kernlint
