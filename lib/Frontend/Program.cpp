#include "kernlint/Frontend/Program.h"

#include "AstSourceMap.h"
#include "Declarations.h"
#include "Emit.h"
#include "Features.h"
#include "Misuses.h"
#include "Prepare.h"
#include "Recovery/Recover.h"
#include "kernlint/Host/Strings.h"

#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

#include <set>

namespace kernlint {

struct Program::State : Recovered {
  explicit State(Recovered Found) : Recovered(std::move(Found)) {}

  llvm::LLVMContext Context;
  EmittedCode Code;
  std::unique_ptr<SourceMap> Sources;
  std::vector<Kernel> Kernels;
};

Program::Program(const SourceFile &File, const BuildOptions &Options, bool Recover)
    : Program(parseAndRecover(File, Options, Recover)) {}

Program::Program(Recovered Found) : Self(std::make_unique<State>(std::move(Found))) {
  const BuildOptions &Options = Self->Options;
  ParsedFile &Parsed = *Self->Parsed;
  Self->Code = emitKernels(Parsed, Self->Context);
  Self->Sources = mapToSource(Parsed, Self->Code);

  const clang::SourceManager &Sources = Parsed.Compiler->getSourceManager();
  const bool Borrows = Options.Preludes != Self->Basis.Given.Preludes;
  FeatureFinder Features(*Parsed.Places);
  MisuseFinder Misuses(Parsed);
  std::vector<llvm::Function *> Bodies;
  for (const auto &[Declaration, Body] : Self->Code.Kernels) {
    // A neighbour that was borrowed for its helpers is linted in its own right.
    if (Borrows &&
        Sources.isBeforeInTranslationUnit(Sources.getExpansionLoc(Declaration->getLocation()),
                                          Sources.getLocForStartOfFile(Sources.getMainFileID())))
      continue;
    const bool Uniform =
        !Options.NonUniformGroups &&
        Body->getFnAttribute("uniform-work-group-size").getValueAsString() == "true";
    Self->Kernels.push_back({describeKernel(*Declaration, *Parsed.Places), Body, !Uniform,
                             Features.usedBy(*Declaration), Misuses.in(*Declaration)});
    Bodies.push_back(Body);
  }
  prepareKernels(Bodies);
}

Program::~Program() = default;

const std::vector<CompilerMessage> &Program::errors() const { return parsed().Errors; }
const std::vector<Kernel> &Program::kernels() const { return Self->Kernels; }
const SourceMap &Program::sources() const { return *Self->Sources; }
const ParsedFile &Program::parsed() const { return *Self->Parsed; }
const Recovered &Program::recovered() const { return *Self; }
const BuildOptions &Program::options() const { return Self->Options; }
const std::vector<Guess> &Program::guesses() const { return Self->Guesses; }
const std::vector<Alternative> &Program::alternatives() const { return Self->Alternatives; }
const std::vector<std::string> &Program::includes() const { return parsed().Seen.Includes; }

std::vector<std::string> Program::compiledOut() const {
  const clang::CompilerInstance &Clang = *parsed().Compiler;
  std::set<std::string> Names;
  for (const clang::SourceRange Skipped : parsed().Seen.Skipped) {
    if (!Clang.getSourceManager().isWrittenInMainFile(Skipped.getBegin()))
      continue;
    const std::string_view Text =
        clang::Lexer::getSourceText(clang::CharSourceRange::getCharRange(Skipped),
                                    Clang.getSourceManager(), Clang.getLangOpts());
    if (std::vector<std::string> Found = kernelsNamedIn(Text);
        !Found.empty() && seemsToDefineKernel(Text))
      Names.insert(Found.begin(), Found.end());
  }
  for (const Kernel &Each : kernels())
    Names.erase(Each.Declared.Name);
  return {Names.begin(), Names.end()};
}

std::vector<Directive> Program::directives() const {
  const clang::SourceManager &Sources = parsed().Compiler->getSourceManager();
  const std::vector<clang::Decl *> &All = parsed().Declarations;
  std::vector<Directive> Found;
  for (const clang::SourceRange Comment : parsed().Seen.Directives) {
    const auto Chars = clang::CharSourceRange::getCharRange(Comment);
    Directive &Added = Found.emplace_back(Directive{
        parsed().Places->range(Chars),
        clang::Lexer::getSourceText(Chars, Sources, parsed().Compiler->getLangOpts()).str()});
    const auto StartOf = [&](const clang::Decl *Each) {
      return Sources.getExpansionLoc(Each->getLocation());
    };
    const auto Next = llvm::partition_point(All, [&](const clang::Decl *Each) {
      return Each->getLocation().isInvalid() ||
             Sources.isBeforeInTranslationUnit(Sources.getExpansionLoc(Each->getEndLoc()),
                                               Comment.getBegin());
    });
    // One macro may stamp out several.
    for (auto Each = Next; Each != All.end() && StartOf(*Each) == StartOf(*Next); ++Each)
      if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(*Each))
        if (Sources.isBeforeInTranslationUnit(Comment.getBegin(), StartOf(*Each)))
          Added.Above.push_back(Function->getNameAsString());
  }
  return Found;
}

std::string Program::lineAt(const SourceRange &Range) const {
  return parsed().Places->lineAt(Range);
}
std::string Program::textOf(const std::string &File) const { return parsed().Places->textOf(File); }

std::vector<SourceRange> Program::macroLevels(const SourceRange &Range) const {
  return parsed().Places->macroLevels(Range);
}

} // namespace kernlint
