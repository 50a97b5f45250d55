// Each unknown name gets a list of things that it might be: from what the checkout says, and then
// from how it is used. The likeliest are tried first, and an error that remains turns the guesses
// near it to their next choice.
#pragma once

#include "Recovery/Attempt.h"
#include "Recovery/Conditionals.h"
#include "Recovery/Recover.h"

namespace kernlint {

/// `Strict` is the parse that failed under the given options.
Recovered guess(const SourceFile &File, const Guesswork &Start, std::unique_ptr<ParsedFile> Strict);

class Search {
public:
  /// Work is counted in tokens, not time, so that every machine gives the same result. Starting a
  /// parse takes as long as this many.
  static constexpr int64_t TokensToStart = 20'000;

  Search(const SourceFile &File, Guesswork Start, int64_t Budget);

  /// Returns whether the file now compiles.
  bool run();
  /// Starts again, without the borrowed file that is most likely in the way. Returns whether there
  /// was one.
  bool giveBackLoan(bool BorrowNoMore);
  bool hasLoan() const;
  Recovered result() &&;

  /// The errors that no guess can have caused: faults of syntax, slips, and those that were there
  /// before.
  std::vector<CompilerMessage> authorsErrors(const ParsedFile &Strict) const;

  std::shared_ptr<Attempt> Now;
  int64_t Budget;

private:
  using Verdict = llvm::function_ref<bool(const Attempt &)>;

  // Search.cpp
  BuildOptions optionsFor(const std::vector<Unknown> &Guessed) const;
  void adopt(std::vector<Unknown> Guessed);
  bool adoptIf(std::vector<Unknown> Guessed, Verdict Better);
  std::shared_ptr<Attempt> attempt(const std::vector<Unknown> &Guessed);
  /// In place of any earlier guess at the name.
  static void put(std::vector<Unknown> &Guessed, Unknown Added);
  std::vector<Unknown> with(Unknown Added) const;
  bool isGuessed(llvm::StringRef Name) const;
  /// Whether the user or an arm's selection has settled the macro.
  bool isFixed(llvm::StringRef Name) const;
  bool isStopped() const;
  void noteExpansions();
  bool isFarFromGuesses(const Clue &Error) const;
  bool followsGuess(const Clue &Error) const;

  // Supply.cpp
  bool supplyInclude();
  bool supplyNames();
  /// Defines the macros that ## has made part of these names.
  bool supplyPasted(const std::vector<std::string> &Names);
  std::vector<std::string> missingNames() const;
  Unknown infer(const std::string &Name) const;
  /// Takes an #if arm that defines the name, in the file or in one that it includes.
  bool selectDefinition(const std::string &Name);
  bool borrow(const std::string &Name, const std::string &Path);
  /// Where a declaration has to go to precede the uses of the name.
  size_t placeFor(const std::string &Name) const;
  Conditionals conditionalsOf(clang::FileID In) const;
  bool select(const Conditionals &Choices, const Arm &Wanted, Verdict Better);

  // Mend.cpp
  /// Changes one guess, or adds one, so that the first error that is left goes away.
  bool mend();
  /// Takes another arm than the one with this #error.
  bool avoidError(const Clue &Error, Verdict Helps);
  /// Macros that conditions ask for and a host might define, the last first.
  std::vector<std::string> switchesIn(const ParsedFile &Parsed) const;
  bool inferStandard();

  const SourceFile &File;
  Guesswork Start;
  Checkout &Project;
  std::vector<Unknown> Unknowns;
  /// Names for which other files and arms have been tried, and files that are not to be borrowed.
  std::set<std::string> Sought;
  std::set<std::string> Refused;
  /// Unknown names that are the author's mistakes.
  std::set<std::string> Slips;
  bool TriedStandards = false;
  bool Borrows = true;
};

} // namespace kernlint
