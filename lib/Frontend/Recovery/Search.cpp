#include "Recovery/Search.h"

#include "Recovery/Attempt.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using llvm::StringRef;
namespace diag = clang::diag;

/// The search is bounded by work, not time, so that every machine gives the same result.
constexpr int64_t TokenBudget = 2'000'000;
constexpr int64_t TokensToStart = 20'000;
constexpr size_t MostTested = 24;

class Search {
public:
  Search(const SourceFile &File, BuildOptions Given)
      : File(File), Given(std::move(Given)), Nearby(File.Stretches.empty() ? File.Path : "") {
    adopt({});
  }

  /// Returns whether the file now compiles.
  bool run() {
    for (bool Progress = true; Progress && Budget > 0 && !Now->Parsed->Clues.empty();)
      Progress = supplyInclude() || (isStopped() && mend()) ||
                 (!std::exchange(TriedStandards, true) && inferStandard()) || supplyNames() ||
                 inferStandard() || mend();
    return Now->Parsed->Clues.empty();
  }

  Recovered result() && {
    Recovered Result{std::move(Now->Parsed), optionsFor(Unknowns)};
    for (size_t I = 0; I < Unknowns.size(); ++I) {
      const Choice &Made = Unknowns[I].Choices[Unknowns[I].Chosen];
      const std::string &Name = Unknowns[I].Name;
      const Guess::Kind Is = !Made.Adds.Absent.empty() ? Guess::Kind::Include
                             : Made.Adds.Macros.empty() || Made.Supply.empty() ? Guess::Kind::Other
                             : Name.starts_with('$') ? Guess::Kind::Placeholder
                                                     : Guess::Kind::Macro;
      Result.Guesses.push_back({Is, Name, Made.What, Made.Supply});
      std::vector<Unknown> Varied = Unknowns;
      Varied[I].Chosen = 0;
      for (const Choice &Rival : Unknowns[I].Rivals) {
        Varied[I].Choices = {Rival};
        if (Rival.What != Made.What && !Made.Adds.Macros.empty())
          Result.Alternatives.push_back({I, optionsFor(Varied)});
      }
      // An include that is missing may have defined what a condition asks for.
      for (const std::string &Name :
           Made.Adds.Absent.empty() ? std::vector<std::string>() : switchesIn(*Result.Parsed)) {
        Result.Alternatives.push_back({I, Result.Options});
        Result.Alternatives.back().Options.Macros.push_back("-D" + Name);
      }
    }
    return Result;
  }

  /// The errors that no guess can have caused: faults of syntax, and those that were there before.
  std::vector<CompilerMessage> authorsErrors(const ParsedFile &Strict) const {
    std::vector<CompilerMessage> Found;
    for (const auto [Error, Cause] : llvm::zip(Now->Parsed->Errors, Now->Parsed->Clues))
      if (isUnknownName(Cause)
              ? Now->isDeclared(Cause.Subject)
              : !Error.Range.File.starts_with(HeaderFolder) &&
                    ((Cause.Id < diag::DIAG_START_AST && Cause.At.isFileID() &&
                      !followsGuess(Cause)) ||
                     llvm::any_of(Strict.Errors, [&, &Error = Error](const CompilerMessage &Each) {
                       return Each.Range == Error.Range && Each.Message == Error.Message;
                     })))
        Found.push_back(Error);
    return Found;
  }

  std::unique_ptr<Attempt> Now;

private:
  BuildOptions optionsFor(const std::vector<Unknown> &Guessed) const {
    BuildOptions Options = Given;
    for (const Unknown &Each : Guessed)
      Options.append(Each.Choices[Each.Chosen].Adds);
    return Options;
  }

  std::unique_ptr<Attempt> attempt(const std::vector<Unknown> &Guessed) {
    auto Tried = std::make_unique<Attempt>(File, optionsFor(Guessed));
    Budget -= TokensToStart + static_cast<int64_t>(Tried->Parsed->Seen.Tokens);
    return Tried;
  }

  void adopt(std::vector<Unknown> Guessed) {
    Now = attempt(Guessed);
    Unknowns = std::move(Guessed);
  }

  template <typename Test> bool adoptIf(std::vector<Unknown> Guessed, Test Better) {
    if (Budget <= 0)
      return false;
    std::unique_ptr<Attempt> Tried = attempt(Guessed);
    if (!Better(*Tried))
      return false;
    Now = std::move(Tried);
    Unknowns = std::move(Guessed);
    return true;
  }

  std::vector<Unknown> with(Unknown Added) const {
    std::vector<Unknown> All = Unknowns;
    All.push_back(std::move(Added));
    return All;
  }

  /// A guess may have replaced a name that the author declares there.
  bool followsGuess(const Clue &Error) const {
    const std::vector<std::string> Names =
        namesIn(Now->Parsed->Places->lineAt(Now->identity(Error).second));
    return Now->identity(Error).second.File != File.Path &&
           llvm::any_of(Names, [&](const std::string &Name) { return isGuessed(Name); });
  }

  bool isGuessed(StringRef Name) const {
    return llvm::any_of(Unknowns, [&](const Unknown &Each) { return Each.Name == Name; });
  }

  /// Macros that conditions ask for and a host might define, the last first.
  std::vector<std::string> switchesIn(const ParsedFile &Parsed) const {
    std::vector<std::string> Names;
    for (const std::string &Name : llvm::reverse(Parsed.Seen.Untested))
      if (!Name.starts_with("__") && !isGuessed(Name) && !llvm::is_contained(Names, Name) &&
          !Parsed.Compiler->getPreprocessor().isMacroDefined(Name))
        Names.push_back(Name);
    return Names;
  }

  /// Nothing after an #error means much.
  bool isStopped() const {
    return !Now->Hard.empty() && Now->Hard.front()->Id == diag::err_pp_hash_error;
  }

  bool supplyInclude() {
    const auto Missing = llvm::find_if(Now->Parsed->Clues, isMissingInclude);
    if (Missing == Now->Parsed->Clues.end() || isGuessed(Missing->Subject))
      return false;
    Unknown Added{Missing->Subject};
    for (const std::string &Folder : foldersHolding(Added.Name, File.Path))
      Added.Choices.push_back({fmt::format("'{}' is the one in '{}'", Added.Name, Folder),
                               "-I" + Folder,
                               {.IncludeFolders = {Folder}}});
    Added.Choices.push_back(
        {fmt::format("'{}' is empty", Added.Name), "", {.Absent = {Added.Name}}});
    adopt(with(std::move(Added)));
    return true;
  }

  bool inferStandard() {
    if (!optionsFor(Unknowns).Standard.empty())
      return false;
    const bool SpeaksCpp = llvm::any_of(Now->Words, [](const Word &Each) {
      return Each.Text == "template" || Each.Text == "namespace" || Each.Text == "class";
    });
    return llvm::any_of(
        SpeaksCpp ? std::vector{"CLC++2021", "CL2.0"} : std::vector{"CL2.0"},
        [&](const std::string &Name) {
          const Choice Newer{"the language is " + Name, "-cl-std=" + Name, {.Standard = Name}};
          return adoptIf(with({Name, {Newer}}), [&](const Attempt &Tried) {
            const size_t Left = Tried.Parsed->Clues.size();
            const size_t Before = Now->Parsed->Clues.size();
            return Left == 0 || Left <= Before / 2 ||
                   (Left < Before && Left - Tried.Hard.size() < Before - Now->Hard.size());
          });
        });
  }

  /// Takes a neighbour as a prelude if it defines the name and brings no trouble of its own.
  bool borrow(const std::string &Name) {
    constexpr size_t MostTries = 2;
    // It may have a few unknown names of its own.
    constexpr size_t Leeway = 20;
    const std::vector<std::string> Paths = Nearby.defining(Name);
    return llvm::any_of(llvm::ArrayRef(Paths).take_front(MostTries), [&](const std::string &Path) {
      const Choice Pasted{fmt::format("'{}' comes from '{}'", Name, Path),
                          "-include " + Path,
                          {.Preludes = {Path}}};
      return Borrowed.insert(Path).second &&
             adoptIf(with({Path, {Pasted}}), [&](const Attempt &Tried) {
               const auto Foreign = [&](const Clue *Each) {
                 return Tried.identity(*Each).second.File != File.Path;
               };
               return Tried.Parsed->Clues.size() < Now->Parsed->Clues.size() + Leeway &&
                      llvm::none_of(Tried.Hard, Foreign) &&
                      llvm::none_of(
                          Tried.Parsed->Clues,
                          [&](const Clue &Each) {
                            return Each.Subject == Name || isMissingInclude(Each);
                          }) &&
                      llvm::none_of(
                          Tried.Hard,
                          [](const Clue *Each) {
                            return Each->Id == diag::err_redefinition ||
                                   Each->Id == diag::err_conflicting_types ||
                                   Each->Id == diag::err_redefinition_different_typedef;
                          });
             });
    });
  }

  Unknown infer(const std::string &Name) const {
    return inferFromUses(Name, Now->Words, Now->usesOf(Name));
  }

  bool supplyNames() {
    constexpr size_t MostNames = 300;
    // These throw the parser off, so the errors after them mean little.
    std::vector<std::string> Names;
    for (const auto &[Name, Uses] : Now->Uses)
      if (Now->Words[Uses[0]].IsName && shouts(Name) && !isGuessed(Name) &&
          mustBeMacro(Name.str(), Now->Words, Uses) && !Now->isDeclared(Name))
        Names.push_back(Name.str());
    for (const Clue &Each : Names.empty() ? Now->Parsed->Clues : std::vector<Clue>())
      if (isUnknownName(Each) && !isGuessed(Each.Subject) &&
          !llvm::is_contained(Names, Each.Subject) && Unknowns.size() + Names.size() < MostNames)
        Names.push_back(Each.Subject);
    if (llvm::any_of(Names, [&](const std::string &Name) { return borrow(Name); }))
      return true;
    // A declaration that failed leaves its variable unknown too, until its type is supplied.
    std::vector<Unknown> Guessed = Unknowns;
    for (const std::string &Name : Names)
      if (!Now->isDeclared(Name))
        Guessed.push_back(infer(Name));
    if (Guessed.size() == Unknowns.size())
      return false;
    adopt(std::move(Guessed));
    return true;
  }

  /// Changes one guess, or adds one, so that the first error that is left goes away.
  bool mend() {
    const Clue &First = Now->Hard.empty() ? Now->Parsed->Clues.front() : *Now->Hard.front();
    const auto Target = Now->identity(First);
    const std::vector<std::string> Near = Now->around(First);
    const auto Helps = [&](const Attempt &Tried) {
      const bool Fewer =
          Now->Hard.empty() ? Tried.Hard.empty() : Tried.Hard.size() < Now->Hard.size();
      const auto Same = [&](const Clue &Each) {
        return Each.Id == Target.first && Tried.identity(Each) == Target;
      };
      return llvm::none_of(Tried.Parsed->Clues, Same) &&
             llvm::none_of(Tried.Parsed->Clues, isMissingInclude) &&
             (Fewer || (!Tried.Hard.empty() &&
                        Tried.identity(*Tried.Hard.front()).second.Line > Target.second.Line &&
                        (isStopped() || Tried.Hard.size() <= Now->Hard.size() + 2)));
    };
    const auto Turn = [&](bool Suspects) {
      for (size_t I = 0; I < Unknowns.size(); ++I) {
        const Unknown &Each = Unknowns[I];
        if (Suspects != llvm::any_of(Near, [&](const std::string &Name) {
              return Name == Each.Name || Each.Typed.contains(Name);
            }))
          continue;
        std::vector<Unknown> Turned = Unknowns;
        for (size_t &Next = Turned[I].Chosen = 0; Next < Each.Choices.size(); ++Next)
          if (Next != Each.Chosen && adoptIf(Turned, Helps))
            return true;
      }
      return false;
    };
    // A macro in a place that takes no name is not reported as unknown.
    const auto Unreported = [&](const std::string &Name) {
      if (!shouts(Name) || Now->usesOf(Name).empty() || isGuessed(Name) ||
          Now->Parsed->Compiler->getPreprocessor().isMacroDefined(Name) ||
          (Now->isDeclared(Name) && Name[0] != '$'))
        return false;
      Unknown Added = infer(Name);
      for (; Added.Chosen < Added.Choices.size(); ++Added.Chosen)
        if (adoptIf(with(Added), Helps))
          return true;
      return false;
    };
    const auto Switch = [&](const std::string &Name) {
      return llvm::any_of(std::array{"1", "32"}, [&](const char *Value) {
        return adoptIf(with({Name, {macroChoice(Name, Value)}, {macroChoice(Name, "0")}}), Helps);
      });
    };
    std::vector<std::string> Switches = switchesIn(*Now->Parsed);
    std::ranges::stable_partition(
        Switches, [&](const std::string &Name) { return llvm::is_contained(Near, Name); });
    Switches.resize(std::min(Switches.size(), MostTested));
    std::vector<Unknown> Together = Unknowns;
    for (const std::string &Name : Switches)
      if (isStopped() && llvm::is_contained(Near, Name))
        Together.push_back({Name, {macroChoice(Name, "1")}, {macroChoice(Name, "0")}});
    return Turn(true) || (!isStopped() && llvm::any_of(Near, Unreported)) ||
           (Together.size() > Unknowns.size() + 1 && Near.size() < MostTested &&
            adoptIf(Together, Helps)) ||
           llvm::any_of(Switches, Switch) || Turn(false);
  }

  const SourceFile &File;
  const BuildOptions Given;
  Neighbours Nearby;
  std::vector<Unknown> Unknowns;
  std::set<std::string> Borrowed;
  bool TriedStandards = false;
  int64_t Budget = TokenBudget;
};

} // namespace

Recovered guess(const SourceFile &File, BuildOptions Options, std::unique_ptr<ParsedFile> Strict) {
  Search Guesser(File, Options);
  if (Guesser.run())
    return std::move(Guesser).result();
  if (std::vector<CompilerMessage> Own = Guesser.authorsErrors(*Strict); !Own.empty()) {
    Strict = std::move(Guesser.Now->Parsed);
    Strict->Errors = std::move(Own);
  }
  return {std::move(Strict), std::move(Options)};
}

} // namespace kernlint
