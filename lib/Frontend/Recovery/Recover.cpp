#include "Recovery/Recover.h"

#include "Recovery/Attempt.h"
#include "Recovery/Search.h"
#include "kernlint/Language/Builtins.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using llvm::StringRef;

bool isVendorBuiltin(StringRef Name) {
  const Builtin &Called = builtinNamed(Name);
  return Called.has(Builtin::VendorsOwn) || Called.Feature == "sub-groups";
}

} // namespace

bool declareVendorNames(BuildOptions &Options, const SourceFile &File, const ParsedFile &Failed) {
  const std::string Before = Options.Preamble;
  const auto Add = [&](const std::string &Code) {
    if (!StringRef(Options.Preamble).contains(Code))
      Options.Preamble += Code;
  };
  const std::string Header = "#include <vendor-builtins.h>\n";
  if (!Failed.Clues.empty() && StringRef(File.Text).contains("cl_qcom_extra_vector_types") &&
      !StringRef(Options.Preamble).contains(Header))
    Add("#define KL_WIDE_VECTORS\n" + Header);
  for (const Clue &Each : Failed.Clues) {
    if (isUnknownName(Each) && isVendorBuiltin(Each.Subject))
      Add(Header);
    if (isUnknownName(Each) && Each.Subject.starts_with("__builtin_amdgcn_")) {
      Options.FakesFunctions = true;
      const std::string Own = Each.Subject.substr(strlen("__builtin_"));
      Add(fmt::format("{}#define {}(...) {}(0, ##__VA_ARGS__)\n", variadicFunction("uint", Own),
                      Each.Subject, Own));
    }
  }
  return Options.Preamble != Before;
}

Recovered parseAndRecover(const SourceFile &File, BuildOptions Options, bool Guessing) {
  if (Options.Standard.empty() && StringRef(File.Path).ends_with_insensitive(".clcpp"))
    Options.Standard = "CLC++2021";
  auto Strict = std::make_unique<ParsedFile>(File, Options);
  // Clang offers a built-in only while its feature macro is defined. Those that the source asks for
  // come back last, since they switch on code that the target would never see.
  for (const bool AskedFor : {false, true}) {
    BuildOptions Wider = Options;
    std::erase_if(Wider.TargetLacks, [&](const std::string &Name) {
      return AskedFor || !llvm::is_contained(Strict->Seen.Untested, Name);
    });
    if (Strict->Clues.empty() || Wider == Options)
      continue;
    if (auto Tried = std::make_unique<ParsedFile>(File, Wider);
        Tried->Clues.size() < Strict->Clues.size()) {
      Strict = std::move(Tried);
      Options = std::move(Wider);
    }
  }
  if (declareVendorNames(Options, File, *Strict))
    Strict = std::make_unique<ParsedFile>(File, Options);
  if (Strict->Clues.empty() || !Guessing)
    return {std::move(Strict), Options, {Options}};
  return guess(File, {std::move(Options)}, std::move(Strict));
}

} // namespace kernlint
