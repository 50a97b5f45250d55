#pragma once

#include "Limits.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/Lex/Preprocessor.h"

namespace kernlint {

/// Watches the preprocessor: it notes what goes by, and keeps it within the limits.
class Lookout : public clang::PPCallbacks, public clang::CommentHandler {
public:
  Lookout(clang::Preprocessor &Lexer, Sightings &Seen, std::vector<std::string> Absent)
      : Lexer(Lexer), Seen(Seen), Absent(std::move(Absent)) {}

  void token(const clang::Token &Next);

  bool HandleComment(clang::Preprocessor &, clang::SourceRange Comment) override;
  bool FileNotFound(llvm::StringRef Name) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void MacroExpands(const clang::Token &, const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *Arguments) override;
  void SourceRangeSkipped(clang::SourceRange Range, clang::SourceLocation) override;
  void If(clang::SourceLocation, clang::SourceRange Test, ConditionValueKind) override;
  void Elif(clang::SourceLocation, clang::SourceRange Test, ConditionValueKind,
            clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &) override;

private:
  void tested(clang::SourceRange Test);

  clang::Preprocessor &Lexer;
  Sightings &Seen;
  const std::vector<std::string> Absent;
  Limits Bounds;
};

} // namespace kernlint
