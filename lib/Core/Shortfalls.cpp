#include "kernlint/Core/Measurements.h"

#include "kernlint/Core/Lists.h"
#include "kernlint/Core/Words.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

struct Wording {
  const char *One;
  const char *Several;
  const char *Predicate;
};

constexpr Wording Wordings[] = {
    {"the call", "the calls", "not followed, for lack of a body or of budget"},
    {"the loop", "the loops",
     "not followed to the end, so later trips are unchecked and the counts are too low"},
    {"the loop", "the loops",
     "counted for only the first trips, since data decides the rest; so "
     "the time is a lower bound"},
    {"the address", "the addresses", "too hard to follow, and so not checked for races or bounds"},
    {"the access", "the accesses",
     "not fully checked for races, since one group touches too much memory"},
    {"the code", "the code", "not reached under any stand-ins that were tried"}};

} // namespace

std::vector<std::string> describe(std::vector<Shortfall> All, const std::string &File) {
  constexpr size_t MostLines = 5;
  std::ranges::sort(All);
  std::map<Shortfall::Kind, std::vector<std::string>> Places;
  for (const auto &[Is, At] : All) {
    const std::string Line =
        At.File == File ? fmt::to_string(At.Line) : fmt::format("{} of {}", At.Line, At.File);
    if (std::vector<std::string> &Lines = Places[Is]; Lines.empty() || Lines.back() != Line)
      Lines.push_back(Line);
  }
  std::vector<std::string> Sentences;
  for (auto &[Is, Lines] : Places) {
    const auto &[One, Several, Predicate] = Wordings[static_cast<size_t>(Is)];
    const size_t Count = Lines.size();
    if (Count > MostLines)
      Lines = firstOf(std::move(Lines), MostLines - 1);
    Sentences.push_back(fmt::format(
        "{} at {} {} {} {}", Count > 1 ? Several : One, Count > 1 ? "lines" : "line", listed(Lines),
        Count > 1 && Is != Shortfall::Kind::Unreached ? "were" : "was", Predicate));
  }
  return Sentences;
}

} // namespace kernlint
