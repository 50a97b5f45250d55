// An include can name any file, and results end up in public logs. So code that lies outside the
// checkout is analysed, but not shown. Its names also travel, through macros and declarations, into
// findings elsewhere: a word is private if it is written outside and nowhere inside.
#include "Withhold.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <array>

namespace kernlint {
namespace {

using llvm::StringRef;

constexpr const char *Withheld = "<outside>";

bool isWordPart(char Byte) {
  return llvm::isAlnum(Byte) || Byte == '_' || Byte == '$' || !llvm::isASCII(Byte);
}

std::vector<StringRef> wordsIn(StringRef Text) {
  std::vector<StringRef> Words;
  while (!(Text = Text.drop_until(isWordPart)).empty())
    Text = Text.drop_front(Words.emplace_back(Text.take_while(isWordPart)).size());
  return Words;
}

/// Roughly: a string that holds the start of a comment is kept whole with the rest of its line.
std::string withoutComments(StringRef Text) {
  std::string Code;
  while (!Text.empty()) {
    const size_t Start = Text.find_first_of("/\"");
    Code += Text.take_front(Start);
    Text = Text.substr(Start);
    const size_t End = Text.starts_with("/*")                             ? Text.find("*/")
                       : Text.starts_with("//") || Text.starts_with("\"") ? Text.find('\n')
                                                                          : 1;
    Code += Text.starts_with("\"") ? Text.take_front(End) : " ";
    Text = Text.substr(End);
  }
  return Code;
}

/// Whether this word of a sentence is indexed, an operand, given a value, or what is accessed.
bool standsAsCode(StringRef Sentence, StringRef Word) {
  const StringRef Before = Sentence.take_front(Word.begin() - Sentence.begin());
  const StringRef After = Sentence.drop_front(Before.size() + Word.size());
  const auto Follows = [&](StringRef Part) { return Before.ends_with(Part); };
  const auto Precedes = [&](StringRef Part) { return After.starts_with(Part); };
  return llvm::any_of(std::array{"[", " = ", " * ", " + ", " - ", " bytes apart"}, Precedes) ||
         llvm::any_of(std::array{"[", " * ", " + ", " - ", "reads ", "writes ", "stores ", "uses "},
                      Follows);
}

class Censor {
public:
  /// Returns whether any of the program's text is from outside.
  bool read(const FileResult &Result, const std::vector<SourceFile> &Programs,
            const LintOptions &Options) {
    Inside = &*Options.Quotable;
    std::string Outside;
    // A recording holds its own text, whichever files that was traced to.
    for (const SourceFile &Each : Programs)
      (Options.OnlyRecorded || Inside->holds(Each.Path) ? Public : Outside) += Each.Text + '\n';
    if (Outside.empty() && !Options.OnlyRecorded &&
        llvm::all_of(Result.Includes, [&](auto &Path) { return Inside->holds(Path); }))
      return false;
    for (const std::string &Path : Result.Includes) {
      try {
        (Inside->holds(Path) ? Public : Outside) += readFile(Path, MaxSourceBytes) + '\n';
      } catch (const Error &) {
        Unreadable |= !Inside->holds(Path);
      }
    }
    for (const std::string &Given :
         llvm::concat<const std::string>(Options.Build.Macros, Options.Kernels))
      Public += StringRef(Given).drop_front(Given.starts_with('-') ? 2 : 0).str() + '\n';
    for (const std::string &Name : llvm::make_first_range(Options.Launch.Arguments))
      Public += Name + '\n';
    for (const std::string &Name : llvm::make_first_range(Options.Launch.Buffers))
      Public += Name + '\n';
    for (const std::string &Name : llvm::make_first_range(Options.Launch.Contents))
      Public += Name + '\n';
    for (const StringRef Word : wordsIn(Public))
      PublicWords.insert(Word);
    for (const StringRef Word : wordsIn(Outside))
      OutsideWords.insert(Word);
    const std::string Code = withoutComments(Outside);
    for (const StringRef Word : wordsIn(Code))
      OutsideCode.insert(Word);
    return true;
  }

  void pass(FileResult &Result) {
    for (Finding &Each : Result.Findings)
      pass(Each);
    for (KernelSummary &Each : Result.Kernels)
      pass(Each);
    for (Guess &Each : Result.Guesses) {
      name(Each.Name);
      prose(Each.What);
      if (isPrivate(StringRef(Each.Supply).substr(2)))
        Each.Supply.clear();
    }
    for (Signature &Each : Result.Declared) {
      name(Each.Name);
      for (std::string &Formal :
           llvm::concat<std::string>(Each.Scalars, Each.Pointers, Each.Images))
        name(Formal);
    }
    for (std::string &Each : llvm::concat<std::string>(Result.CompiledOut, Result.Unfinished))
      name(Each);
    prose(Result.Reason);
    for (std::string &Each : Result.Limits)
      prose(Each);
    std::erase_if(Result.Sources, [&](auto &File) { return !mayQuote(File.first, File.second); });
  }

private:
  void pass(Finding &Found) {
    const bool LiesOutside = !mayQuote(Found.Range.File, Found.SourceLine);
    if (LiesOutside || isPrivate(Found.Kernel))
      Found.Remedy.reset();
    if (Found.Kernel.empty()) {
      // The compiler's messages may repeat text with no quotes around it, as for #error.
      verbatim(Found.Message, LiesOutside);
      for (Note &Each : Found.Notes)
        verbatim(Each.Message, Each.Range && !Inside->holds(Each.Range->File));
    }
    name(Found.Kernel);
    name(Found.TurnsOn);
    code(Found.Text, Found.Range);
    for (ArgumentValue &Each : Found.Assumed.Values)
      name(Each.Name);
    for (std::string *Text : {&Found.Message, &Found.Help})
      prose(*Text);
    for (Note &Each : Found.Notes)
      prose(Each.Message);
    if (Found.Confirmed)
      prose(Found.Confirmed->Evidence);
    if (Found.Remedy)
      prose(Found.Remedy->Title);
    if (LiesOutside) {
      Found.SourceLine.clear();
      Found.note("this file lies outside the checkout, so it is not quoted; name its folder with "
                 "-I to see it");
    }
  }

  void pass(KernelSummary &Kernel) {
    name(Kernel.Name);
    if (Kernel.Compiled)
      prose(Kernel.Compiled->By);
    for (ArgumentValue &Each : Kernel.StandIns)
      name(Each.Name);
    for (std::string &Each : Kernel.Replayed)
      name(Each);
    for (std::string &Each : Kernel.Limits)
      prose(Each);
    for (AccessSummary &Each : Kernel.Accesses) {
      code(Each.Text, Each.Range);
      if (Each.Stride)
        Each.Stride = renamed(*Each.Stride, [&](StringRef Word) {
          return !llvm::isDigit(Word.front()) && isPrivate(Word);
        });
    }
    for (BranchSummary &Each : Kernel.Branches)
      code(Each.Text, Each.Range);
    for (LineCost &Each : Kernel.Lines)
      code(Each.Text, Each.Range);
    for (NextStep &Each : Kernel.Steps ? *Kernel.Steps : std::span<NextStep>()) {
      prose(Each.Title);
      if (llvm::any_of(Each.Places, [&](auto &At) { return !Inside->holds(At.File); }) ||
          Each.Title.find("<outside") != std::string::npos) {
        Each.Sketch.clear();
        Each.Remedy.reset();
      }
    }
    if (!Kernel.Ran)
      return;
    for (std::string &Each : Kernel.Ran->Arguments)
      name(Each);
    // A driver's build log is quoted as it comes.
    verbatim(Kernel.Ran->Problem, false);
  }

  bool isPrivate(StringRef Text) const {
    return llvm::any_of(wordsIn(Text), [&](StringRef Word) {
      return (Unreadable || OutsideWords.contains(Word)) && !PublicWords.contains(Word);
    });
  }
  bool mayQuote(const std::string &File, StringRef Text) const {
    return Inside->holds(File) || (!Text.empty() && StringRef(Public).contains(Text));
  }

  /// Different names stay different.
  std::string aliasOf(StringRef Name) {
    return fmt::format("<outside {}>", Aliases.try_emplace(Name, Aliases.size() + 1).first->second);
  }
  std::string renamed(StringRef Text, llvm::function_ref<bool(StringRef)> Which) {
    std::string Out;
    const char *Done = Text.begin();
    for (const StringRef Word : wordsIn(Text)) {
      if (!Which(Word))
        continue;
      Out += std::string(Done, Word.begin()) + aliasOf(Word);
      Done = Word.end();
    }
    return Out.append(Done, Text.end());
  }

  void name(std::string &Name) {
    if (isPrivate(Name))
      Name = aliasOf(Name);
  }
  void code(std::string &Text, const SourceRange &At) {
    if (!Text.empty() && !mayQuote(At.File, Text))
      Text = Withheld;
    else if (Inside->holds(At.File))
      name(Text);
  }
  void verbatim(std::string &Message, bool LiesOutside) {
    Message = LiesOutside ? "there is a fault here, in a file outside the checkout"
                          : renamed(Message, [&](StringRef Word) {
                              return OutsideCode.contains(Word) && isPrivate(Word);
                            });
  }
  /// Our own sentences have the author's words between quotes, or in code such as tile[3]. Any
  /// other word is ours, even if an outside file has it too.
  void prose(std::string &Text) {
    quotations(Text);
    Text = renamed(Text, [&](StringRef Word) {
      return !llvm::isDigit(Word.front()) && OutsideCode.contains(Word) && isPrivate(Word) &&
             standsAsCode(Text, Word);
    });
  }
  void quotations(std::string &Text) {
    for (size_t Open = 0; (Open = Text.find('\'', Open)) != Text.npos; ++Open) {
      if (Open > 0 && isWordPart(Text[Open - 1]))
        continue;
      size_t Close = std::min(Text.find('\'', Open + 1), Text.size());
      while (Close + 1 < Text.size() && isWordPart(Text[Close + 1]))
        Close = std::min(Text.find('\'', Close + 1), Text.size());
      std::string Quoted = Text.substr(Open + 1, Close - Open - 1);
      if (!Quoted.starts_with("<outside"))
        name(Quoted);
      Text.replace(Open + 1, Close - Open - 1, Quoted);
      Open += Quoted.size() + 1;
    }
  }

  const Boundary *Inside = nullptr;
  std::string Public;
  llvm::StringSet<> PublicWords;
  llvm::StringSet<> OutsideWords;
  llvm::StringSet<> OutsideCode;
  /// An outside file has gone since it was compiled, so any word may be from it.
  bool Unreadable = false;
  llvm::StringMap<size_t> Aliases;
};

} // namespace

void withholdOutsideText(FileResult &Result, const std::vector<SourceFile> &Programs,
                         const LintOptions &Options) {
  if (Censor Reader; Options.Quotable && Reader.read(Result, Programs, Options))
    Reader.pass(Result);
}

} // namespace kernlint
