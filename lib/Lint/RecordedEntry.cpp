// What a configuration has to say, for a file to be built and launched as a recorded program was.
#include "RecordedEntry.h"

#include "ConfigText.h"
#include "kernlint/Engine/Request.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/Host/Tokens.h"
#include "kernlint/Project/Launches.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using llvm::StringRef;
using Names = std::vector<std::string>;

using Entry = RecordedEntry;

/// From the working folder; empty if it lies outside.
std::string inProject(const std::string &Path) {
  const std::string Near = std::filesystem::path(realPath(Path)).lexically_relative(realPath("."));
  return Near == ".." || Near.starts_with("../") || !std::filesystem::exists(Path) ? "" : Near;
}

bool isKernelFile(const SourceFile &Origin) {
  const std::vector<SourceFile> Pieces = codeIn(Origin);
  return !Pieces.empty() && Pieces.back().Stretches.empty();
}

/// Its parts are the name with any parameters, those parameters, and the value.
const llvm::Regex &definition() {
  static const llvm::Regex Form(
      R"(^# *define[[:blank:]]+([[:alnum:]_]+(\([^)]*\))?)[[:blank:]]*(.*)$)");
  return Form;
}

/// The macros that the host pasted in, which no kernel file has.
void addPastedMacros(Names &Options, const SourceFile &Program) {
  std::vector<bool> InKernelFile;
  InKernelFile.reserve(Program.Origins.size());
  for (const SourceFile &Each : Program.Origins)
    InKernelFile.push_back(!InKernelFile.empty() && isKernelFile(Each));
  int Depth = 0;
  for (StringRef Line : llvm::split(Program.Text, '\n')) {
    Line = Line.trim();
    if (!Line.starts_with("#") ||
        InKernelFile[Program.originOf(Line.data() - Program.Text.data()).Origin])
      continue;
    const StringRef Directive = Line.drop_front().ltrim();
    Depth += Directive.starts_with("if") ? 1 : Directive.starts_with("endif") ? -1 : 0;
    if (llvm::SmallVector<StringRef, 4> Parts;
        Depth == 0 && !Line.ends_with("\\") && definition().match(Line, &Parts))
      Options.push_back(("-D" + Parts[1] + "=" + Parts[3].split("//").first.rtrim()).str());
  }
}

Names optionsOf(const BuildOptions &Given, const SourceFile &Text, const Program &Compiled) {
  Names Words = Given.Flags;
  if (!Given.Standard.empty())
    Words.push_back("-cl-std=" + Given.Standard);
  if (Given.NonUniformGroups)
    Words.emplace_back("-cl-arm-non-uniform-work-group-size");
  const std::string Home = realPath(".") + '/';
  for (std::string Each : Given.Macros) {
    if (const size_t At = Each.find(Home); At != std::string::npos)
      Each.erase(At, Home.size());
    Words.push_back(std::move(Each));
  }
  addPastedMacros(Words, Text);
  for (const std::string &Folder : Given.IncludeFolders)
    if (const std::string Near = inProject(Folder);
        !Near.empty() && !llvm::is_contained(Words, "-I" + Near) &&
        llvm::any_of(Compiled.includes(), [&](const std::string &Path) {
          return realPath(Path).starts_with(realPath(Folder) + '/');
        }))
      Words.push_back("-I" + Near);
  return Words;
}

bool definesMacroIn(StringRef Prelude, const std::string &User) {
  for (llvm::SmallVector<StringRef, 4> Parts; const StringRef Line : llvm::split(Prelude, '\n'))
    if (definition().match(Line.trim(), &Parts) &&
        findWord(User, Parts[1].split('(').first) != User.npos)
      return true;
  return false;
}

/// Hosts paste many kernels and macros into one program. This leaves out those that a file does not
/// use, if it still compiles then.
Entry slimmed(const Entry &Whole, const Program &Compiled, const Profile &Target) {
  const std::vector<SourceFile> Own =
      programsIn({Whole.File, readFile(Whole.File, MaxSourceBytes)});
  if (Own.size() != 1)
    return Whole;
  std::string Used = Own.front().Text;
  for (const std::string &Path : Compiled.includes())
    Used += std::filesystem::exists(Path) ? readFile(Path, MaxSourceBytes) : "";
  Entry Slim = Whole;
  Slim.Preludes.clear();
  for (const std::string &Path : llvm::reverse(Whole.Preludes)) {
    if (const std::string Text = readFile(Path, MaxSourceBytes);
        kernelsNamedIn(Text).empty() || definesMacroIn(Text, Used)) {
      Slim.Preludes.insert(Slim.Preludes.begin(), Path);
      Used += Text;
    }
  }
  for (const StringRef Word : Whole.Options)
    Used += Word.split('=').second.str() + ' ';
  // Pasted tokens can make up any name.
  if (Used.find("##") == std::string::npos)
    std::erase_if(Slim.Options, [&](StringRef Word) {
      return Word.consume_front("-D") &&
             findWord(Used, Word.take_while(isWordByte)) == std::string::npos;
    });
  BuildOptions Given{.Preludes = Slim.Preludes};
  for (const std::string &Word : Slim.Options)
    Given.take({&Word, 1});
  return Program(Own.front(), forTarget(Given, Target)).errors().empty() ? Slim : Whole;
}

/// All but what its launches say.
Entry entryFor(const KernelDeclaration &Declared, const SourceFile &Text, const BuildOptions &Given,
               const Program &Compiled) {
  // A kernel in an included file is built with the file that includes it, if there is one.
  auto Own = std::ranges::find(Text.Origins, Declared.Range.File, &SourceFile::Path);
  if (Own == Text.Origins.end())
    Own = std::ranges::find(Text.Origins, Text.Path, &SourceFile::Path);
  const bool Pasted = Own != Text.Origins.begin();
  Entry Found{Declared.Name, inProject(Pasted ? Own->Path : Declared.Range.File),
              optionsOf(Given, Text, Compiled)};
  std::ranges::transform(Given.Preludes, std::back_inserter(Found.Preludes), inProject);
  for (const SourceFile &Before : std::span(Text.Origins.begin() + Pasted, Own))
    if (isKernelFile(Before))
      Found.Preludes.push_back(inProject(Before.Path));
  std::erase(Found.Preludes, "");
  return Found;
}

} // namespace

std::vector<Entry> entriesOf(const SourceFile &Text, const LintOptions &Options) {
  const Variant &Built = Options.Variants.front();
  const Profile &Target = Options.Targets.front();
  const Program Compiled(Text, forTarget(Built.Build, Target), /*Recover=*/true);
  std::map<std::string, Entry> ByFile;
  std::vector<Entry> Found;
  for (const Kernel &Each : Compiled.kernels()) {
    for (const RecordedLaunch &Seen : Built.Recorded) {
      const std::optional<LaunchOptions> Launch = appliedTo(Seen, Each.Declared);
      if (!Launch)
        continue;
      const auto [Shared, New] = ByFile.try_emplace(Each.Declared.Range.File);
      if (New)
        Shared->second = entryFor(Each.Declared, Text, Built.Build, Compiled);
      if (New && !Shared->second.File.empty())
        Shared->second = slimmed(Shared->second, Compiled, Target);
      Entry &Added = Found.emplace_back(Shared->second);
      const auto Count = static_cast<double>(Seen.Count);
      Added.Kernel = Seen.Kernel;
      // To state a launch without its offset would be to state another.
      Added.Keys = Launch->OffsetUnknown ? "" : keysOf(*Launch);
      Added.Cost = {Count * timeOf(Seen).value_or(RecordedTime()).Took.Median,
                    Count * static_cast<double>(Seen.Global.count())};
    }
  }
  return Found;
}

} // namespace kernlint
