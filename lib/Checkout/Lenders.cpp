// Other files of OpenCL C: those to include or paste, and the one that a program copies.
#include "State.h"

#include "kernlint/System/Files.h"

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace kernlint {
namespace {

bool definesAt(std::string_view Text, size_t At, size_t Length, bool MacrosCount) {
  const size_t Start = Text.rfind('\n', At) + 1;
  const std::string_view Line = Text.substr(Start, Text.find('\n', At) - Start);
  const std::vector<HostToken> Before = hostTokens(Line.substr(0, At - Start), false);
  const std::vector<HostToken> After = hostTokens(Line.substr(At - Start + Length), false);
  const auto Precedes = [&](std::string_view Word) {
    return std::ranges::count(Before, Word, &HostToken::Text) > 0;
  };
  if (!Before.empty() && Before[0].Text == "#")
    return Before.size() == 2 && Precedes("define") &&
           (MacrosCount || Text.substr(At + Length).starts_with('('));
  if (After.empty())
    return false;
  if (After[0].Text == ";")
    return (Before.size() == 1 && Precedes("}")) || Precedes("typedef");
  if (!isWordByte(Line[0]) || Precedes("(") || Precedes("="))
    return false;
  return After[0].Text == "(" ? After.back().Text != ";"
                              : Precedes("constant") || Precedes("__constant");
}

std::string tokensOf(std::string_view Text) {
  std::string Joined;
  for (const HostToken &Each : hostTokens(Text, /*Python=*/false))
    Joined += Each.Text;
  return Joined;
}

} // namespace

std::vector<std::string> Checkout::foldersHolding(const std::string &Include) {
  std::vector<std::string> Found;
  for (const std::filesystem::path Folder : Self->tree().Folders)
    if (Found.size() < MostAnswers && lookUp(Folder / Include).IsFile &&
        Self->tree().holds(Folder / Include))
      Found.push_back(shortPath(Folder));
  return Found;
}

std::vector<Tree::File *> &Checkout::State::pastable() {
  if (Pastable)
    return *Pastable;
  hosts();
  Pastable.emplace();
  for (Tree::File &Each : tree().Sources) {
    const std::string &Text = *Each.Text;
    if (Each.Path != RealPath &&
        (Each.Is == FileKind::OpenCl ||
         (isHeader(Each.Path) && ((Each.Distance == 0 && Each.Path.ends_with(".h")) ||
                                  has(Text, "__OPENCL_") || has(Text, "__global ")))))
      Pastable->push_back(&Each);
  }
  return *Pastable;
}

std::vector<Lender> Checkout::lendersOf(const std::string &Name) {
  constexpr size_t MostCandidates = 24;
  std::multimap<std::tuple<bool, size_t>, Lender> Ranked;
  for (const Tree::File *Each : Self->pastable()) {
    const std::string_view Text = *Each->Text;
    size_t At = findWord(Text, Name);
    const bool HasKernels = At != Text.npos && !kernelsNamedIn(Text).empty();
    while (At != Text.npos && !definesAt(Text, At, Name.size(), !HasKernels))
      At = findWord(Text, Name, std::min(Text.find('\n', At), Text.size()));
    if (At == Text.npos)
      continue;
    const size_t Gap = Self->gapTo(Each->Path);
    Ranked.emplace(std::tuple(HasKernels, Gap),
                   Lender{shortPath(Each->Path), HasKernels, Gap != SIZE_MAX});
    if (Ranked.size() == MostCandidates)
      break;
  }
  const auto Best = std::views::values(Ranked);
  return {Best.begin(), std::ranges::next(Best.begin(), MostAnswers, Best.end())};
}

std::optional<std::string> Checkout::originalOf(const SourceFile &Embedded) {
  const std::vector<std::string> Kernels = kernelsNamedIn(Embedded.Text);
  if (Kernels.empty())
    return std::nullopt;
  const std::string Copy = tokensOf(Embedded.Text);
  for (Tree::File &Each : Self->tree().Sources)
    if (Each.Is == FileKind::OpenCl && Each.Path != Self->RealPath &&
        findWord(Self->tree().textOf(Each), Kernels.front()) != std::string::npos &&
        tokensOf(*Each.Text) == Copy)
      return shortPath(Each.Path);
  return std::nullopt;
}

} // namespace kernlint
