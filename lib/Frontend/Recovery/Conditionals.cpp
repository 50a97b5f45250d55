#include "Recovery/Conditionals.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace kernlint {

std::string Setting::option() const {
  return !Value ? "-U" + Name : IsSwitch ? "-D" + Name : fmt::format("-D{}={}", Name, *Value);
}

Unknown Setting::asUnknown() const {
  if (!Value)
    return {Name, {{fmt::format("'{}' is not defined", Name), option(), {{option()}}}}};
  if (!Open)
    return {Name, {macroChoice(Name, std::to_string(*Value))}, {macroChoice(Name, "0")}};
  // Defined as itself, it is still an unknown name to the parser.
  return {
      .Name = Name,
      .Choices = {{fmt::format("'{}' is defined", Name), option(), macroChoice(Name, Name).Adds}},
      .Open = true};
}

/// The conditions on the way to one arm, over the free macros.
class Conditionals::Puzzle {
public:
  Puzzle(const Conditionals &File, const Arm &Wanted)
      : File(File), Lexer(File.Parsed.Compiler->getPreprocessor()) {
    for (const Arm *Outer = &Wanted; Outer; Outer = Outer->Parent)
      for (const Arm *Each = Outer; Each; Each = Each->Previous)
        add(*Each, Each == Outer);
  }

  auto names() const { return llvm::make_first_range(Macros); }

  std::vector<Setting> solve() {
    // A long row of `defined` is beyond the search, so the second start has them all.
    for (const bool AllDefined : {false, true}) {
      for (auto &[Name, Each] : Macros)
        Each.Value = AllDefined && Each.Needed && !Each.Was ? 1 : Each.Was;
      Steps = 0;
      for (unsigned Changes = 0; Changes <= MostChanges; ++Changes)
        if (search(Macros.begin(), Changes))
          return changes();
    }
    return {};
  }

private:
  static constexpr unsigned MostChanges = 3;
  static constexpr unsigned MostSteps = 2000;
  /// After macros are expanded.
  static constexpr size_t MostWords = 400;
  /// Marks a word that stands for `defined(NAME)`.
  static constexpr char Asked = '$';

  struct Macro {
    MaybeInteger Was;
    MaybeInteger Value;
    /// What it is compared with.
    std::vector<int64_t> Numbers;
    bool Valued = false;
    bool Needed = false;
  };
  struct Condition {
    std::vector<std::string> Words;
    bool Holds = false;
  };
  using Entry = std::map<std::string, Macro, std::less<>>::iterator;

  void add(const Arm &From, bool Holds) {
    if (From.Test.size() < 2 || From.Test[0].Text == "else")
      return;
    At = File.Start.getLocWithOffset(From.Offset);
    const std::string_view Directive = From.Test[0].Text;
    std::vector<std::string_view> Written = wordsOf(From.Test.subspan(1));
    if (Directive.ends_with("def"))
      Written = {Directive.ends_with("ndef") ? "!" : "+", "defined", Written[0]};
    Condition &Added = Conditions.emplace_back(Condition{{}, Holds});
    expand({Written.begin(), Written.end()}, Added.Words, {});
    for (const std::string &Word : Added.Words) {
      const auto Found = Macros.find(std::string_view(Word).substr(Word[0] == Asked ? 1 : 0));
      if (Found == Macros.end())
        continue;
      Found->second.Needed |= Holds;
      Found->second.Valued |= Word[0] != Asked;
      for (const std::string &Other : Added.Words)
        if (const MaybeInteger Number = integerIn(Other); Number && *Number <= INT32_MAX)
          Found->second.Numbers.push_back(*Number);
    }
  }

  const clang::MacroInfo *definitionOf(const std::string &Name) const {
    const clang::IdentifierInfo *Known = Lexer.getIdentifierInfo(Name);
    return Known->hadMacroDefinition() ? Lexer.getMacroDefinitionAtLoc(Known, At).getMacroInfo()
                                       : nullptr;
  }

  bool takeIfFree(const std::string &Name) {
    if (!File.IsFree(Name))
      return false;
    const clang::MacroInfo *Body = definitionOf(Name);
    if (Macro &Added = Macros[Name]; Body)
      Added.Was = Body->getNumTokens() == 1
                      ? integerIn(Lexer.getSpelling(Body->tokens().front())).value_or(0)
                      : 0;
    return true;
  }

  /// Leaves numbers, operators and free macros.
  void expand(const std::vector<std::string> &Words, std::vector<std::string> &To,
              std::vector<std::string> Within) {
    for (size_t I = 0; I < Words.size() && To.size() < MostWords; ++I) {
      const std::string &Word = Words[I];
      if (Word == "defined" && I + 1 < Words.size()) {
        const bool Bracketed = Words[I + 1] == "(" && I + 2 < Words.size();
        const std::string &Name = Words[I + (Bracketed ? 2 : 1)];
        To.push_back(takeIfFree(Name) ? Asked + Name : definitionOf(Name) ? "true" : "false");
        I += Bracketed ? 3 : 1;
      } else if (!isWordByte(Word[0]) || llvm::isDigit(Word[0]) ||
                 (I + 1 < Words.size() && Words[I + 1] == "(") || takeIfFree(Word)) {
        To.push_back(Word);
      } else if (const clang::MacroInfo *Body = definitionOf(Word);
                 Body && !llvm::is_contained(Within, Word)) {
        std::vector<std::string> Inner;
        for (const clang::Token &Each : Body->tokens())
          Inner.push_back(Lexer.getSpelling(Each));
        Within.push_back(Word);
        expand(Inner, To, Within);
        Within.pop_back();
      } else {
        To.emplace_back(Word == "true" ? "true" : "false");
      }
    }
  }

  bool holds() {
    ++Steps;
    return llvm::all_of(Conditions, [&](const Condition &Each) {
      const std::vector<std::string_view> Words(Each.Words.begin(), Each.Words.end());
      const MaybeInteger Value = evaluate(Words, [&](std::string_view Word) -> MaybeInteger {
        const auto Found = Macros.find(Word.substr(Word[0] == Asked ? 1 : 0));
        if (Found == Macros.end())
          return std::nullopt;
        return Word[0] == Asked ? Found->second.Value.has_value() : Found->second.Value.value_or(0);
      });
      return (Value.value_or(0) != 0) == Each.Holds;
    });
  }

  /// A size is doubled or halved before it is nudged, so that it stays round.
  static std::vector<MaybeInteger> candidatesFor(const Macro &Free) {
    if (!Free.Valued)
      return {Free.Value ? MaybeInteger() : 1};
    std::vector<MaybeInteger> All(Free.Numbers.begin(), Free.Numbers.end());
    for (const int64_t Each : Free.Numbers)
      All.insert(All.end(), {2 * Each, Each / 2});
    for (const int64_t Each : Free.Numbers)
      All.insert(All.end(), {Each + 1, std::max<int64_t>(Each - 1, 0)});
    All.insert(All.end(), {1, 0, 2, std::nullopt});
    std::set<int64_t> Once;
    std::erase_if(All, [&](MaybeInteger Each) { return Each && !Once.insert(*Each).second; });
    return All;
  }

  bool search(Entry From, unsigned Changes) {
    if (Changes == 0)
      return holds();
    for (; From != Macros.end() && Steps < MostSteps; ++From) {
      const MaybeInteger Before = From->second.Value;
      for (const MaybeInteger Value : candidatesFor(From->second))
        if (From->second.Value = Value; Value != Before && search(std::next(From), Changes - 1))
          return true;
      From->second.Value = Before;
    }
    return false;
  }

  std::vector<Setting> changes() {
    std::vector<Setting> Found;
    for (auto &[Name, Each] : Macros) {
      const MaybeInteger Value = std::exchange(Each.Value, Each.Was);
      if (Value == Each.Was || holds())
        continue;
      Each.Value = Value;
      Found.push_back(
          {Name, Value, Value && !Each.Valued && File.InCode.contains(Name), !Each.Valued});
    }
    return Found;
  }

  const Conditionals &File;
  clang::Preprocessor &Lexer;
  clang::SourceLocation At;
  std::vector<Condition> Conditions;
  std::map<std::string, Macro, std::less<>> Macros;
  unsigned Steps = 0;
};

Conditionals::Conditionals(const ParsedFile &Parsed, clang::FileID File,
                           std::function<bool(const std::string &)> IsFree)
    : Parsed(Parsed), Start(Parsed.Compiler->getSourceManager().getLocForStartOfFile(File)),
      IsFree(std::move(IsFree)) {
  const clang::SourceManager &Sources = Parsed.Compiler->getSourceManager();
  Text = Sources.getBufferData(File);
  Tokens = hostTokens(Text, /*Python=*/false);
  std::map<size_t, size_t> Skipped;
  for (const clang::SourceRange Each : Parsed.Seen.Skipped)
    if (Sources.getFileID(Each.getBegin()) == File)
      Skipped[Sources.getFileOffset(Each.getBegin())] = Sources.getFileOffset(Each.getEnd());
  const auto IsSkipped = [&](size_t Offset) {
    const auto After = Skipped.lower_bound(Offset);
    return After != Skipped.begin() && Offset < std::prev(After)->second;
  };

  std::vector<Arm *> Open;
  for (auto Next = Tokens.cbegin(); Next != Tokens.cend();) {
    const auto First = Next;
    Next = std::find_if(First + 1, Tokens.cend(), [](auto &Each) { return Each.StartsLine; });
    const std::string_view Directive = First->InDirective && Next - First > 1 ? First[1].Text : "";
    const bool Opens = Directive.starts_with("if");
    const bool Ends = Directive == "endif";
    if (!Opens && (Open.empty() || (!Ends && !Directive.starts_with("el")))) {
      if (Directive == "define" && Next - First > 2)
        Defined.insert(First[2].Text);
      for (auto Each = First; Each != Next && Directive != "error"; ++Each)
        if (Each->Is == HostToken::Kind::Word)
          InCode.insert(Each->Text);
      continue;
    }
    Arm Added{.Offset = static_cast<size_t>(First->Text.data() - Text.data())};
    if (!Opens) {
      Arm &Closed = *Open.back();
      Open.pop_back();
      Closed.Tokens = {Closed.Tokens.data(), &*First};
      Closed.Body = {Closed.Body.begin(), First->Text.begin()};
      Added.Previous = &Closed;
      if (Ends && Closed.Test[0].Text == "else")
        continue;
    }
    Added.Parent = Open.empty() ? nullptr : Open.back();
    Added.Taken = !Added.Parent || Added.Parent->Taken;
    for (const Arm *Earlier = Added.Previous; Earlier; Earlier = Earlier->Previous)
      Added.Taken &= !Earlier->Taken;
    if (!Ends && Next != Tokens.cend()) {
      Added.Test = {First + 1, Next};
      Added.Tokens = {Next, Next};
      Added.Body = Next->Text.substr(0, 0);
      Added.Taken &= !IsSkipped(Next->Text.data() - Text.data());
      Open.push_back(&Arms.emplace_back(Added));
    } else {
      Arms.push_back(Added);
    }
    Arms.back().Opening = Added.Previous ? Added.Previous->Opening : &Arms.back();
  }
}

const Arm *Conditionals::around(size_t Offset) const {
  for (const Arm &Each : llvm::reverse(Arms))
    if (!Each.Body.empty() && Each.Offset < Offset && Text.begin() + Offset < Each.Body.end())
      return &Each;
  return nullptr;
}

SourceRange Conditionals::placeOf(const Arm &Which) const {
  const clang::SourceLocation Hash = Start.getLocWithOffset(Which.Offset);
  const auto Length =
      Which.Test.empty() ? 1 : Which.Test.back().Text.end() - (Text.begin() + Which.Offset);
  return Parsed.Places->range(
      clang::CharSourceRange::getCharRange(Hash, Hash.getLocWithOffset(Length)));
}

std::set<std::string> Conditionals::testedMacros() const {
  std::set<std::string> Names;
  for (const Arm &Each : Arms) {
    const Arm Alone{.Offset = Each.Offset, .Test = Each.Test};
    const Puzzle Asked(*this, Alone);
    Names.insert(Asked.names().begin(), Asked.names().end());
  }
  return Names;
}

std::vector<Setting> Conditionals::settingsFor(const Arm &Wanted) const {
  return Puzzle(*this, Wanted).solve();
}

} // namespace kernlint
