#include "kernlint/Frontend/Locator.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Host/Tokens.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <algorithm>

namespace kernlint {
std::string asUtf8(llvm::StringRef Bytes) {
  Bytes.consume_front(ByteOrderMark);
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

Locator::Locator(clang::SourceManager &Sources, const clang::LangOptions &Language, SourceFile File)
    : Sources(Sources), Language(Language), Main(std::move(File)) {
  for (const SourceFile &Each : Main.Origins)
    Origins.push_back(Sources.createFileID(llvm::MemoryBufferRef(Each.Text, Each.Path)));
  if (Origins.empty())
    Named.emplace(asUtf8(Main.Path), Sources.getMainFileID());
}

clang::CharSourceRange Locator::inFile(clang::SourceRange Tokens) const {
  if (Tokens.isInvalid())
    return {};
  // This keeps an expression that is written whole in a macro's argument.
  const clang::CharSourceRange Exact = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(Tokens), Sources, Language);
  return Exact.isValid()
             ? Exact
             : clang::Lexer::getAsCharRange(Sources.getExpansionRange(Tokens), Sources, Language);
}

unsigned Locator::column(clang::FileID File, unsigned Offset) const {
  const unsigned Bytes = Sources.getColumnNumber(File, Offset) - 1;
  return 1 + widthOf(asUtf8(Sources.getBufferData(File).substr(Offset - Bytes, Bytes)));
}

SourceRange Locator::range(clang::SourceRange Tokens) const { return range(inFile(Tokens)); }

SourceRange Locator::range(clang::CharSourceRange Chars) const {
  auto [File, Begin] = Sources.getDecomposedLoc(Chars.getBegin());
  auto [EndFile, End] = Sources.getDecomposedLoc(Chars.getEnd());
  if (File.isInvalid() || !Sources.getFileEntryRefForID(File)) {
    File = Sources.getMainFileID();
    Begin = End = 0;
  }
  if (EndFile != File || End < Begin)
    End = Begin;
  llvm::SmallString<128> Name = Sources.getFileEntryRefForID(File)->getNameAsRequested();
  if (File != Sources.getMainFileID())
    llvm::sys::path::remove_dots(Name);
  if (File == Sources.getMainFileID() && !Origins.empty()) {
    const Stretch First = Main.originOf(Begin);
    const Stretch Last = Main.originOf(std::max(End, Begin + 1) - 1);
    const bool Spans =
        End > Begin && Last.Origin == First.Origin && Last.OriginOffset >= First.OriginOffset;
    File = Origins[First.Origin];
    Name = Main.Origins[First.Origin].Path;
    Begin = First.OriginOffset;
    End = Spans ? std::min(Last.OriginOffset + 1, Main.Origins[First.Origin].Text.size()) : Begin;
  }
  const std::string &Path = Named.emplace(asUtf8(Name), File).first->first;
  return {Path, Sources.getLineNumber(File, Begin), column(File, Begin),
          Sources.getLineNumber(File, End), column(File, End)};
}

Site Locator::site(clang::SourceRange Tokens) const {
  const clang::CharSourceRange Chars = inFile(Tokens);
  llvm::SmallVector<llvm::StringRef> Words;
  if (Chars.isValid())
    llvm::SplitString(clang::Lexer::getSourceText(Chars, Sources, Language), Words);
  llvm::erase(Words, "\\");
  Site Result{range(Chars), asUtf8(llvm::join(Words, " "))};
  if (Tokens.getBegin().isMacroID())
    FromMacros.emplace(Result.Range, Tokens.getBegin());
  return Result;
}

std::vector<SourceRange> Locator::macroLevels(const SourceRange &Range) const {
  std::vector<SourceRange> Levels;
  const auto Found = FromMacros.find(Range);
  for (clang::SourceLocation At = Found == FromMacros.end() ? clang::SourceLocation()
                                                            : Found->second;
       At.isMacroID(); At = Sources.getImmediateExpansionRange(At).getBegin())
    Levels.push_back(range(Sources.getSpellingLoc(At)));
  return Levels;
}

std::string Locator::textOf(const std::string &File) const {
  const auto Found = Named.find(File);
  return Found == Named.end() ? "" : asUtf8(Sources.getBufferData(Found->second));
}

std::string Locator::macroAt(clang::SourceLocation Where) const {
  return Where.isMacroID() ? clang::Lexer::getImmediateMacroName(Where, Sources, Language).str()
                           : "";
}

std::string Locator::lineAt(const SourceRange &Range) const {
  const auto Found = Named.find(Range.File);
  if (Found == Named.end())
    return "";
  const clang::SourceLocation Start = Sources.translateLineCol(Found->second, Range.Line, 1);
  return asUtf8(Sources.getBufferData(Found->second)
                    .substr(Sources.getFileOffset(Start))
                    .take_until([](char Byte) { return Byte == '\n' || Byte == '\r'; }));
}

} // namespace kernlint
