#include "Recovery/Attempt.h"

#include "kernlint/Host/Tokens.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

namespace kernlint {

using llvm::StringRef;
namespace diag = clang::diag;

bool isUnknownName(const Clue &Error) {
  return llvm::is_contained(std::initializer_list<unsigned>{diag::err_undeclared_var_use,
                                                            diag::err_unknown_typename,
                                                            diag::warn_builtin_unknown,
                                                            diag::ext_implicit_function_decl_c99},
                            Error.Id);
}

bool isMissingInclude(const Clue &Error) {
  return Error.Id == diag::err_pp_file_not_found ||
         Error.Id == diag::err_pp_file_not_found_angled_include_not_fatal;
}

bool isAboutMeaning(const Clue &Error) {
  return !isUnknownName(Error) && Error.Id >= diag::DIAG_START_SEMA &&
         !llvm::is_contained(
             std::initializer_list<unsigned>{
                 diag::err_opencl_requires_extension, diag::err_opencl_half_declaration,
                 diag::err_opencl_half_load_store, diag::ext_missing_type_specifier,
                 diag::err_param_redefinition, diag::err_redefinition,
                 diag::err_redefinition_different_type, diag::err_redefinition_different_typedef,
                 diag::err_conflicting_types},
             Error.Id);
}

std::vector<std::string> namesIn(StringRef Line) {
  std::vector<std::string> Names;
  for (const std::string_view Word : wordsIn(Line))
    if (!llvm::is_contained(Names, Word))
      Names.emplace_back(Word);
  return Names;
}

Attempt::Attempt(const SourceFile &File, const BuildOptions &Options) {
  int Braces = 0;
  // Each name's place in `Uses`, and whether it is a type.
  llvm::DenseMap<const clang::IdentifierInfo *, std::pair<ptrdiff_t, bool>> Named;
  Parsed = std::make_unique<ParsedFile>(
      File, Options, [&](const clang::Token &Next, const clang::Preprocessor &) {
        static const llvm::Regex Builtin(
            "^(u?(char|short|int|long)|float|double|half)(2|3|4|8|16)?$|_t$");
        if (Next.isAnnotation() || Next.is(clang::tok::eof))
          return;
        const char *Mark = clang::tok::getPunctuatorSpelling(Next.getKind());
        const clang::IdentifierInfo *Name =
            Mark || Next.isLiteral() ? nullptr : Next.getIdentifierInfo();
        const StringRef Text = Mark   ? Mark
                               : Name ? Name->getName()
                               : Next.isLiteral() && Next.getLiteralData()
                                   ? StringRef(Next.getLiteralData(), Next.getLength())
                                   : "?";
        bool IsType = false;
        if (Name) {
          const auto [Entry, New] = Named.try_emplace(Name, Uses.size(), false);
          if (New) {
            Uses.insert({Text, {}});
            Entry->second.second =
                Text == "void" || Text == "unsigned" || Text == "bool" || Builtin.match(Text);
          }
          Uses.begin()[Entry->second.first].second.push_back(Words.size());
          IsType = Entry->second.second;
        }
        Places.push_back(Next.getLocation());
        Words.push_back({Text, Next.is(clang::tok::identifier) && !IsType, IsType,
                         Next.isAtStartOfLine(), Braces > 0});
        Braces += Next.is(clang::tok::l_brace) - Next.is(clang::tok::r_brace);
      });
  for (const Clue &Each : Parsed->Clues)
    if (!isUnknownName(Each) && !isMissingInclude(Each))
      Hard.push_back(&Each);
}

std::vector<std::string> Attempt::around(const Clue &Error) const {
  constexpr size_t Reach = 24;
  constexpr unsigned LinesAbove = 3;
  const size_t At = llvm::find(Places, Error.At) - Places.begin();
  std::string Text;
  const auto Ends = [&](size_t I) {
    return I >= Words.size() || (I != At && Words[I].Text == ";");
  };
  for (const ptrdiff_t Step : {-1, 1})
    for (size_t I = At, Count = 0; !Ends(I) && Count < Reach; I += Step, ++Count)
      Text += Words[I].Text.str() + ' ';
  SourceRange Line = Parsed->Places->range(Error.At);
  for (unsigned Up = 0;
       Up <= (Error.Id == diag::err_pp_hash_error ? LinesAbove : 0) && Line.Line > 0;
       ++Up, --Line.Line)
    Text += Parsed->Places->lineAt(Line) + ' ';
  return namesIn(Text);
}

llvm::ArrayRef<size_t> Attempt::usesOf(StringRef Name) const {
  const auto Found = Uses.find(Name);
  return Found == Uses.end() ? llvm::ArrayRef<size_t>() : llvm::ArrayRef(Found->second);
}

bool Attempt::lacks(const std::string &Name) const {
  return llvm::any_of(
             Parsed->Clues,
             [&](const Clue &Each) { return isUnknownName(Each) && Each.Subject == Name; }) ||
         (shouts(Name) && mustBeMacro(Name, Words, usesOf(Name)));
}

bool Attempt::standsByItself(const Clue &Error) const {
  const size_t At = llvm::find(Places, Error.At) - Places.begin();
  if (!isAboutMeaning(Error) || At == Places.size())
    return false;
  size_t First = At;
  while (First > 0 && !Words[First].StartsLine)
    --First;
  for (size_t I = First; I < Words.size() && (I == First || !Words[I].StartsLine); ++I) {
    const auto IsKeyword = [&](size_t At) {
      return !Words[At].IsName && clang::isAsciiIdentifierStart(Words[At].Text.front()) &&
             Words[At].Text != "return";
    };
    const bool Declared =
        I > First && (IsKeyword(I - 1) || (Words[I - 1].Text == "*" && IsKeyword(I - 2)));
    if (Places[I].isMacroID() || (Words[I].IsName && !Declared))
      return false;
  }
  return true;
}

std::string Attempt::firstUser(StringRef Name) const {
  return usesOf(Name).empty() ? "" : Parsed->Places->range(Places[usesOf(Name).front()]).File;
}

std::pair<unsigned, SourceRange> Attempt::identity(const Clue &Error) const {
  return {Error.Id, Parsed->Places->range(Error.At)};
}

bool Attempt::isDeclared(StringRef Name) const {
  for (const size_t I : usesOf(Name)) {
    if (I < 2 || I + 1 == Words.size() || Words[I - 1].Text == "." || Words[I - 1].Text == "->")
      continue;
    const Word &Before = Words[I - (Words[I - 1].Text == "*" && Words[I - 2].IsType ? 2 : 1)];
    const StringRef After = Words[I + 1].Text;
    if (After == "=" || (After == "__attribute__" && !shouts(Name)) ||
        ((Before.IsType || Before.IsName) &&
         (After == "," || After == ";" || After == ")" || After == "[")))
      return true;
  }
  return false;
}

} // namespace kernlint
