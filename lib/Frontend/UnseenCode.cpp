#include "UnseenCode.h"

#include "Reach.h"
#include "kernlint/Frontend/Nodes.h"
#include "kernlint/Frontend/Parse.h"
#include "kernlint/Host/Tokens.h"
#include "kernlint/Language/Builtins.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"

namespace kernlint {
namespace {

using namespace clang;

StringRef textOf(clang::SourceRange Code, const SourceManager &Sources) {
  const char *First = Sources.getCharacterData(Code.getBegin());
  return {First, static_cast<size_t>(Sources.getCharacterData(Code.getEnd()) - First)};
}

/// Whether this build leaves out code there that has the name in it, or any if that is empty.
bool lacksCode(clang::SourceRange Within, StringRef Name, const ParsedFile &Parsed) {
  const SourceManager &Sources = Parsed.Compiler->getSourceManager();
  const auto IsInside = [&](clang::SourceRange Code) {
    return Sources.isPointWithin(Code.getBegin(), Sources.getExpansionLoc(Within.getBegin()),
                                 Sources.getExpansionLoc(Within.getEnd()));
  };
  const auto Names = [&](clang::SourceRange Code) {
    return IsInside(Code) &&
           (Name.empty() || findWord(textOf(Code, Sources), Name) != std::string_view::npos);
  };
  // Where another arm was taken, the author means this build to be whole.
  const auto TakesNoArm = [&](clang::SourceRange Code) {
    const StringRef Text = textOf(Code, Sources);
    const auto DirectiveIn = [](StringRef Line) { return Line.ltrim(" \t#"); };
    return Names(Code) && DirectiveIn(Text).starts_with("if") &&
           DirectiveIn(Text.rtrim().rsplit('\n').second).starts_with("endif");
  };
  return llvm::any_of(Parsed.Seen.Splices, IsInside) ||
         llvm::any_of(Parsed.Seen.Discarded, Names) ||
         llvm::any_of(Parsed.Seen.Skipped, TakesNoArm);
}

} // namespace

bool startsUnset(const VarDecl &Variable) {
  return Variable.isLocalVarDecl() && !Variable.hasInit() &&
         Variable.getASTContext().getBaseElementType(Variable.getType()).getAddressSpace() ==
             LangAS::opencl_private;
}

bool UnseenCode::isBlind(const FunctionDecl &Callee) {
  if (!Callee.getDefinition())
    return Callee.isVariadic() && builtinNamed(Callee.getName()).Is == Builtin::Kind::Unknown;
  const auto [Entry, New] = Blind.try_emplace(Callee.getDefinition());
  if (New)
    Entry->second = llvm::any_of(reachedFrom({Callee.getDefinition()}), [&](const Decl *Each) {
      return Each->hasBody() && lacksCode(Each->getBody()->getSourceRange(), "", Parsed);
    });
  return Entry->second;
}

bool UnseenCode::maySet(const VarDecl &Variable) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod());
  if (!Function)
    return true;
  if (Read.insert(Function).second)
    for (const CallExpr *Call : nodesIn<CallExpr>(Function->getBody()))
      if (const FunctionDecl *Callee = Call->getDirectCallee();
          Callee && Callee->getIdentifier() && isBlind(*Callee))
        for (const DeclRefExpr *Use : nodesIn<DeclRefExpr>(Call))
          Answers[Use->getDecl()] = true;
  const auto [Entry, New] = Answers.try_emplace(&Variable);
  if (New)
    Entry->second =
        lacksCode({Variable.getLocation(), Function->getEndLoc()}, Variable.getName(), Parsed);
  return Entry->second;
}

} // namespace kernlint
