#include "Shortcuts.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace kernlint {

using clang::CXXScopeSpec;
using clang::LookupResult;
using clang::QualType;
using clang::Scope;
using clang::Sema;

/// Those of one parse.
struct Answers : clang::PPCallbacks {
  /// Which overloads there are depends on the macros of extensions.
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<clang::NamedDecl *, 0>> Overloads;
  /// The parser applies a pragma some tokens later, so what one has named has no answer for good.
  std::vector<std::pair<std::string, std::optional<bool>>> Extensions;
  bool AllNamed = false;

  void MacroDefined(const clang::Token &, const clang::MacroDirective *) override {
    Overloads.clear();
  }
  void MacroUndefined(const clang::Token &, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    Overloads.clear();
  }
  void PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) override {
    Overloads.clear();
  }
  void PragmaOpenCLExtension(clang::SourceLocation, const clang::IdentifierInfo *Name,
                             clang::SourceLocation, unsigned) override {
    AllNamed |= Name->isStr("all");
    std::erase_if(Extensions, [&](const auto &Each) { return Each.first == Name->getName(); });
    Extensions.emplace_back(Name->getName(), std::nullopt);
  }
};

namespace {

/// Of the parse that is under way.
Answers *Known = nullptr;

} // namespace

RememberedLookUps::RememberedLookUps(clang::Preprocessor &Lexer) : Outer(Known) {
  auto Own = std::make_unique<Answers>();
  Known = Own.get();
  Lexer.addPPCallbacks(std::move(Own));
}

RememberedLookUps::~RememberedLookUps() { Known = Outer; }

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
  const auto Entry = Known->Overloads.find(Name);
  if (Entry == Known->Overloads.end()) {
    const bool Found = Ask(/*Declare=*/true);
    if (Found && !Wanted.empty())
      Known->Overloads[Name].assign(Wanted.begin(), Wanted.end());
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

using Test = bool(const clang::OpenCLOptions &, llvm::StringRef, const clang::LangOptions &);
Test clangsTest asm("__real_" KERNLINT_IS_AVAILABLE);
Test ourTest asm("__wrap_" KERNLINT_IS_AVAILABLE);

bool ourTest(const clang::OpenCLOptions &All, llvm::StringRef Name,
             const clang::LangOptions &Language) {
  if (!Known || Known->AllNamed)
    return clangsTest(All, Name, Language);
  for (const auto &[Each, Answer] : Known->Extensions)
    if (Each == Name)
      return Answer ? *Answer : clangsTest(All, Name, Language);
  const bool Answer = clangsTest(All, Name, Language);
  Known->Extensions.emplace_back(Name, Answer);
  return Answer;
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
