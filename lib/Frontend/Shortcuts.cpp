#include "Shortcuts.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace kernlint {

namespace {

using clang::CXXScopeSpec;
using clang::LookupResult;
using clang::QualType;
using clang::Scope;
using clang::Sema;

/// Of the parse that is under way.
SharedBuiltins::Overloads *Known = nullptr;

/// Which overloads there are depends on the macros of extensions.
class Forgetter : public clang::PPCallbacks {
public:
  SharedBuiltins::Overloads Declared;

private:
  void MacroDefined(const clang::Token &, const clang::MacroDirective *) override {
    Declared.clear();
  }
  void MacroUndefined(const clang::Token &, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    Declared.clear();
  }
  void PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) override {
    Declared.clear();
  }
};

} // namespace

SharedBuiltins::SharedBuiltins(clang::Preprocessor &Lexer) : Outer(Known) {
  auto Watcher = std::make_unique<Forgetter>();
  Known = &Watcher->Declared;
  Lexer.addPPCallbacks(std::move(Watcher));
}

SharedBuiltins::~SharedBuiltins() { Known = Outer; }

using LookUp = bool(Sema &, LookupResult &, Scope *, CXXScopeSpec *, QualType, bool, bool);
LookUp clangsLookUp asm("__real_" KERNLINT_LOOK_UP);
LookUp ourLookUp asm("__wrap_" KERNLINT_LOOK_UP);

bool ourLookUp(Sema &Checker, LookupResult &Wanted, Scope *In, CXXScopeSpec *Qualifier,
               QualType Object, bool DeclareBuiltins, bool Entering) {
  const auto Ask = [&](bool Declare) {
    return clangsLookUp(Checker, Wanted, In, Qualifier, Object, Declare, Entering);
  };
  const clang::IdentifierInfo *Name = Wanted.getLookupName().getAsIdentifierInfo();
  if (!Known || !Name || !DeclareBuiltins || Checker.getLangOpts().CPlusPlus ||
      Wanted.isForRedeclaration() || Wanted.getLookupKind() != Sema::LookupOrdinaryName)
    return Ask(DeclareBuiltins);
  if (Ask(/*Declare=*/false))
    return true;
  const auto Entry = Known->find(Name);
  if (Entry == Known->end()) {
    const bool Found = Ask(/*Declare=*/true);
    if (Found && !Wanted.empty())
      (*Known)[Name].assign(Wanted.begin(), Wanted.end());
    return Found;
  }
  for (clang::NamedDecl *Each : Entry->second) {
    // Notes on a call that fits no overload are placed where those are.
    Each->setLocation(Wanted.getNameLoc());
    Wanted.addDecl(Each);
  }
  Wanted.resolveKind();
  return true;
}

// In C these two only give warnings, which are off, and yet take a fifth of a large file's parse.
using Check = void(Sema &, clang::Expr *, clang::SourceLocation, bool);
Check clangsCheck asm("__real_" KERNLINT_CHECK_EXPRESSION);
Check ourCheck asm("__wrap_" KERNLINT_CHECK_EXPRESSION);

void ourCheck(Sema &Checker, clang::Expr *Whole, clang::SourceLocation At, bool IsConstant) {
  if (Checker.getLangOpts().CPlusPlus)
    clangsCheck(Checker, Whole, At, IsConstant);
}

void skipSubscriptChecks() asm("__wrap_" KERNLINT_CHECK_SUBSCRIPT);
void skipSubscriptChecks() {}

} // namespace kernlint
