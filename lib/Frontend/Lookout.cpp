#include "Lookout.h"

#include "kernlint/Frontend/Arguments.h"
#include "kernlint/Host/Tokens.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/MacroArgs.h"

namespace kernlint {

void Lookout::token(const clang::Token &Next) {
  ++Seen.Tokens;
  Bounds.countToken(Next.getKind());
}

bool Lookout::HandleComment(clang::Preprocessor &, clang::SourceRange Comment) {
  const llvm::StringRef Text(Lexer.getSourceManager().getCharacterData(Comment.getBegin()),
                             Comment.getEnd().getRawEncoding() -
                                 Comment.getBegin().getRawEncoding());
  if (Text.contains("NOLINT") || Text.contains("kernlint:"))
    Seen.Directives.push_back(Comment);
  return false;
}

bool Lookout::FileNotFound(llvm::StringRef Name) { return llvm::is_contained(Absent, Name); }

void Lookout::LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                               clang::SrcMgr::CharacteristicKind, clang::FileID,
                               clang::SourceLocation) {
  const clang::SourceManager &Sources = Lexer.getSourceManager();
  const clang::OptionalFileEntryRef Entered = Sources.getFileEntryRefForID(File);
  if (Reason != LexedFileChangeReason::EnterFile || !Entered)
    return;
  Bounds.countInclude();
  if (File != Sources.getMainFileID() && !Entered->getName().starts_with(HeaderFolder) &&
      !llvm::is_contained(Seen.Includes, Entered->getName()))
    Seen.Includes.push_back(Entered->getName().str());
}

void Lookout::MacroExpands(const clang::Token &, const clang::MacroDefinition &Macro,
                           clang::SourceRange Use, const clang::MacroArgs *Arguments) {
  size_t Size = Macro.getMacroInfo()->getNumTokens();
  const clang::SourceManager &Sources = Lexer.getSourceManager();
  if (Size == 0 && Sources.isWrittenInCommandLineFile(Macro.getMacroInfo()->getDefinitionLoc()))
    Seen.Splices.push_back(Sources.getExpansionRange(Use).getAsRange());
  else if (Size == 0 && Arguments)
    Seen.Discarded.push_back(Sources.getExpansionRange(Use).getAsRange());
  for (unsigned I = 0; Arguments && I < Arguments->getNumMacroArguments(); ++I)
    Size += clang::MacroArgs::getArgLength(Arguments->getUnexpArgument(I));
  Bounds.countExpansion(Size);
}

void Lookout::SourceRangeSkipped(clang::SourceRange Range, clang::SourceLocation) {
  if (!Lexer.getSourceManager().isInSystemHeader(Range.getBegin()))
    Seen.Skipped.push_back(Range);
}

void Lookout::tested(clang::SourceRange Test) {
  const clang::SourceManager &Sources = Lexer.getSourceManager();
  if (Test.isInvalid() || Sources.isInSystemHeader(Test.getBegin()))
    return;
  const char *Start = Sources.getCharacterData(Sources.getExpansionLoc(Test.getBegin()));
  const char *End = Start;
  while (*End && (*End != '\n' || End[-1] == '\\') &&
         (End[0] != '/' || (End[1] != '/' && End[1] != '*')))
    ++End;
  for (const std::string_view Word : wordsIn({Start, End}))
    if (!clang::isDigit(Word[0]) && Word != "defined" && !Lexer.isMacroDefined(Word))
      Seen.Untested.emplace_back(Word);
}

void Lookout::If(clang::SourceLocation, clang::SourceRange Test, ConditionValueKind) {
  tested(Test);
}

void Lookout::Elif(clang::SourceLocation, clang::SourceRange Test, ConditionValueKind Value,
                   clang::SourceLocation) {
  if (Value != CVK_NotEvaluated)
    tested(Test);
}

void Lookout::Ifdef(clang::SourceLocation, const clang::Token &Name,
                    const clang::MacroDefinition &) {
  tested(Name.getLocation());
}

void Lookout::Ifndef(clang::SourceLocation, const clang::Token &Name,
                     const clang::MacroDefinition &) {
  tested(Name.getLocation());
}

} // namespace kernlint
