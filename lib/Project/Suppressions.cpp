// Suppressions, as clang-tidy reads them.
#include "kernlint/Project/Directives.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Rules/Rule.h"
#include "kernlint/System/Glob.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using llvm::StringRef;

bool namesRule(StringRef Pattern, const std::string &Rule) {
  Pattern.consume_front("kernlint-");
  return matchesGlob(Pattern.str(), Rule);
}

bool isOurs(const std::string &Pattern) {
  return llvm::any_of(allRules(),
                      [&](const Rule &Each) { return namesRule(Pattern, std::string(Each.Id)); });
}

} // namespace

void Directives::unmatched(const Block &Alone, const char *Is, const char *Lacks) {
  if (llvm::any_of(Alone.Patterns, isOurs))
    fault(Alone.Comment, fmt::format("this {} has no {} with the same list", Is, Lacks));
}

void Directives::readSuppressions(const Directive &Comment, std::vector<Block> &Open) {
  unsigned Line = Comment.Range.Line;
  for (StringRef Rest = Comment.Text; Rest.contains("NOLINT");) {
    const auto [Before, After] = Rest.split("NOLINT");
    Line = std::min<unsigned>(Line + Before.count('\n'), Comment.Range.EndLine);
    const StringRef Kind = After.take_while(llvm::isAlpha);
    Rest = After.drop_front(Kind.size());
    std::vector<std::string> Patterns;
    const size_t End = Rest.starts_with("(") ? Rest.find_first_of(")\n(", 1) : Rest.npos;
    if (End == Rest.npos || Rest[End] != ')')
      Patterns = {"*"};
    else
      for (const StringRef Each : llvm::split(Rest.slice(1, End), ','))
        Patterns.push_back(Each.trim().str());

    const auto Add = [&](const SourceRange &Where, unsigned First, unsigned Last) {
      for (const std::string &Each : Patterns)
        Suppressions.push_back({Where, Each, First, Last});
    };
    if (Kind.empty()) {
      Add(Comment.Range, Line, Line);
    } else if (Kind == "NEXTLINE") {
      Add(Comment.Range, Line + 1, Line + 1);
    } else if (Kind == "BEGIN") {
      Open.push_back({Comment.Range, Patterns});
    } else if (Kind == "END" && !Open.empty() && Open.back().Patterns == Patterns) {
      Add(Open.back().Comment, Open.back().Comment.Line, Line);
      Open.pop_back();
    } else if (Kind == "END") {
      unmatched({Comment.Range, Patterns}, "NOLINTEND", "NOLINTBEGIN");
    }
  }
}

bool Directives::suppress(const std::string &Rule, const std::vector<SourceRange> &Places) {
  bool Hidden = false;
  for (Suppression &Each : Suppressions) {
    const auto Inside = [&](const SourceRange &At) {
      return At.Line >= Each.First && At.Line <= Each.Last && At.File == Each.Comment.File;
    };
    if (llvm::any_of(Places, Inside) && namesRule(Each.Pattern, Rule))
      Hidden = Each.Used = true;
  }
  return Hidden;
}

std::vector<Finding> Directives::unused(const std::function<bool(const std::string &)> &Ran) const {
  std::vector<Finding> Found;
  for (const Suppression &Each : Suppressions)
    if (!Each.Used && !Each.Pattern.starts_with('*') &&
        llvm::any_of(allRules(), [&](const Rule &Subject) {
          return namesRule(Each.Pattern, std::string(Subject.Id)) && Ran(std::string(Subject.Id));
        }))
      Found.push_back(
          {.Rule = "unused-suppression",
           .Message = fmt::format("this comment hides no finding of {}", inQuotes(Each.Pattern)),
           .Range = Each.Comment,
           .Text = Each.Pattern,
           .Help = "take the rule out of the comment"});
  return Found;
}

std::vector<std::pair<SourceRange, std::string>> Directives::used() const {
  std::vector<std::pair<SourceRange, std::string>> Found;
  for (const Suppression &Each : Suppressions)
    if (Each.Used)
      Found.emplace_back(Each.Comment, Each.Pattern);
  return Found;
}

} // namespace kernlint
