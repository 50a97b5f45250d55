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

/// Declares what vendors' compilers know. Returns whether that changes anything.
bool widen(BuildOptions &Options, const ParsedFile &Failed) {
  std::set<std::string> Intrinsics;
  bool Vendors = false;
  for (const Clue &Each : Failed.Clues) {
    Vendors |= isUnknownName(Each) && isVendorBuiltin(Each.Subject);
    if (isUnknownName(Each) && Each.Subject.starts_with("__builtin_amdgcn_"))
      Intrinsics.insert(Each.Subject);
  }
  const std::string Before = Options.Preamble;
  if (Vendors)
    Options.Preamble += "#include <vendor-builtins.h>\n";
  Options.FakesFunctions |= !Intrinsics.empty();
  for (const std::string &Name : Intrinsics)
    Options.Preamble +=
        fmt::format("#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\n"
                    "uint {0}(int, ...);\n#define {1}(...) {0}(0, ##__VA_ARGS__)\n",
                    Name.substr(strlen("__builtin_")), Name);
  return Options.Preamble != Before;
}

} // namespace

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
  if (widen(Options, *Strict))
    Strict = std::make_unique<ParsedFile>(File, Options);
  if (Strict->Clues.empty() || !Guessing)
    return {std::move(Strict), std::move(Options)};
  return guess(File, std::move(Options), std::move(Strict));
}

} // namespace kernlint
