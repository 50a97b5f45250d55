#include "kernlint/Frontend/Arms.h"

#include "Fingerprint.h"
#include "Reach.h"
#include "Recovery/Faults.h"
#include "kernlint/Core/Lists.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Host/Strings.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

// In tokens, as for the search: about sixty builds of a small file with one kernel, of which one
// arm's guesses may take a sixth. Analysing a kernel costs about as much as starting a parse.
constexpr int64_t TourBudget = 2'400'000;
constexpr int64_t ArmBudget = TourBudget / 6;
constexpr int64_t TokensPerKernel = Search::TokensToStart;

/// Compilers and devices define these.
bool isReserved(llvm::StringRef Name) {
  return llvm::any_of(std::array{"_", "cl_", "CL_VERSION_", "CLK_", "FP_FAST_"},
                      [&](const char *Prefix) { return Name.starts_with(Prefix); }) ||
         Name == "INTELFPGA_CL" || Name == "ALTERA_CL";
}

/// An arm that only enables extensions has no code, and one that starts with #error is never built.
bool holdsCode(const Arm &Which) {
  for (size_t I = 0; I + 1 < Which.Tokens.size(); ++I) {
    const std::string_view Directive = Which.Tokens[I].InDirective ? Which.Tokens[I + 1].Text : "";
    if (Which.Tokens[I].StartsLine && Directive != "pragma" && Directive != "warning")
      return Directive != "error";
  }
  return Which.Tokens.size() == 1;
}

/// A host that is known to give a macro certain values gives it no others.
bool contradictsHost(const Setting &Wanted, const std::vector<Unknown> &Guessed) {
  const auto Known = std::ranges::find(Guessed, Wanted.Name, &Unknown::Name);
  return Known != Guessed.end() && Known->chosen().Stated &&
         llvm::none_of(Known->Choices, [&](const Choice &Each) {
           return Each.Stated && Wanted.Value &&
                  integerIn(llvm::StringRef(Each.Supply).split('=').second) == Wanted.Value;
         });
}

/// The functions of other files that no kernel calls. Headers may hold thousands, and the first
/// build has checked them.
std::vector<std::string> dormantIn(const ParsedFile &Parsed) {
  const clang::SourceManager &Sources = Parsed.Compiler->getSourceManager();
  // C++ calls functions without naming them.
  if (Parsed.Compiler->getLangOpts().CPlusPlus)
    return {};
  const auto Reached = reachedFrom(kernelsAmong(Parsed.Declarations));
  // That pragma holds for the rest of the file, but only if it is parsed.
  const auto SetsExtension = [&](const clang::FunctionDecl &Function) {
    return clang::Lexer::getSourceText(Sources.getExpansionRange(Function.getSourceRange()),
                                       Sources, Parsed.Compiler->getLangOpts())
        .contains("EXTENSION");
  };
  std::map<std::string, bool> IsNeeded;
  for (const clang::Decl *Each : Parsed.Declarations)
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Each);
        Function && Function->doesThisDeclarationHaveABody())
      IsNeeded[Function->getNameAsString()] |=
          Reached.contains(Function->getCanonicalDecl()) || SetsExtension(*Function) ||
          Sources.isWrittenInMainFile(Sources.getExpansionLoc(Function->getLocation()));
  std::vector<std::string> Names;
  for (const auto &[Name, Needed] : IsNeeded)
    if (!Needed)
      Names.push_back(Name);
  return Names;
}

bool callsDormant(const ParsedFile &Parsed) {
  return llvm::any_of(reachedFrom(kernelsAmong(Parsed.Declarations)), [](const clang::Decl *Each) {
    const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Each);
    return Function && Function->isDefined(Function) && Function->hasSkippedBody();
  });
}

} // namespace

struct ArmTour::State {
  struct Stop {
    size_t Offset = 0;
    SourceRange Range;
    std::string Selection;
    Guesswork Start;
    bool Tunes = false;
  };

  const SourceFile &File;
  std::deque<Stop> Pending;
  std::vector<Stop> Failed;
  std::vector<BuildFault> Faults;
  /// Arms, by their offsets.
  std::set<size_t> Planned;
  std::set<size_t> Compiled;
  std::map<std::string, std::set<size_t>> Analysed;
  std::set<std::string> Selections;
  int64_t Budget = TourBudget;
  std::vector<std::string> Dormant;

  /// Notes the arms that this build took, and plans a build for each that it passed by.
  void survey(const Recovered &Built, const std::string &Selection, bool Tunes) {
    const clang::CompilerInstance &Clang = *Built.Parsed->Compiler;
    const std::vector<Unknown> &Guessed = Built.Basis.Unknowns;
    const auto IsFree = [&](const std::string &Name, const Conditionals &In) {
      if (const auto Known = std::ranges::find(Guessed, Name, &Unknown::Name);
          Known != Guessed.end())
        return !Known->Selected && !isReserved(Name);
      return !isReserved(Name) && !In.defines(Name) &&
             !llvm::is_contained(Built.Options.Macros, "-U" + Name) &&
             !Clang.getPreprocessor().getIdentifierInfo(Name)->hadMacroDefinition();
    };
    const Conditionals Choices(*Built.Parsed, Clang.getSourceManager().getMainFileID(),
                               [&](const std::string &Name) { return IsFree(Name, Choices); });
    size_t WithKernels = 0;
    for (const Arm &Each : Choices.arms()) {
      if (Each.Taken)
        Compiled.insert(Each.Offset);
      if (Compiled.contains(Each.Offset) || Planned.contains(Each.Offset) ||
          (Each.Parent && !Each.Parent->Taken) || !holdsCode(Each))
        continue;
      const std::vector<Setting> Settings = Choices.settingsFor(Each);
      if (Settings.empty() ||
          llvm::any_of(Settings, [&](const Setting &One) { return contradictsHost(One, Guessed); }))
        continue;
      Stop Added{Each.Offset, Choices.placeOf(Each), Selection, Built.Basis, Tunes};
      for (const Setting &One : Settings) {
        Added.Selection += (Added.Selection.empty() ? "" : " ") + One.option();
        Added.Tunes |= !One.IsSwitch && Choices.usesInCode(One.Name);
        std::erase_if(Added.Start.Unknowns,
                      [&](const Unknown &Old) { return Old.Name == One.Name; });
        Added.Start.Unknowns.emplace_back(One.asUnknown()).Selected = true;
      }
      Planned.insert(Each.Offset);
      // A kernel that nothing else would analyse is worth more than another form of one.
      const bool AddsKernel = !kernelsNamedIn(Each.Body).empty();
      Pending.insert(AddsKernel ? Pending.begin() + WithKernels++ : Pending.end(),
                     std::move(Added));
    }
  }

  void noteKernels(const Program &Built, ArmBuild &Into) {
    for (const Kernel &Each : Built.kernels()) {
      std::set<size_t> &Forms = Analysed[Each.Declared.Name];
      if (Forms.empty())
        Into.Added.insert(Each.Declared.Name);
      if (Forms.insert(fingerprint(*Each.Code)).second)
        Into.Changed.push_back(&Each);
    }
  }

  /// Null if it does not compile.
  std::unique_ptr<Program> build(Stop At, bool Lean) {
    At.Start.Given.Dormant = Lean ? Dormant : std::vector<std::string>();
    Search Guesser(File, At.Start, ArmBudget);
    const bool Parsed = Guesser.run();
    if (Parsed && Lean && callsDormant(*Guesser.Now->Parsed))
      return build(std::move(At), /*Lean=*/false);
    Budget -= ArmBudget - Guesser.Budget;
    if (std::optional<BuildFault> Fault = selfContainedFault(*Guesser.Now, File)) {
      Fault->Selection = At.Selection;
      Faults.push_back(std::move(*Fault));
    }
    auto Built = Parsed ? std::make_unique<Program>(std::move(Guesser).result()) : nullptr;
    return Built && Built->errors().empty() ? std::move(Built) : nullptr;
  }
};

ArmTour::ArmTour(const SourceFile &File, const Program &First)
    : Self(std::make_unique<State>(State{File})) {
  if (!First.parsed().Seen.Skipped.empty())
    Self->survey(First.recovered(), "", /*Tunes=*/false);
  if (std::optional<BuildFault> Fault = faultInDoubles(First.recovered(), File))
    Self->Faults.push_back(std::move(*Fault));
  if (ArmBuild Base; !Self->Pending.empty()) {
    Self->noteKernels(First, Base);
    Self->Dormant = dormantIn(First.parsed());
  }
}

ArmTour::~ArmTour() = default;

std::optional<ArmBuild> ArmTour::next() {
  while (!Self->Pending.empty() && Self->Budget > 0) {
    State::Stop At = std::move(Self->Pending.front());
    Self->Pending.pop_front();
    if (Self->Compiled.contains(At.Offset))
      continue;
    // Arms often share a switch, which fails for the second as it did for the first.
    const bool Untried = Self->Selections.insert(At.Selection).second;
    ArmBuild Made{Untried ? Self->build(At, !Self->Dormant.empty()) : nullptr, At.Selection,
                  At.Range, At.Tunes};
    if (Made.Compiled) {
      Self->survey(Made.Compiled->recovered(), At.Selection, At.Tunes);
      Self->noteKernels(*Made.Compiled, Made);
    }
    // Guesses may have made it compile by leaving the arm out again.
    if (!Self->Compiled.contains(At.Offset))
      Self->Failed.push_back(std::move(At));
    Self->Budget -= TokensPerKernel * std::ssize(Made.Changed);
    if (!Made.Changed.empty())
      return Made;
  }
  return std::nullopt;
}

std::vector<BuildFault> ArmTour::faults() const { return Self->Faults; }

std::vector<std::string> ArmTour::limits() const {
  constexpr size_t MostNamed = 8;
  std::vector<std::string> Found;
  const auto Describe = [&](const auto &Stops, const char *Why) {
    std::map<size_t, std::string> Lines;
    for (const State::Stop &Each : Stops)
      if (!Self->Compiled.contains(Each.Offset))
        Lines[Each.Offset] = fmt::format("line {} ({})", Each.Range.Line, Each.Selection);
    const auto Named = llvm::make_second_range(Lines);
    if (!Lines.empty())
      Found.push_back(fmt::format("{} not analysed, {}: {}", counted(Lines.size(), "#if arm"), Why,
                                  listed(firstOf({Named.begin(), Named.end()}, MostNamed))));
  };
  Describe(Self->Failed, "for want of a guess that compiles");
  Describe(Self->Pending, "past the budget");
  return Found;
}

} // namespace kernlint
