#include "Editor.h"

#include "kernlint/Frontend/Lookups.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;

const FunctionDecl &kernelNamed(const ParsedFile &Parsed, const std::string &Name) {
  if (const FunctionDecl *Found = definitionOf(Name, Parsed))
    return *Found;
  throw Unfixable();
}

bool isNamed(const Decl *Declared, StringRef Name) {
  const auto *Named = dyn_cast<NamedDecl>(Declared);
  const auto *Enumeration = dyn_cast<EnumDecl>(Declared);
  return (Named && Named->getIdentifier() && Named->getName() == Name) ||
         (Enumeration && llvm::any_of(Enumeration->enumerators(),
                                      [&](const Decl *Each) { return isNamed(Each, Name); }));
}

} // namespace

const VarDecl *variableIn(const Expr *Value) {
  const auto *Reference = Value ? dyn_cast<DeclRefExpr>(Value->IgnoreParenImpCasts()) : nullptr;
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

const Builtin &calleeOf(const CallExpr &Call) { return builtinNamed(builtinName(Call)); }

bool takesAddress(const Stmt *Node) {
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(Node);
  return Unary && Unary->getOpcode() == UO_AddrOf;
}

bool isLoop(const Stmt *Node) { return isa<ForStmt, WhileStmt, DoStmt>(Node); }

bool declares(const Stmt *Node, StringRef Name) {
  return llvm::any_of(nodesIn<DeclStmt>(Node), [&](const DeclStmt *Group) {
    return llvm::any_of(Group->decls(), [&](const Decl *Each) { return isNamed(Each, Name); });
  });
}

Editor::Editor(const ParsedFile &Parsed, const SourceFile &File, const KernelFacts &Facts,
               std::unique_ptr<const OtherBuilds> &Builds)
    : Facts(Facts), Kernel(kernelNamed(Parsed, Facts.Declared.Name)),
      Context(Kernel.getASTContext()), Parsed(Parsed), Builds(Builds), File(File), Text(File.Text),
      LineEnd(Text.contains("\r\n") ? "\r\n" : "\n"), Functions{&Kernel} {
  // C++ has too many ways to act at a distance for these proofs.
  require(!Context.getLangOpts().CPlusPlus);
  for (size_t I = 0; I < Functions.size(); ++I) {
    for (const Stmt *Node : nodesIn<Stmt>(Functions[I]->getBody())) {
      for (const Stmt *Child : Node->children())
        if (Child)
          Parents[Child] = Node;
      const auto *Reference = dyn_cast<DeclRefExpr>(Node);
      if (!Reference)
        continue;
      Uses[Reference->getDecl()].push_back(Reference);
      const auto *Helper = dyn_cast<FunctionDecl>(Reference->getDecl());
      if (Helper && Helper->getDefinition() &&
          !llvm::is_contained(Functions, Helper->getDefinition()))
        Functions.push_back(Helper->getDefinition());
    }
  }
}

std::vector<const Stmt *> Editor::pathFrom(const Stmt *Node) const {
  std::vector<const Stmt *> Path;
  for (; Node; Node = parentOf(Node))
    Path.push_back(Node);
  return Path;
}

const Stmt *Editor::statementOf(const Stmt *Node) const {
  while (!isa<CompoundStmt>(required(parentOf(Node))))
    Node = parentOf(Node);
  return Node;
}

std::vector<const DeclRefExpr *> Editor::usesOf(const VarDecl *Variable) const {
  return Uses.lookup(Variable);
}

bool Editor::isRead(const Expr *Place) const {
  const Stmt *Above = parentOf(Place);
  if (isa_and_nonnull<ParenExpr, ExtVectorElementExpr, MemberExpr>(Above))
    return isRead(cast<Expr>(Above));
  const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Above);
  return Cast && Cast->getCastKind() == CK_LValueToRValue;
}

bool Editor::isAddressed(const Expr *Place) const {
  const Stmt *Above = parentOf(Place);
  return isa_and_nonnull<ParenExpr, MemberExpr>(Above) ? isAddressed(cast<Expr>(Above))
                                                       : takesAddress(Above);
}

bool Editor::changes(const VarDecl *Variable) const {
  return !llvm::all_of(usesOf(Variable), [&](const DeclRefExpr *Each) { return isRead(Each); });
}

bool Editor::hasAddressTaken(const VarDecl *Variable) const {
  return llvm::any_of(usesOf(Variable), [&](const Expr *Use) { return isAddressed(Use); });
}

bool Editor::hasOtherUsers() const { return Kernel.isReferenced() || Kernel.getPreviousDecl(); }

std::pair<size_t, size_t> Editor::bytesOf(clang::SourceRange Tokens) const {
  const SourceManager &Sources = Context.getSourceManager();
  // An argument may be used twice by its macro, so only a whole macro call can be edited.
  require(!Sources.isMacroArgExpansion(Tokens.getBegin()) &&
          !Sources.isMacroArgExpansion(Tokens.getEnd()));
  const CharSourceRange Chars = Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Tokens),
                                                         Sources, Context.getLangOpts());
  require(Chars.isValid() && Sources.isWrittenInMainFile(Chars.getBegin()));
  return {Sources.getFileOffset(Chars.getBegin()), Sources.getFileOffset(Chars.getEnd())};
}

std::pair<size_t, size_t> Editor::bytesOf(const Stmt *Statement) const {
  const auto [From, To] = bytesOf(
      Context.getSourceManager().getExpansionRange(Statement->getSourceRange()).getAsRange());
  require(Statement->getBeginLoc().isFileID() ||
          bytesOf(Statement->getSourceRange()).first == From);
  const size_t Next = Text.find_first_not_of(" \t\r\n", To);
  require(Text[To - 1] == ';' || Text[To - 1] == '}' || Text.substr(Next).starts_with(";"));
  return {From, Text.substr(Next).starts_with(";") ? Next + 1 : To};
}

std::optional<StringRef> Editor::indentAt(size_t Offset) const {
  const StringRef Before = Text.slice(Text.rfind('\n', Offset) + 1, Offset);
  return Before.trim().empty() ? std::optional(Before) : std::nullopt;
}

void Editor::edit(size_t From, size_t To, std::string New) {
  const SourceLocation Start =
      Context.getSourceManager().getLocForStartOfFile(Context.getSourceManager().getMainFileID());
  Edit Added{Parsed.Places->range(CharSourceRange::getCharRange(Start.getLocWithOffset(From),
                                                                Start.getLocWithOffset(To))),
             std::move(New), From, To - From};
  if (!File.Stretches.empty()) {
    // In a host's string, only text that needs no escape, and only where the string is verbatim.
    const Stretch First = File.originOf(From);
    const Stretch Last = File.originOf(std::max(To, From + 1) - 1);
    require(Added.Text.find_first_of("\n\"\\%{}") == std::string::npos &&
            Added.Range.File == File.Path && Last.Origin == First.Origin &&
            Last.OriginOffset - First.OriginOffset == Last.Offset - From &&
            StringRef(File.Origins[First.Origin].Text)
                .substr(First.OriginOffset)
                .starts_with(Text.slice(From, To)));
    Added.Offset = First.OriginOffset;
  }
  Edits.push_back(std::move(Added));
}

std::string Editor::textOf(clang::SourceRange Tokens) const {
  const auto [From, To] = bytesOf(Tokens);
  return Text.slice(From, To).str();
}

void Editor::replace(clang::SourceRange Tokens, std::string New) {
  edit(bytesOf(Tokens).first, bytesOf(Tokens).second, std::move(New));
}
void Editor::before(clang::SourceRange Tokens, std::string New) {
  edit(bytesOf(Tokens).first, bytesOf(Tokens).first, std::move(New));
}
void Editor::after(clang::SourceRange Tokens, std::string New) {
  edit(bytesOf(Tokens).second, bytesOf(Tokens).second, std::move(New));
}

void Editor::extend(const Expr *Operand, const std::string &Tail) {
  const auto *Binary = dyn_cast<BinaryOperator>(Operand->IgnoreImpCasts());
  const bool Loose = isa<ConditionalOperator>(Operand->IgnoreImpCasts()) ||
                     (Binary && Binary->getOpcode() > (Tail.starts_with(" |") ? BO_Or : BO_Sub));
  if (Loose)
    before(Operand->getSourceRange(), "(");
  after(Operand->getSourceRange(), (Loose ? ")" : "") + Tail);
}

void Editor::lineBefore(const Stmt *Neighbour, const std::string &New) {
  const size_t At = bytesOf(Neighbour).first;
  const std::optional<StringRef> Indent = indentAt(At);
  // A comment directly above a statement stays with it.
  size_t Start = At - (Indent ? Indent->size() : 0);
  for (size_t Above = 0;
       Indent && Start > 0 &&
       Text.slice(Above = Text.rfind('\n', Start - 1) + 1, Start).ltrim().starts_with("//");)
    Start = Above;
  edit(Start, Start, Indent ? Indent->str() + New + LineEnd : New + ' ');
}

void Editor::lineAfter(const Stmt *Neighbour, const std::string &New) {
  const auto [From, To] = bytesOf(Neighbour);
  const StringRef Rest = Text.slice(To, Text.find_first_of("\r\n", To));
  const std::optional<StringRef> Indent = indentAt(From);
  if (Indent && (Rest.trim().empty() || Rest.ltrim().starts_with("//")))
    edit(To + Rest.size(), To + Rest.size(), LineEnd + Indent->str() + New);
  else
    edit(To, To, ' ' + New);
}

void Editor::erase(const Stmt *Statement) {
  require(isa_and_nonnull<CompoundStmt>(parentOf(Statement)));
  const auto [From, To] = bytesOf(Statement);
  const size_t Next = Text.find_first_not_of(" \t\r", To);
  const std::optional<StringRef> Indent = indentAt(From);
  if (Indent && Text[Next] == '\n')
    edit(From - Indent->size(), Next + 1, "");
  else
    edit(From, Text.find_first_not_of(" \t", To), "");
}

void Editor::wrap(const CompoundStmt *Block, const std::vector<std::string> &Opening) {
  require(!Block->body_empty());
  const size_t Open = bytesOf(clang::SourceRange(Block->getLBracLoc())).second;
  const size_t Close = bytesOf(clang::SourceRange(Block->getRBracLoc())).first;
  const std::optional<StringRef> Inner = indentAt(bytesOf(Block->body_front()).first);
  const std::optional<StringRef> Outer = indentAt(Close);
  if (!Inner || !Outer) {
    edit(Open, Open, fmt::format(" {}", fmt::join(Opening, " ")));
    return edit(Close, Close, "} ");
  }
  const std::string Step = Inner->substr(Outer->size()).str();
  const size_t First = Text.find('\n', Open) + 1;
  const size_t Last = Close - Outer->size();
  require(!Text.slice(Open, First).contains("/*"));
  std::string Head;
  for (const std::string &Line : Opening)
    Head += Inner->str() + (Head.empty() ? "" : Step) + Line + LineEnd;
  edit(First, First, Head);
  for (size_t Start = First; Start < Last; Start = Text.find('\n', Start) + 1)
    if (!StringRef("#\r\n").contains(Text[Start]) &&
        !Text.take_front(Start).rtrim("\r\n").ends_with("\\"))
      edit(Start, Start, Step);
  edit(Last, Last, Inner->str() + "}" + LineEnd);
}

bool Editor::isLocalName(StringRef Name) const {
  return declares(Kernel.getBody(), Name) ||
         llvm::any_of(Kernel.parameters(), [&](const Decl *Each) { return isNamed(Each, Name); });
}

std::string Editor::freshName(const std::string &Wanted) {
  const auto IsTaken = [&](const std::string &Name) {
    const auto Known = Context.Idents.find(Name);
    const auto Named = [&](const Decl *Each) { return isNamed(Each, Name); };
    return builds().hasMacro(Name) || (Known != Context.Idents.end() &&
                                       (Known->second->hadMacroDefinition() || isLocalName(Name) ||
                                        llvm::any_of(Parsed.Declarations, Named)));
  };
  std::string Name = Wanted;
  for (int Number = 2; IsTaken(Name) || llvm::is_contained(NewNames, Name); ++Number)
    Name = fmt::format("{}{}", Wanted, Number);
  return NewNames.emplace_back(Name);
}

const OtherBuilds &Editor::builds() const {
  if (!Builds)
    Builds = std::make_unique<OtherBuilds>(Parsed);
  return *Builds;
}

bool Editor::holdsInEveryBuild() const {
  if (!RestsOn)
    return !builds().mayChange(Functions);
  return llvm::none_of(
      *RestsOn, [&](const VarDecl *Each) { return builds().mayUse(Functions, Each->getName()); });
}

bool Editor::usesShadowedBuiltin(StringRef Code) const {
  const auto IsPart = [](char Byte) { return isAsciiIdentifierContinue(Byte); };
  while (!(Code = Code.drop_until(IsPart)).empty()) {
    const StringRef Name = Code.take_while(IsPart);
    Code = Code.drop_front(Name.size());
    const auto Named = [&](const Decl *Each) { return isNamed(Each, Name); };
    // No variable can be called, so such a name is meant as a built-in.
    if (isLocalName(Name) &&
        (Code.starts_with("(") || llvm::any_of(Parsed.Declarations, [&](const Decl *Each) {
           return isa<TypedefDecl>(Each) && Named(Each);
         })))
      return true;
  }
  return false;
}

Fix Editor::safe(std::string Title) {
  require(!Edits.empty() && holdsInEveryBuild() &&
          llvm::none_of(Edits, [&](const Edit &Each) { return usesShadowedBuiltin(Each.Text); }));
  std::ranges::stable_sort(
      Edits, {}, [](const Edit &Each) { return std::pair(Each.Offset, Each.Length > 0); });
  Fix Result{std::move(Title), /*Safe=*/true};
  for (Edit &Each : Edits) {
    Edit *Last = Result.Edits.empty() ? nullptr : &Result.Edits.back();
    require(!Last || Last->Offset + Last->Length <= Each.Offset);
    if (!Last || Last->Offset + Last->Length < Each.Offset) {
      Result.Edits.push_back(std::move(Each));
      continue;
    }
    Last->Text += Each.Text;
    Last->Length += Each.Length;
    Last->Range.EndLine = Each.Range.EndLine;
    Last->Range.EndColumn = Each.Range.EndColumn;
  }
  return Result;
}

Fix Editor::unsafe(std::string Title, std::string Caution, LaunchChange Relaunch) {
  return {std::move(Title), /*Safe=*/false, std::move(Caution), safe("").Edits,
          std::move(Relaunch)};
}

} // namespace kernlint
