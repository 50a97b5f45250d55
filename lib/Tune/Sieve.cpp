#include "Sieve.h"

#include "Evaluation.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Interrupt.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <set>

namespace kernlint {

Sieve::Sieve(const SearchSpace &Space, const std::map<std::string, std::string> &Arguments)
    : Space(Space) {
  for (Condition Each : Space.Conditions) {
    Each.Code = pasted(Each.Code, {Arguments.begin(), Arguments.end()});
    std::set<size_t> Axes;
    bool Alone = true;
    for (const std::string &Name : identifiersIn(Each.Code)) {
      const auto Known = std::ranges::find(Space.Axes, Name, &Axis::Name);
      if (Name == LocalAxis)
        throw Error("the condition {} cannot name '{}'; give each side of the group a macro, as in "
                    "--space X=8,16 --local X,4",
                    inQuotes(Each.Written), Name);
      if (Known != Space.Axes.end())
        Axes.insert(Known - Space.Axes.begin());
      else
        Alone &= llvm::is_contained({"long", "double", "true", "false"}, Name);
    }
    if (Alone)
      Tests.push_back({std::move(Each), {Axes.begin(), Axes.end()}});
    else
      NeedFile.push_back(std::move(Each));
  }
}

/// One parse takes many cases. If it fails, halves show which case is at fault.
void Sieve::learn(Test &Each, std::span<const Setting> Cases) {
  std::vector<std::string> Expressions;
  for (const Setting &Case : Cases)
    Expressions.push_back(pasted(Each.Subject.Code, Case));
  try {
    for (const auto [Case, Value] : llvm::zip(Cases, evaluateAlone(Expressions)))
      Each.Known[Case] = isTrue(Value);
  } catch (const Error &Failure) {
    if (Cases.size() > 1 && !interrupted()) {
      learn(Each, Cases.first(Cases.size() / 2));
      learn(Each, Cases.subspan(Cases.size() / 2));
      return;
    }
    std::vector<std::string> Values;
    for (const auto &[Name, Value] : Cases.front())
      Values.push_back(fmt::format("{} = {}", Name, Value));
    throw Error("the condition {} has no value{}{}: {}", inQuotes(Each.Subject.Written),
                Values.empty() ? "" : " for ", listed(Values), Failure.what());
  }
}

void Sieve::sift(std::vector<Point> &Points) {
  for (Test &Each : Tests) {
    const auto CaseOf = [&](Point Where) {
      const Setting All = Space.at(Where);
      Setting Named;
      for (const size_t Number : Each.Axes)
        Named.push_back(All[Number]);
      return Named;
    };
    std::set<Setting> New;
    for (const Point Where : Points)
      if (Setting Case = CaseOf(Where); !Each.Known.contains(Case))
        New.insert(std::move(Case));
    if (!New.empty())
      learn(Each, std::vector(New.begin(), New.end()));
    std::erase_if(Points, [&](Point Where) { return !Each.Known.at(CaseOf(Where)); });
  }
}

} // namespace kernlint
