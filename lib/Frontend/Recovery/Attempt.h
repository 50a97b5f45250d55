#pragma once

#include "Recovery/Unknowns.h"
#include "kernlint/Frontend/Parse.h"

#include "llvm/ADT/MapVector.h"

namespace kernlint {

bool isUnknownName(const Clue &Error);
bool isMissingInclude(const Clue &Error);

/// Each once, in order.
std::vector<std::string> namesIn(llvm::StringRef Line);

/// By its spelling, it is a macro or a placeholder.
bool shouts(llvm::StringRef Name);

/// One parse, with the tokens that it saw.
struct Attempt {
  Attempt(const SourceFile &File, const BuildOptions &Options);

  /// The names in the statement of an error; for an #error, those of the conditions above it.
  std::vector<std::string> around(const Clue &Error) const;
  llvm::ArrayRef<size_t> usesOf(llvm::StringRef Name) const;
  /// Whether the name is a variable: it follows a type, or is assigned to.
  bool isDeclared(llvm::StringRef Name) const;
  std::pair<unsigned, SourceRange> identity(const Clue &Error) const;

  std::unique_ptr<ParsedFile> Parsed;
  std::vector<Word> Words;
  std::vector<clang::SourceLocation> Places;
  llvm::MapVector<llvm::StringRef, std::vector<size_t>> Uses;
  llvm::DenseMap<llvm::StringRef, bool> Types;
  /// Errors that no new guess explains.
  std::vector<const Clue *> Hard;
};

} // namespace kernlint
