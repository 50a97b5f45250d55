#include "Tokens.h"

#include "kernlint/Core/Error.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Constants such as CLK_LOCAL_MEM_FENCE and INFINITY differ between drivers, so they keep their
/// names. Returns where the one that this token comes from is named.
clang::SourceLocation builtinConstant(clang::SourceLocation At,
                                      const clang::SourceManager &Sources) {
  clang::SourceLocation Named;
  while (At.isMacroID()) {
    if (Sources.isMacroArgExpansion(At)) {
      At = Sources.getImmediateSpellingLoc(At);
      continue;
    }
    const clang::CharSourceRange Use = Sources.getImmediateExpansionRange(At);
    if (!Sources.isInSystemHeader(Sources.getSpellingLoc(At)) ||
        Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(At)) ||
        Sources.isWrittenInCommandLineFile(Sources.getSpellingLoc(At)) ||
        Sources.isWrittenInBuiltinFile(Sources.getSpellingLoc(At)) ||
        Use.getBegin() != Use.getEnd())
      break;
    At = Named = Use.getBegin();
  }
  return Named;
}

std::string loopHint(const clang::Token &Hint, const clang::Preprocessor &Lexer) {
  const auto &Info = *static_cast<const clang::PragmaLoopHintInfo *>(Hint.getAnnotationValue());
  std::string Text = "\n#pragma " + Lexer.getSpelling(Info.PragmaName);
  for (const clang::Token &Each : Info.Toks)
    Text += Each.is(clang::tok::eof) ? "" : " " + Lexer.getSpelling(Each);
  return Info.Option.is(clang::tok::identifier) ? "" : Text + "\n";
}

} // namespace

void Tokens::add(const clang::Token &Next, const clang::Preprocessor &Lexer) {
  const clang::SourceManager &Sources = Lexer.getSourceManager();
  if (Next.is(clang::tok::annot_pragma_loop_hint))
    All.push_back({.Text = loopHint(Next, Lexer), .IsLoopHint = true});
  if (Next.isAnnotation() || Next.is(clang::tok::eof) ||
      Sources.isInSystemHeader(Sources.getExpansionLoc(Next.getLocation())))
    return;
  const clang::SourceLocation Constant = builtinConstant(Next.getLocation(), Sources);
  llvm::SmallString<32> Storage;
  if (Constant.isInvalid())
    All.push_back({Lexer.getSpelling(Next)});
  else if (Constant != LastConstant)
    All.push_back({Lexer.getSpelling(Sources.getSpellingLoc(Constant), Storage).str()});
  LastConstant = Constant;
  const int Before = Depths.empty() ? 0 : Depths.back();
  if (Depths.size() < All.size()) {
    Depths.resize(All.size(), Before);
    Depths.back() += All.back().Text == "(" ? 1 : All.back().Text == ")" ? -1 : 0;
  }
  Indices[Next.getLocation()] = All.size() - 1;
}

size_t Tokens::indexOf(clang::SourceLocation At) const {
  const auto Found = Indices.find(At);
  if (Found == Indices.end())
    throw Error("part of its source could not be instrumented");
  return Found->second;
}

void Tokens::wrap(clang::SourceRange Range, const std::string &Before, const std::string &After) {
  const size_t First = indexOf(Range.getBegin());
  size_t Last = indexOf(Range.getEnd());
  // Clang ends `(float4)(x)` before its last bracket.
  while (Depths[Last] > (First ? Depths[First - 1] : 0) && Last + 1 < All.size())
    ++Last;
  prepend(First, Before);
  append(Last, After);
}

size_t Tokens::startOfDeclaration(size_t Index) const {
  while (Index > 0 && !All[Index - 1].Text.empty() && All[Index - 1].Text != ";" &&
         All[Index - 1].Text != "}")
    --Index;
  return Index;
}

size_t Tokens::startOfAttributes(size_t Index) const {
  while (Index > 0 && All[Index - 1].Text == ")") {
    size_t Open = Index - 1;
    for (int Depth = 1; Depth > 0 && Open > 0;)
      --Open, Depth += All[Open].Text == ")" ? 1 : All[Open].Text == "(" ? -1 : 0;
    if (Open == 0 || !All[Open - 1].Text.starts_with("__attribute"))
      break;
    Index = Open - 1;
  }
  return Index;
}

void Tokens::erase(size_t First, size_t Last) { std::fill(&All[First], &All[Last] + 1, Entry{}); }

void Tokens::restoreReinterpretations() {
  for (size_t I = 0; I < All.size(); ++I) {
    if (All[I].Text != "__builtin_astype")
      continue;
    const size_t Close = closerOf(I + 1);
    if (All[Close - 2].Text == ",") {
      All[I].Text = "as_" + All[Close - 1].Text;
      erase(Close - 2, Close - 1);
    }
  }
}

bool Tokens::respellHalves() {
  static const llvm::Regex Type("^(as_)?half(2|3|4|8|16)?$");
  static const llvm::Regex Literal("^[0-9.].*[hH]$");
  bool Found = false;
  for (size_t I = 0; I < All.size(); ++I) {
    std::string &Text = All[I].Text;
    if (Text.find_first_of("hH") == std::string::npos)
      continue;
    Found |=
        Text.find("_half") != std::string::npos || Text.ends_with("_imageh") || Type.match(Text);
    if (Literal.match(Text)) {
      Text = fmt::format("((half){}f)", Text.substr(0, Text.size() - 1));
      Found = true;
    } else if (Text.starts_with("as_") && Type.match(Text)) {
      All[closerOf(I + 1)].Text = fmt::format(", {})", Text.substr(strlen("as_")));
      Text = "__builtin_astype";
    }
  }
  return Found;
}

size_t Tokens::closerOf(size_t Open) const {
  return std::find(Depths.begin() + static_cast<ptrdiff_t>(Open), Depths.end(), Depths[Open] - 1) -
         Depths.begin();
}

std::string Tokens::render(bool WithLoopHints) const {
  std::string Text;
  for (const Entry &Each : All)
    if (const std::string Piece = Each.Before + Each.Text + Each.After;
        !Piece.empty() && (WithLoopHints || !Each.IsLoopHint))
      Text += Piece + (Each.Text == ";" || Each.Text == "{" || Each.Text == "}" ? "\n" : " ");
  return Text;
}

} // namespace kernlint
