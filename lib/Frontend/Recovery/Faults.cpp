#include "Recovery/Faults.h"

#include "llvm/ADT/StringExtras.h"

namespace kernlint {
namespace {

using llvm::StringRef;

std::optional<BuildFault> firstFault(const Attempt &Failed, const SourceFile &File) {
  const ParsedFile &Parsed = *Failed.Parsed;
  if (Parsed.Errors.empty() || !isAboutMeaning(Parsed.Clues.front()) ||
      Parsed.Errors.front().Range.File != File.Path)
    return std::nullopt;
  return BuildFault{Parsed.Errors.front(), "", Parsed.Places->lineAt(Parsed.Errors.front().Range)};
}

} // namespace

std::optional<BuildFault> selfContainedFault(const Attempt &Failed, const SourceFile &File) {
  const std::optional<BuildFault> Found = firstFault(Failed, File);
  return Found && Failed.standsByItself(Failed.Parsed->Clues.front()) ? Found : std::nullopt;
}

std::optional<BuildFault> faultInDoubles(const Recovered &Built, const SourceFile &File) {
  // Whatever else the host defines for that build, the file must not ask for.
  if (llvm::any_of(Built.Parsed->Seen.Untested, [](StringRef Name) {
        return Name.contains_insensitive("double") || Name.contains_insensitive("fp64");
      }))
    return std::nullopt;
  BuildOptions Options = Built.Basis.Given;
  std::vector<std::string> Turned;
  for (const Unknown &Each : Built.Basis.Unknowns) {
    const Choice *Made = &Each.chosen();
    const auto [Flag, Value] = StringRef(Made->Supply).split('=');
    if (Value.contains("float")) {
      const auto [Before, After] = Value.split("float");
      const std::string Wanted = (Flag + "=" + Before + "double" + After).str();
      const auto Twin = std::ranges::find(Each.Choices, Wanted, &Choice::Supply);
      if (Twin == Each.Choices.end() || !Twin->Stated)
        return std::nullopt;
      Made = &*Twin;
      Turned.push_back(Wanted);
    } else if (Value.starts_with("native_")) {
      Options.Macros.push_back((Flag + "=" + Value.split('_').second).str());
      continue;
    }
    Options.append(Made->Adds);
  }
  if (Turned.empty() || llvm::is_contained(Options.TargetLacks, "cl_khr_fp64"))
    return std::nullopt;
  std::optional<BuildFault> Found = firstFault(Attempt(File, Options), File);
  if (Found)
    Found->Selection = llvm::join(Turned, " ") + ", as the host can";
  return Found;
}

} // namespace kernlint
