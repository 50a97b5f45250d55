// Gets rid of errors that remain once every name has a guess.
#include "Recovery/Search.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr size_t MostTested = 24;

} // namespace

bool Search::mend() {
  const Clue &First = Now->Hard.empty() ? Now->Parsed->Clues.front() : *Now->Hard.front();
  const auto Target = Now->identity(First);
  const std::vector<std::string> Near = Now->around(First);
  const auto Helps = [&](const Attempt &Tried) {
    const bool Fewer =
        Now->Hard.empty() ? Tried.Hard.empty() : Tried.Hard.size() < Now->Hard.size();
    const auto Same = [&](const Clue &Each) {
      return Each.Id == Target.first && Tried.identity(Each) == Target;
    };
    return llvm::none_of(Tried.Parsed->Clues, Same) &&
           llvm::none_of(Tried.Parsed->Clues, isMissingInclude) &&
           (Fewer || (!Tried.Hard.empty() &&
                      Tried.identity(*Tried.Hard.front()).second.Line > Target.second.Line &&
                      (isStopped() || Tried.Hard.size() <= Now->Hard.size() + 2)));
  };
  const auto Turn = [&](bool Suspects) {
    for (size_t I = 0; I < Unknowns.size(); ++I) {
      const Unknown &Each = Unknowns[I];
      if (Suspects != llvm::any_of(Near, [&](const std::string &Name) {
            return Name == Each.Name || Each.Typed.contains(Name);
          }))
        continue;
      std::vector<Unknown> Turned = Unknowns;
      for (size_t &Next = Turned[I].Chosen = 0; Next < Each.Choices.size(); ++Next)
        if (Next != Each.Chosen && adoptIf(Turned, Helps))
          return true;
    }
    return false;
  };
  // A macro in a place that takes no name is not reported as unknown.
  const auto Unreported = [&](const std::string &Name) {
    if (!shouts(Name) || Now->usesOf(Name).empty() || isGuessed(Name) ||
        Now->Parsed->Compiler->getPreprocessor().isMacroDefined(Name) ||
        (Now->isDeclared(Name) && Name[0] != '$'))
      return false;
    Unknown Added = infer(Name);
    for (; Added.Chosen < Added.Choices.size(); ++Added.Chosen)
      if (adoptIf(with(Added), Helps))
        return true;
    return false;
  };
  const auto Switch = [&](const std::string &Name) {
    return llvm::any_of(std::array{"1", "32"}, [&](const char *Value) {
      return adoptIf(with({Name, {macroChoice(Name, Value)}, {macroChoice(Name, "0")}}), Helps);
    });
  };
  std::vector<std::string> Switches = switchesIn(*Now->Parsed);
  std::ranges::stable_partition(
      Switches, [&](const std::string &Name) { return llvm::is_contained(Near, Name); });
  Switches.resize(std::min(Switches.size(), MostTested));
  return (isStopped() && avoidError(First, Helps)) || Turn(true) ||
         (!isStopped() && llvm::any_of(Near, Unreported)) || llvm::any_of(Switches, Switch) ||
         Turn(false);
}

bool Search::avoidError(const Clue &Error, Verdict Helps) {
  const auto [In, Offset] =
      Now->Parsed->Compiler->getSourceManager().getDecomposedExpansionLoc(Error.At);
  const Conditionals Choices = conditionalsOf(In);
  for (const Arm *Around = Choices.around(Offset); Around; Around = Around->Parent)
    for (const Arm &Other : Choices.arms())
      if (Other.Opening == Around->Opening && &Other != Around && select(Choices, Other, Helps))
        return true;
  return false;
}

std::vector<std::string> Search::switchesIn(const ParsedFile &Parsed) const {
  std::vector<std::string> Names;
  for (const std::string &Name : llvm::reverse(Parsed.Seen.Untested))
    if (!Name.starts_with("__") && !isGuessed(Name) && !llvm::is_contained(Names, Name) &&
        !Parsed.Compiler->getPreprocessor().isMacroDefined(Name))
      Names.push_back(Name);
  return Names;
}

bool Search::inferStandard() {
  if (!optionsFor(Unknowns).Standard.empty())
    return false;
  const bool SpeaksCpp = llvm::any_of(Now->Words, [](const Word &Each) {
    return Each.Text == "template" || Each.Text == "namespace" || Each.Text == "class";
  });
  return llvm::any_of(
      SpeaksCpp ? std::vector{"CLC++2021", "CL2.0"} : std::vector{"CL2.0"},
      [&](const std::string &Name) {
        const Choice Newer{"the language is " + Name, "-cl-std=" + Name, {.Standard = Name}};
        return adoptIf(with({Name, {Newer}}), [&](const Attempt &Tried) {
          const size_t Left = Tried.Parsed->Clues.size();
          const size_t Before = Now->Parsed->Clues.size();
          return Left == 0 || Left <= Before / 2 ||
                 (Left < Before && Left - Tried.Hard.size() < Before - Now->Hard.size());
        });
      });
}

} // namespace kernlint
