#include "kernlint/Project/Directives.h"

#include "Fit.h"
#include "kernlint/Core/Error.h"

#include "llvm/ADT/StringExtras.h"

namespace kernlint {

using llvm::StringRef;

Directives::Directives(const std::vector<Directive> &Comments) {
  std::map<std::string, std::vector<Block>> Open;
  for (const Directive &Each : Comments) {
    readSuppressions(Each, Open[Each.Range.File]);
    readLaunches(Each);
  }
  for (const auto &Entry : Open)
    for (const Block &Each : Entry.second)
      unmatched(Each, "NOLINTBEGIN", "NOLINTEND");
}

void Directives::fault(const SourceRange &Range, std::string Message) {
  Faults.push_back({.Rule = "bad-directive",
                    .Level = Severity::Error,
                    .Message = std::move(Message),
                    .Range = Range});
}

void Directives::readLaunches(const Directive &Comment) {
  for (StringRef Line : llvm::split(Comment.Text, '\n')) {
    Line = Line.trim();
    Line.consume_back("*/");
    Line = Line.ltrim("/*! \t");
    // Anything else after the name is prose.
    if (!Line.consume_front("kernlint:") || !Line.ltrim().starts_with("-"))
      continue;
    try {
      const std::vector<std::string> Words = splitWords(Line);
      LaunchOptions Launch;
      for (size_t I = 0; I < Words.size(); ++I) {
        const auto [Flag, Joined] = StringRef(Words[I]).split('=');
        Launch.take(Flag.str(), !Joined.empty()      ? Joined.str()
                                : ++I < Words.size() ? Words[I]
                                                     : "");
      }
      if (Comment.Above.empty())
        throw Error("a launch has to stand above a kernel");
      for (const std::string &Kernel : Comment.Above)
        Launches.emplace(Kernel, std::pair(Comment.Range, Launch));
    } catch (const Error &Failure) {
      fault(Comment.Range, Failure.what());
    }
  }
}

std::vector<LaunchOptions> Directives::launchesOf(const KernelDeclaration &Declared) {
  std::vector<LaunchOptions> Found;
  for (const auto &Entry : llvm::make_range(Launches.equal_range(Declared.Name))) {
    if (std::string Why = misfit(Entry.second.second, Declared); !Why.empty())
      fault(Entry.second.first, std::move(Why));
    else
      Found.push_back(Entry.second.second);
  }
  return Found;
}

} // namespace kernlint
