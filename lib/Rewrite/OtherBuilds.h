// What -D options could change about a kernel, which is analysed in only one build.
//
// Code that an #if leaves out has no tree, so this goes by words. From a kernel's text it follows
// each word to the macros and declarations of that name, in every arm, and on from those.
#pragma once

#include "kernlint/Frontend/Parse.h"

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace kernlint {

class OtherBuilds {
public:
  using Functions = llvm::ArrayRef<const clang::FunctionDecl *>;

  explicit OtherBuilds(const ParsedFile &Parsed);

  /// Whether any build could give the kernel, which comes first, and its helpers other code, or
  /// another caller.
  bool mayChange(Functions Code) const;
  /// Whether in any build they could use this name in a way that this one does not show.
  bool mayUse(Functions Code, llvm::StringRef Name) const;
  /// In any arm.
  bool hasMacro(llvm::StringRef Name) const { return Macros.contains(Name); }

private:
  struct Word {
    llvm::StringRef Text;
    clang::SourceLocation At;
    bool Inactive = false;
  };
  using Words = llvm::ArrayRef<Word>;
  struct Macro {
    /// With its parameters.
    std::vector<Word> Body;
    bool TakesArguments = false;
    bool Inactive = false;
    bool Conditional = false;
  };
  struct Reach {
    llvm::StringSet<> Names;
    /// It has an #if, or ## makes names that cannot be followed.
    bool HasArms = false;
    bool Pastes = false;
  };

  void readFile(clang::FileID File);
  void readDirective(Words Line, int &Depth, std::vector<Word> &Code);
  void noteInactive(Words Code);
  Words wordsOf(const clang::Decl &Declared) const;
  Reach reachOf(std::vector<Words> Pending, bool IntoDeclarations) const;
  Reach reachOf(Functions Code) const;
  /// The definitions that another build may have in place of this one's.
  std::vector<const Macro *> alternativesTo(llvm::StringRef Name) const;

  const ParsedFile &Parsed;
  const clang::SourceManager &Sources;
  /// Each file's code in all its arms. Of the directives there is a "#" for each conditional.
  std::map<clang::FileID, std::vector<Word>> Files;
  llvm::StringMap<std::vector<Macro>> Macros;
  llvm::StringMap<std::vector<const clang::Decl *>> Declarations;
  /// The names that inactive code may declare at file scope, and all that it mentions.
  llvm::StringSet<> Redeclared;
  Reach Mentioned;
  bool HasInactiveInclude = false;
};

} // namespace kernlint
