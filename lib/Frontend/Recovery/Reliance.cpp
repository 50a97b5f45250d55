// Which guesses a kernel relies on: those whose values are expanded in code that it reaches.
#include "kernlint/Frontend/Reliance.h"

#include "Reach.h"
#include "Recovery/Search.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace kernlint {

void Search::noteExpansions() {
  const clang::SourceManager &Sources = Now->Parsed->Compiler->getSourceManager();
  const clang::Preprocessor &Lexer = Now->Parsed->Compiler->getPreprocessor();
  const Conditionals Choices = conditionalsOf(Sources.getMainFileID());
  // A macro that an #if asks for, even through another, can change any kernel.
  const std::set<std::string> Tested = Choices.testedMacros();
  llvm::DenseMap<clang::SourceLocation, Unknown *> BySpelling;
  for (Unknown &Each : Unknowns) {
    Each.Expansions.clear();
    const clang::MacroInfo *Macro = Lexer.getMacroInfo(Lexer.getIdentifierInfo(Each.Name));
    if (Macro && Macro->getNumTokens() > 0 && Macro->tokens().back().isLiteral() &&
        !Tested.contains(Each.Name))
      BySpelling[Macro->tokens().back().getLocation()] = &Each;
  }
  // A splice that comes through another macro is placed at that one, and may be any of them.
  const std::vector<clang::SourceRange> &Splices = Now->Parsed->Seen.Splices;
  const auto NameAt = [&](clang::SourceRange Use) {
    llvm::SmallString<32> Buffer;
    return Lexer.getSpelling(Use.getBegin(), Buffer).str();
  };
  if (llvm::all_of(Splices, [&](clang::SourceRange Use) { return isGuessed(NameAt(Use)); }))
    for (const clang::SourceRange Use : Splices)
      if (const std::string Name = NameAt(Use); !Tested.contains(Name))
        std::ranges::find(Unknowns, Name, &Unknown::Name)
            ->Expansions.push_back(Use.getBegin().getRawEncoding());
  for (const clang::SourceLocation At : Now->Places)
    if (Unknown *Source = At.isMacroID() ? BySpelling.lookup(Sources.getSpellingLoc(At)) : nullptr)
      Source->Expansions.push_back(Sources.getExpansionLoc(At).getRawEncoding());
}

std::vector<Alternative> alternativesFor(const Program &Guessed, const std::string &Kernel) {
  const clang::SourceManager &Sources = Guessed.parsed().Compiler->getSourceManager();
  if (Guessed.alternatives().empty() || Guessed.parsed().Compiler->getLangOpts().CPlusPlus)
    return Guessed.alternatives();
  std::vector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::FunctionDecl *> Named;
  for (const clang::Decl *Each : Guessed.parsed().Declarations)
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Each))
      (Function->getName() == Kernel ? Named : Functions).push_back(Function);
  const auto Reached = reachedFrom(Named);
  // By where each ends, where it starts. Locations in one file rise with their offsets.
  std::map<uint32_t, uint32_t> Unreached;
  for (const clang::FunctionDecl *Each : Functions)
    if (const clang::CharSourceRange Whole = Sources.getExpansionRange(Each->getSourceRange());
        !Reached.contains(Each->getCanonicalDecl()) && Each->getEndLoc().isFileID() &&
        Sources.isWrittenInSameFile(Whole.getBegin(), Whole.getEnd()))
      Unreached[Whole.getEnd().getRawEncoding()] = Whole.getBegin().getRawEncoding();
  const auto Matters = [&](uint32_t At) {
    const auto Around = Unreached.lower_bound(At);
    return Around == Unreached.end() || At < Around->second;
  };
  std::vector<Alternative> Found;
  const std::vector<Unknown> &Unknowns = Guessed.recovered().Basis.Unknowns;
  for (const Alternative &Each : Guessed.alternatives()) {
    const auto Source =
        std::ranges::find(Unknowns, Guessed.guesses()[Each.Guess].Name, &Unknown::Name);
    if (Source->Expansions.empty() || llvm::any_of(Source->Expansions, Matters))
      Found.push_back(Each);
  }
  return Found;
}

} // namespace kernlint
