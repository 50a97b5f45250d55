#pragma once

#include "kernlint/Core/Source.h"
#include "kernlint/Core/SourceFile.h"

#include "clang/Basic/SourceLocation.h"

#include <map>

namespace clang {
class LangOptions;
} // namespace clang

namespace kernlint {

/// Turns Clang's locations, which count bytes and may lie in macros or in a text that was pieced
/// together, into the user's.
class Locator {
public:
  Locator(clang::SourceManager &Sources, const clang::LangOptions &Language, SourceFile Main);

  /// Code with no place in a file, such as a -D option, is put at the top of the main file.
  SourceRange range(clang::SourceRange Tokens) const;
  SourceRange range(clang::CharSourceRange Chars) const;
  Site site(clang::SourceRange Tokens) const;
  std::string lineAt(const SourceRange &Range) const;
  std::string textOf(const std::string &File) const;
  /// The macro in whose body this is written; empty if there is none.
  std::string macroAt(clang::SourceLocation Where) const;
  /// For the range of a site: where its code is written in each macro that it comes through.
  std::vector<SourceRange> macroLevels(const SourceRange &Range) const;

private:
  clang::CharSourceRange inFile(clang::SourceRange Tokens) const;
  unsigned column(clang::FileID File, unsigned Offset) const;

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  const SourceFile Main;
  std::vector<clang::FileID> Origins;
  mutable std::map<std::string, clang::FileID> Named;
  mutable std::map<SourceRange, clang::SourceLocation> FromMacros;
};

/// With no byte order mark, and a stand-in for each byte that is not valid.
std::string asUtf8(llvm::StringRef Bytes);

} // namespace kernlint
