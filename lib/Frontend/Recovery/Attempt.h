#pragma once

#include "Recovery/Unknowns.h"
#include "kernlint/Frontend/Parse.h"
#include "kernlint/Host/Tokens.h"

#include "llvm/ADT/MapVector.h"

namespace kernlint {

bool isUnknownName(const Clue &Error);
bool isMissingInclude(const Clue &Error);

/// Whether it is an error of meaning in what is written there. One of syntax may come from a
/// bracket in another #if arm, and one about a feature from the choice of target.
bool isAboutMeaning(const Clue &Error);

/// Each once, in order.
std::vector<std::string> namesIn(llvm::StringRef Line);

/// One parse, with the tokens that it saw.
struct Attempt {
  Attempt(const SourceFile &File, const BuildOptions &Options);

  /// The names in the statement of an error; for an #error, those of the conditions above it.
  std::vector<std::string> around(const Clue &Error) const;
  llvm::ArrayRef<size_t> usesOf(llvm::StringRef Name) const;
  /// Whether the name is a variable: it follows a type, or is assigned to.
  bool isDeclared(llvm::StringRef Name) const;
  /// Whether the parser stumbled over the name, even if it did not say so.
  bool lacks(const std::string &Name) const;
  /// Whether the error is one of meaning, on a line that only declares things of built-in types, so
  /// that no macro could mend it.
  bool standsByItself(const Clue &Error) const;
  /// The file in which the name is first used.
  std::string firstUser(llvm::StringRef Name) const;
  std::pair<unsigned, SourceRange> identity(const Clue &Error) const;

  std::unique_ptr<ParsedFile> Parsed;
  std::vector<Word> Words;
  std::vector<clang::SourceLocation> Places;
  /// Of names and keywords.
  llvm::MapVector<llvm::StringRef, std::vector<size_t>> Uses;
  /// Errors that no new guess explains.
  std::vector<const Clue *> Hard;
};

} // namespace kernlint
