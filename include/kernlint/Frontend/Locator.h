#pragma once

#include "kernlint/Core/Source.h"

#include "clang/Basic/SourceLocation.h"

#include <map>

namespace clang {
class LangOptions;
} // namespace clang

namespace kernlint {

/// Turns Clang's locations, which count bytes and may lie in macros, into the user's.
class Locator {
public:
  Locator(const clang::SourceManager &Sources, const clang::LangOptions &Language)
      : Sources(Sources), Language(Language) {}

  /// Code with no place in a file, such as a -D option, is put at the top of the main file.
  SourceRange range(clang::SourceRange Tokens) const;
  Site site(clang::SourceRange Tokens) const;
  std::string lineAt(const SourceRange &Range) const;
  /// The macro in whose body this is written; empty if there is none.
  std::string macroAt(clang::SourceLocation Where) const;

private:
  clang::CharSourceRange inFile(clang::SourceRange Tokens) const;
  unsigned column(clang::FileID File, unsigned Offset) const;

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  mutable std::map<std::string, clang::FileID> Named;
};

} // namespace kernlint
