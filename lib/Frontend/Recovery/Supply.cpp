// Finds something for each unknown name. In order: what the file's own host says, an #if arm that
// defines it, a file to paste before this one, what other hosts say, and a guess from its uses.
#include "Recovery/Search.h"

#include "Recovery/Slips.h"
#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Frontend/Arguments.h"
#include "kernlint/System/Files.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

/// Of each source of definitions for one name; every try is a parse.
constexpr size_t MostTries = 3;

Choice choiceOf(const std::string &Name, const Definition &Found) {
  std::string Value = *Found.Value;
  for (size_t At = 0; (At = Value.find('\n', At)) != Value.npos;)
    Value.replace(At - (At > 0 && Value[At - 1] == '\\' ? 1 : 0),
                  At > 0 && Value[At - 1] == '\\' ? 2 : 1, " ");
  Choice Made = macroChoice(Name + Found.Parameters, Value);
  Made.What += fmt::format(" (as at {}:{})", Found.File, Found.Line);
  return Made;
}

bool redefines(const Clue *Error) {
  return Error->Id == clang::diag::err_redefinition ||
         Error->Id == clang::diag::err_conflicting_types ||
         Error->Id == clang::diag::err_redefinition_different_kind ||
         Error->Id == clang::diag::err_redefinition_different_typedef;
}

std::set<std::string> unknownNames(const Attempt &Made) {
  std::set<std::string> Names;
  for (const Clue &Each : Made.Parsed->Clues)
    if (isUnknownName(Each))
      Names.insert(Each.Subject);
  return Names;
}

/// By the word before it: a #define, a declaration, or the end of a typedef.
bool declaresName(const Arm &In, const std::string &Name) {
  for (size_t I = 1; I < In.Tokens.size(); ++I) {
    const HostToken &Before = In.Tokens[I - 1];
    if (In.Tokens[I].Text == Name &&
        (Before.InDirective ? Before.Text == "define"
                            : (Before.Is == HostToken::Kind::Word && Before.Text != "return") ||
                                  (Before.Text == "}" && !In.Tokens[I].StartsLine)))
      return true;
  }
  return false;
}

/// The longest part of a name made by ## that is written in a file, and is spelt like a macro.
std::string pastedPartOf(llvm::StringRef Name, const Attempt &Made) {
  const clang::SourceManager &Sources = Made.Parsed->Compiler->getSourceManager();
  const llvm::ArrayRef<size_t> Uses = Made.usesOf(Name);
  if (Uses.empty() ||
      !Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Made.Places[Uses[0]])))
    return "";
  const auto IsWritten = [&](llvm::StringRef Part) {
    return std::any_of(Sources.fileinfo_begin(), Sources.fileinfo_end(), [&](const auto &Entry) {
      const std::optional<llvm::StringRef> Text = Entry.second->getBufferDataIfLoaded();
      return Text && findWord(*Text, Part) != std::string_view::npos;
    });
  };
  const clang::Preprocessor &Lexer = Made.Parsed->Compiler->getPreprocessor();
  const size_t First = Name.find_if(llvm::isUpper);
  for (llvm::StringRef Part = Name.substr(First).take_until(llvm::isLower); shouts(Part);
       Part = Part.drop_back()) {
    const clang::MacroInfo *Macro = Lexer.getMacroInfo(Lexer.getIdentifierInfo(Part));
    const bool IsItself =
        Macro && Macro->getNumTokens() == 1 && Lexer.getSpelling(Macro->tokens().front()) == Part;
    if (Part != Name && (!Macro || IsItself) && IsWritten(Part))
      return Part.str();
  }
  return "";
}

/// A declaration goes before any other that names it.
std::vector<Unknown> inOrderOfUse(std::vector<Unknown> Guessed) {
  for (auto Next = Guessed.begin(); Next != Guessed.end(); ++Next) {
    const auto User = std::find_if(Guessed.begin(), Next, [&](const Unknown &Each) {
      return findWord(Each.chosen().Adds.Preamble, Next->Name) != std::string_view::npos;
    });
    std::rotate(User, Next, Next + 1);
  }
  return Guessed;
}

} // namespace

bool Search::supplyPasted(const std::vector<std::string> &Names) {
  std::vector<Unknown> Guessed = Unknowns;
  std::set<std::string> Parts;
  for (const std::string &Name : Names) {
    const std::string Part = pastedPartOf(Name, *Now);
    if (Part.empty() || isGuessed(Part) || !Project.definitionsOf(Name).empty() ||
        !Parts.insert(Part).second)
      continue;
    // As in T4, convert_T, read_imageT and vloadN.
    const llvm::StringRef Before = llvm::StringRef(Name).take_front(Name.find(Part));
    const std::array Usual = Before.empty() || Before.ends_with("_") ? std::array{"float", "int"}
                             : Before.ends_with("image")             ? std::array{"f", "i"}
                                                                     : std::array{"4", "2"};
    Unknown Added{Part};
    for (const Definition &Each : Project.definitionsOf(Part))
      if (Each.Value && Added.Choices.size() < MostTries)
        Added.Choices.push_back(choiceOf(Part, Each));
    for (const char *Value : Usual)
      Added.Choices.push_back(macroChoice(Part, Value));
    Added.Rivals = {Added.Choices.back()};
    put(Guessed, std::move(Added));
  }
  if (!Parts.empty())
    adopt(std::move(Guessed));
  return !Parts.empty();
}

bool Search::supplyInclude() {
  const auto Missing = llvm::find_if(Now->Parsed->Clues, isMissingInclude);
  if (Missing == Now->Parsed->Clues.end() || isGuessed(Missing->Subject))
    return false;
  Unknown Added{Missing->Subject};
  for (const std::string &Folder : Project.foldersHolding(Added.Name))
    Added.Choices.push_back({fmt::format("'{}' is the one in '{}'", Added.Name, Folder),
                             "-I" + Folder,
                             {.IncludeFolders = {Folder}}});
  Added.Choices.push_back({fmt::format("'{}' is empty", Added.Name), "", {.Absent = {Added.Name}}});
  adopt(with(std::move(Added)));
  return true;
}

Conditionals Search::conditionalsOf(clang::FileID In) const {
  return {*Now->Parsed, In, [this, Parsed = Now->Parsed.get()](const std::string &Name) {
            const clang::Preprocessor &Lexer = Parsed->Compiler->getPreprocessor();
            return !Name.starts_with("__") && !isFixed(Name) &&
                   (isGuessed(Name) || !Lexer.getIdentifierInfo(Name)->hadMacroDefinition());
          }};
}

bool Search::select(const Conditionals &Choices, const Arm &Wanted, Verdict Better) {
  const std::vector<Setting> Settings = Choices.settingsFor(Wanted);
  std::vector<Unknown> Guessed = Unknowns;
  for (const Setting &Each : Settings) {
    Unknown Added = Each.asUnknown();
    if (!Each.IsSwitch && Each.Value)
      llvm::append_range(Added.Rivals, infer(Each.Name).Rivals);
    put(Guessed, std::move(Added));
  }
  // The arms are views into the parse that a better one replaces.
  const std::shared_ptr<Attempt> Kept = Now;
  return !Settings.empty() && adoptIf(std::move(Guessed), Better);
}

bool Search::selectDefinition(const std::string &Name) {
  const std::shared_ptr<Attempt> Before = Now;
  const clang::SourceManager &Sources = Before->Parsed->Compiler->getSourceManager();
  llvm::SetVector<clang::FileID> Files;
  for (const clang::SourceRange Each : Before->Parsed->Seen.Skipped) {
    const char *First = Sources.getCharacterData(Each.getBegin());
    if (findWord({First, Sources.getCharacterData(Each.getEnd())}, Name) != std::string_view::npos)
      Files.insert(Sources.getFileID(Each.getBegin()));
  }
  const auto Supplies = [&](const Attempt &Tried) {
    // The arm's declaration may itself fail for want of another name.
    const bool Waits = Tried.usesOf(Name).size() > Before->usesOf(Name).size() &&
                       !std::ranges::includes(unknownNames(*Before), unknownNames(Tried));
    return (Waits || !Tried.lacks(Name)) && llvm::none_of(Tried.Parsed->Clues, isMissingInclude) &&
           llvm::count_if(Tried.Hard, redefines) <= llvm::count_if(Before->Hard, redefines);
  };
  size_t Tries = 0;
  for (const clang::FileID In : Files) {
    const Conditionals Choices = conditionalsOf(In);
    for (const Arm &Each : Choices.arms())
      if (!Each.Taken && declaresName(Each, Name) && !Choices.settingsFor(Each).empty() &&
          ++Tries <= MostTries && select(Choices, Each, Supplies))
        return true;
  }
  return false;
}

size_t Search::placeFor(const std::string &Name) const {
  const std::string User = Now->firstUser(Name);
  const auto Loan = std::ranges::find(Unknowns, User, &Unknown::Name);
  return Loan != Unknowns.end() || !User.starts_with(HeaderFolder) ? Loan - Unknowns.begin() : 0;
}

/// The file has to define the name, and may lack a few of its own, but brings no other trouble.
bool Search::borrow(const std::string &Name, const std::string &Path) {
  constexpr size_t MostLacking = 24;
  if (!Borrows || Refused.contains(Path) ||
      llvm::any_of(Now->Parsed->Seen.Includes, [&](const std::string &Each) {
        return !isGuessed(Path) && realPath(Each) == realPath(Path);
      }))
    return false;
  const std::vector<Unknown> Earlier = Unknowns;
  const std::shared_ptr<Attempt> Before = Now;
  std::vector<Unknown> Guessed = Unknowns;
  size_t Place = placeFor(Name);
  // It may have been borrowed already, but pasted after a file that needs it.
  if (const auto Old = std::ranges::find(Guessed, Path, &Unknown::Name); Old != Guessed.end()) {
    if (static_cast<size_t>(Old - Guessed.begin()) <= Place)
      return false;
    Guessed.erase(Old);
  }
  const Choice Pasted{
      fmt::format("'{}' comes from '{}'", Name, Path), "-include " + Path, {.Preludes = {Path}}};
  Guessed.insert(Guessed.begin() + Place, {Path, {Pasted}});
  const auto Fits = [&](const Attempt &Tried) {
    const auto Inside = [&](const Clue &Each) { return Tried.identity(Each).second.File == Path; };
    const auto First = llvm::find_if(Tried.Parsed->Clues, Inside);
    const bool Broken = First != Tried.Parsed->Clues.end() && !isUnknownName(*First) &&
                        First->Id != clang::diag::err_pp_hash_error &&
                        llvm::none_of(Tried.around(*First),
                                      [&](const std::string &Each) { return Tried.lacks(Each); });
    return !Broken && llvm::none_of(Tried.Parsed->Clues, isMissingInclude) &&
           llvm::count_if(Tried.Hard, redefines) <= llvm::count_if(Before->Hard, redefines) &&
           llvm::count_if(unknownNames(Tried), [&](const std::string &Each) {
             return !Tried.isDeclared(Each) && Tried.firstUser(Each) == Path;
           }) <= static_cast<ptrdiff_t>(MostLacking);
  };
  if (!adoptIf(std::move(Guessed), Fits)) {
    Refused.insert(Path);
    return false;
  }
  if (!Now->lacks(Name) || selectDefinition(Name))
    return true;
  // Its declaration there may have failed for want of another name.
  if (Now->firstUser(Name) == Path && !Now->Parsed->Clues.empty() &&
      Now->identity(Now->Parsed->Clues.front()).second.File != File.Path)
    return true;
  Unknowns = Earlier;
  Now = Before;
  return false;
}

Unknown Search::infer(const std::string &Name) const {
  constexpr size_t MostStated = 6;
  Unknown Result = inferFromUses(Name, Now->Words, Now->usesOf(Name));
  const std::vector<Definition> Said = Project.definitionsOf(Name);
  const bool Computed = llvm::any_of(Said, [](const Definition &Each) { return !Each.Value; });
  std::vector<Choice> Better;
  for (const Definition &Each : Said) {
    if (Each.Value && Better.size() < MostStated)
      Better.emplace_back(choiceOf(Name, Each)).Stated = !Computed;
    else if (Each.IsFloat)
      Better.push_back(macroChoice(Name, "0.5f"));
  }
  // A template's parameter is named as briefly as some typedef elsewhere may be.
  if (Name.size() > 2 && !Result.Typed.empty())
    if (const std::optional<TypeDeclaration> Type = Project.typeNamed(Name))
      Better.push_back({fmt::format("'{}' is as in '{}'", Name, Type->File),
                        "",
                        {.Preamble = Type->Code + '\n'}});
  if (Better.empty() && Result.Typed.empty() && shouts(Name))
    if (const std::optional<int64_t> Value = Project.constantNamed(Name))
      Better.push_back(macroChoice(Name, std::to_string(*Value)));
  Result.Choices.insert(Result.Choices.begin(), Better.begin(), Better.end());
  return Result;
}

std::vector<std::string> Search::missingNames() const {
  constexpr size_t MostNames = 300;
  // These throw the parser off, so the errors after them mean little.
  std::vector<std::string> Names;
  for (const auto &[Name, Uses] : Now->Uses)
    if (Now->Words[Uses[0]].IsName && shouts(Name) && !isGuessed(Name) &&
        mustBeMacro(Name.str(), Now->Words, Uses) &&
        (!Now->isDeclared(Name) || isSplice(Name.str(), Now->Words, Uses)))
      Names.push_back(Name.str());
  if (!Names.empty())
    return Names;
  for (const Clue &Each : Now->Parsed->Clues)
    if (isUnknownName(Each) && !isGuessed(Each.Subject) &&
        !llvm::is_contained(Names, Each.Subject) && Unknowns.size() + Names.size() < MostNames)
      Names.push_back(Each.Subject);
  return Names;
}

bool Search::supplyNames() {
  const std::vector<std::string> Names = missingNames();
  if (supplyPasted(Names))
    return true;
  // A declaration that failed leaves its variable unknown too, until its type is supplied.
  const auto IsVariable = [&](const std::string &Name) {
    return Now->isDeclared(Name) && !isSplice(Name, Now->Words, Now->usesOf(Name));
  };
  const auto ByBuilder = [&](const std::string &Name) {
    const std::vector<Definition> Said = Project.definitionsOf(Name);
    return !Said.empty() && Said.front().ByBuilder;
  };
  const auto Supply = [&](auto Test) {
    std::vector<Unknown> Guessed = Unknowns;
    bool Any = false;
    for (const std::string &Name : Names) {
      if (IsVariable(Name) || !Test(Name))
        continue;
      Any = true;
      if (placeFor(Name) == 0 && !std::ranges::count(Guessed, Name, &Unknown::Name))
        Guessed.insert(Guessed.begin(), infer(Name));
      else
        put(Guessed, infer(Name));
    }
    if (Any)
      adopt(inOrderOfUse(std::move(Guessed)));
    return Any;
  };
  if (Supply([&](const std::string &Name) {
        return ByBuilder(Name) && Project.definitionsOf(Name).front().Value;
      }))
    return true;

  for (const std::string &Name : Names) {
    if (IsVariable(Name) || !Sought.insert(Name + ' ' + Now->firstUser(Name)).second)
      continue;
    if (!ByBuilder(Name) && selectDefinition(Name))
      return true;
    const bool Defined = !Project.definitionsOf(Name).empty();
    size_t Tries = 0;
    for (const Lender &Each : Project.lendersOf(Name))
      if ((ByBuilder(Name) ? Each.ByBuilder && !Each.HasKernels : !Defined || !Each.HasKernels) &&
          ++Tries <= MostTries && borrow(Name, Each.Path))
        return true;
  }

  // Until the types are known, some variables seem unknown too.
  const auto IsType = [&](const std::string &Name) {
    return !isCuda(Name) && !inferFromUses(Name, Now->Words, Now->usesOf(Name)).Typed.empty();
  };
  if (Supply(IsType))
    return true;
  const bool Whole = optionsFor(Unknowns).Absent.empty();
  Slips.clear();
  for (const std::string &Name : Names)
    if (Project.definitionsOf(Name).empty() && !IsVariable(Name) &&
        (isMisspelt(Name, *Now) || (Whole && isCuda(Name))))
      Slips.insert(Name);
  if (Supply([&](const std::string &Name) { return !Slips.contains(Name); }))
    return true;
  // What is left may be a variable that each arm of an #if declares.
  return Now->Hard.empty() && llvm::any_of(Names, [&](const std::string &Name) {
           return !Slips.contains(Name) && Sought.insert(Name).second && selectDefinition(Name);
         });
}

} // namespace kernlint
