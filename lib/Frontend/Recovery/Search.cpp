#include "Recovery/Search.h"

#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Frontend/Arguments.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace kernlint {
namespace {

using llvm::StringRef;

/// About a hundred parses of a small file.
constexpr int64_t TokenBudget = 2'500'000;
constexpr int MostRestarts = 2;

Guess::Kind kindOf(const Unknown &Guessed) {
  const Choice &Made = Guessed.chosen();
  if (!Made.Adds.Absent.empty())
    return Guess::Kind::Include;
  if (Made.Adds.Macros.empty() || Made.Supply.empty())
    return Guess::Kind::Other;
  return Guessed.Name.starts_with('$') ? Guess::Kind::Placeholder : Guess::Kind::Macro;
}

/// The values on which a defect is tried before it is believed.
std::vector<Choice> rivalsOf(const Unknown &Guessed) {
  constexpr size_t MostStated = 3;
  if (!Guessed.chosen().Stated)
    return Guessed.Rivals;
  std::vector<Choice> Others;
  // A type or a function seldom compiles without the others that go with it.
  for (const Choice &Each : Guessed.Choices)
    if (Each.Stated && Others.size() < MostStated && Guessed.Typed.empty() &&
        llvm::any_of(StringRef(Each.Supply).split('=').second, [First = true](char Byte) mutable {
          return !isWordByte(Byte) || (std::exchange(First, false) && Byte <= '9');
        }))
      Others.push_back(Each);
  return Others;
}

} // namespace

Search::Search(const SourceFile &File, Guesswork From, int64_t Budget)
    : Budget(Budget), File(File), Start(std::move(From)),
      Project(*(Start.Project ? Start.Project : Start.Project = std::make_shared<Checkout>(File))) {
  TriedStandards = !Start.Unknowns.empty();
  adopt(Start.Unknowns);
}

bool Search::run() {
  const auto IsSlip = [&](const Clue &Each) { return Slips.contains(Each.Subject); };
  const auto DeclareVendors = [&] {
    const bool Changed = declareVendorNames(Start.Given, File, *Now->Parsed);
    if (Changed)
      adopt(Unknowns);
    return Changed;
  };
  for (bool Progress = true; Progress && Budget > 0 && !Now->Parsed->Clues.empty();)
    Progress = supplyInclude() || (isStopped() && mend()) ||
               (!std::exchange(TriedStandards, true) && inferStandard()) || DeclareVendors() ||
               supplyNames() ||
               (llvm::none_of(Now->Parsed->Clues, IsSlip) ? inferStandard() || mend()
                                                          : !Now->Hard.empty() && mend());
  return Now->Parsed->Clues.empty();
}

bool Search::hasLoan() const {
  return Slips.empty() && llvm::any_of(Unknowns, [](const Unknown &Each) {
           return !Each.chosen().Adds.Preludes.empty();
         });
}

bool Search::giveBackLoan(bool BorrowNoMore) {
  const std::string Troubled = Now->identity(Now->Parsed->Clues.front()).second.File;
  std::string Loan;
  for (const Unknown &Each : Unknowns)
    if (!Each.chosen().Adds.Preludes.empty() && Loan != Troubled)
      Loan = Each.Name;
  if (Loan.empty() || Budget <= 0 || !Slips.empty())
    return false;
  Refused.insert(Loan);
  Borrows = !BorrowNoMore;
  Sought.clear();
  TriedStandards = false;
  adopt(Start.Unknowns);
  return true;
}

Recovered Search::result() && {
  // A guess may have been needed only by another, which has since been turned.
  std::erase_if(Unknowns, [&](const Unknown &Each) {
    const clang::Preprocessor &Lexer = Now->Parsed->Compiler->getPreprocessor();
    const clang::MacroInfo *Macro = Lexer.getMacroInfo(Lexer.getIdentifierInfo(Each.Name));
    return Macro && !Macro->isUsed() && !Each.Selected;
  });
  noteExpansions();
  Recovered Result{
      std::move(Now->Parsed), optionsFor(Unknowns), {Start.Given, Unknowns, Start.Project}};
  for (size_t I = 0; I < Unknowns.size(); ++I) {
    if (Unknowns[I].Selected)
      continue;
    const Choice &Made = Unknowns[I].chosen();
    const size_t Which = Result.Guesses.size();
    Result.Guesses.push_back(
        {kindOf(Unknowns[I]), Unknowns[I].Name, Made.What, Made.Supply, Made.Stated});
    std::vector<Unknown> Varied = Unknowns;
    Varied[I].Chosen = 0;
    for (const Choice &Rival : rivalsOf(Unknowns[I])) {
      Varied[I].Choices = {Rival};
      if (Rival.Supply != Made.Supply && !Made.Adds.Macros.empty())
        Result.Alternatives.push_back({Which, optionsFor(Varied)});
    }
    // An include that is missing may have defined what a condition asks for.
    for (const std::string &Name :
         Made.Adds.Absent.empty() ? std::vector<std::string>() : switchesIn(*Result.Parsed)) {
      Result.Alternatives.push_back({Which, Result.Options});
      Result.Alternatives.back().Options.Macros.push_back("-D" + Name);
    }
  }
  return Result;
}

std::vector<CompilerMessage> Search::authorsErrors(const ParsedFile &Strict) const {
  std::vector<CompilerMessage> Found;
  for (const auto [Error, Cause] : llvm::zip(Now->Parsed->Errors, Now->Parsed->Clues))
    if (isUnknownName(Cause)
            ? Now->isDeclared(Cause.Subject) || Slips.contains(Cause.Subject)
            : !Error.Range.File.starts_with(HeaderFolder) &&
                  ((Cause.Id < clang::diag::DIAG_START_AST && Cause.At.isFileID() &&
                    !followsGuess(Cause)) ||
                   Now->standsByItself(Cause) || isFarFromGuesses(Cause) ||
                   llvm::any_of(Strict.Errors, [&, &Error = Error](const CompilerMessage &Each) {
                     return Each.Range == Error.Range && Each.Message == Error.Message;
                   })))
      Found.push_back(Error);
  return Found;
}

BuildOptions Search::optionsFor(const std::vector<Unknown> &Guessed) const {
  BuildOptions Options = Start.Given;
  for (const Unknown &Each : Guessed)
    Options.append(Each.chosen().Adds);
  return Options;
}

std::shared_ptr<Attempt> Search::attempt(const std::vector<Unknown> &Guessed) {
  auto Tried = std::make_shared<Attempt>(File, optionsFor(Guessed));
  Budget -= TokensToStart + static_cast<int64_t>(Tried->Parsed->Seen.Tokens);
  return Tried;
}

void Search::adopt(std::vector<Unknown> Guessed) {
  Now = attempt(Guessed);
  Unknowns = std::move(Guessed);
}

bool Search::adoptIf(std::vector<Unknown> Guessed, Verdict Better) {
  if (Budget <= 0)
    return false;
  std::shared_ptr<Attempt> Tried = attempt(Guessed);
  if (!Better(*Tried))
    return false;
  Now = std::move(Tried);
  Unknowns = std::move(Guessed);
  return true;
}

void Search::put(std::vector<Unknown> &Guessed, Unknown Added) {
  const auto Earlier = std::ranges::find(Guessed, Added.Name, &Unknown::Name);
  (Earlier == Guessed.end() ? Guessed.emplace_back() : *Earlier) = std::move(Added);
}

std::vector<Unknown> Search::with(Unknown Added) const {
  std::vector<Unknown> All = Unknowns;
  put(All, std::move(Added));
  return All;
}

bool Search::isGuessed(StringRef Name) const {
  return llvm::any_of(Unknowns,
                      [&](const Unknown &Each) { return Each.Name == Name && !Each.Open; });
}

bool Search::isFixed(StringRef Name) const {
  return Start.Given.setsMacro(Name) || llvm::any_of(Unknowns, [&](const Unknown &Each) {
           return Each.Name == Name && Each.Selected;
         });
}

/// Nothing after an #error means much.
bool Search::isStopped() const {
  return !Now->Hard.empty() && Now->Hard.front()->Id == clang::diag::err_pp_hash_error;
}

/// Every name is known, the error is in the file itself, and its statement has no guessed macro and
/// no variable of a guessed type.
bool Search::isFarFromGuesses(const Clue &Error) const {
  const std::vector<std::string> Near = Now->around(Error);
  const auto IsNear = [&](const std::string &Name) { return llvm::is_contained(Near, Name); };
  return isAboutMeaning(Error) && Now->Hard.size() == Now->Parsed->Clues.size() &&
         Error.At.isFileID() && Now->identity(Error).second.File == File.Path &&
         llvm::none_of(Unknowns, [&](const Unknown &Each) {
           return IsNear(Each.Name) || llvm::any_of(Each.Typed, IsNear);
         });
}

/// A guess may have replaced a name that the author declares there.
bool Search::followsGuess(const Clue &Error) const {
  const std::vector<std::string> Names =
      namesIn(Now->Parsed->Places->lineAt(Now->identity(Error).second));
  return Now->identity(Error).second.File != File.Path &&
         llvm::any_of(Names, [&](const std::string &Name) { return isGuessed(Name); });
}

Recovered guess(const SourceFile &File, const Guesswork &Start,
                std::unique_ptr<ParsedFile> Strict) {
  Search Guesser(File, Start, TokenBudget);
  if (Guesser.run())
    return std::move(Guesser).result();
  // The first search knew the most, so its errors are the likeliest to be real.
  const std::shared_ptr<Attempt> First = Guesser.Now;
  std::vector<CompilerMessage> Own = Guesser.authorsErrors(*Strict);
  // If the errors are all the author's, the guesses are as good as any, for the other kernels.
  if (Own.size() == First->Parsed->Clues.size() && !Guesser.hasLoan())
    return std::move(Guesser).result();
  for (int Round = 0; Round <= MostRestarts && Guesser.giveBackLoan(Round == MostRestarts); ++Round)
    if (Guesser.run())
      return std::move(Guesser).result();
  if (!Own.empty()) {
    Strict = std::move(First->Parsed);
    Strict->Errors = std::move(Own);
  }
  // What parsed did so under guesses that are now given up.
  Strict->Declarations.clear();
  return {std::move(Strict), Start.Given, Start};
}

} // namespace kernlint
