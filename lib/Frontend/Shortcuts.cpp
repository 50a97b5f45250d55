#include "Shortcuts.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace kernlint {

bool clangsLookUp(clang::Sema &, clang::LookupResult &) asm("__real_" KERNLINT_LOOK_UP_BUILTIN);
bool ourLookUp(clang::Sema &, clang::LookupResult &) asm("__wrap_" KERNLINT_LOOK_UP_BUILTIN);
bool ourLookUp(clang::Sema &Checker, clang::LookupResult &Wanted) {
  return SharedBuiltins::lookUp(Checker, Wanted);
}

// These two only give warnings, which are off, and yet take a fifth of a large file's parse.
void skipExpressionChecks() asm("__wrap_" KERNLINT_CHECK_EXPRESSION);
void skipExpressionChecks() {}
void skipSubscriptChecks() asm("__wrap_" KERNLINT_CHECK_SUBSCRIPT);
void skipSubscriptChecks() {}

/// Which overloads there are depends on the macros of extensions.
class SharedBuiltins::Forgetter : public clang::PPCallbacks {
public:
  Overloads Declared;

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

SharedBuiltins::Overloads *SharedBuiltins::Known = nullptr;

SharedBuiltins::SharedBuiltins(clang::Preprocessor &Lexer) : Outer(Known) {
  auto Watcher = std::make_unique<Forgetter>();
  Known = &Watcher->Declared;
  Lexer.addPPCallbacks(std::move(Watcher));
}

SharedBuiltins::~SharedBuiltins() { Known = Outer; }

bool SharedBuiltins::lookUp(clang::Sema &Checker, clang::LookupResult &Wanted) {
  const clang::IdentifierInfo *Name = Wanted.getLookupName().getAsIdentifierInfo();
  // An author's own declaration may be joined to what is found, so that gets its own.
  if (!Known || !Name || Wanted.isForRedeclaration() || !Wanted.empty() ||
      Wanted.getLookupKind() != clang::Sema::LookupOrdinaryName)
    return clangsLookUp(Checker, Wanted);
  const auto Entry = Known->find(Name);
  if (Entry == Known->end()) {
    const bool Found = clangsLookUp(Checker, Wanted);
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

} // namespace kernlint
