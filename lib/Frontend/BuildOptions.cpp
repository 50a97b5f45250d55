#include "kernlint/Frontend/BuildOptions.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

const std::vector<std::string> &clangFlags() {
  static const std::vector<std::string> Flags = {
      "-cl-single-precision-constant", "-cl-finite-math-only",          "-cl-mad-enable",
      "-cl-no-signed-zeros",           "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math",
      "-cl-uniform-work-group-size"};
  return Flags;
}

std::string standardNamed(llvm::StringRef Given) {
  std::string Name = Given.upper();
  // Clang has no names for these, and the language is the same as in the version before.
  if (Name == "CL2.1" || Name == "CL2.2")
    return "CL2.0";
  if (Name == "CL3.1")
    return "CL3.0";
  for (const char *Known :
       {"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CLC++", "CLC++1.0", "CLC++2021"})
    if (Name == Known)
      return Name;
  throw Error("unknown language version '{}' in -cl-std; use CL1.1, CL1.2, CL2.0 or CL3.0",
              Given.str());
}

} // namespace

size_t BuildOptions::take(std::span<const std::string> Words) {
  const llvm::StringRef Word = Words.front();
  size_t Taken = 1;
  const auto ValueOf = [&](llvm::StringRef Option) {
    if (Word.size() > Option.size())
      return Word.drop_front(Option.size()).str();
    if (Words.size() < 2 || Words[1].empty())
      throw Error("{} needs a value", Word.str());
    Taken = 2;
    return Words[1];
  };

  if (Word.starts_with("-D") || Word.starts_with("-U"))
    Macros.push_back(Word.take_front(2).str() + ValueOf(Word.take_front(2)));
  else if (Word.starts_with("-I"))
    IncludeFolders.push_back(ValueOf("-I"));
  else if (Word.starts_with("-include"))
    Preludes.push_back(ValueOf("-include"));
  else if (Word.starts_with("-cl-std=") || Word == "-cl-std")
    Standard = standardNamed(ValueOf("-cl-std="));
  else if (Word.starts_with("-cl-ext=") || std::ranges::count(clangFlags(), Word))
    Flags.push_back(Word.str());
  // Other -cl-* options, vendors' too, steer only the code generator.
  else if (!Word.starts_with("-cl-") && Word != "-w" && Word != "-Werror" && Word != "-g")
    return 0;
  return Taken;
}

void BuildOptions::takeAll(std::string_view Text, bool Accepted) {
  const std::vector<std::string> Words = splitWords(Text);
  for (std::span<const std::string> Rest = Words; !Rest.empty();) {
    const size_t Taken = take(Rest);
    const bool SetsOptimiser = Rest.front().size() == 3 && Rest.front().starts_with("-O");
    if (!Taken && !SetsOptimiser && !Accepted)
      throw Error("{} is not a build option", inQuotes(Rest.front()));
    Rest = Rest.subspan(std::max<size_t>(Taken, 1));
  }
}

void BuildOptions::append(const BuildOptions &Later) {
  for (const auto List : {&BuildOptions::Macros, &BuildOptions::IncludeFolders,
                          &BuildOptions::Preludes, &BuildOptions::Flags, &BuildOptions::Absent})
    llvm::append_range(this->*List, Later.*List);
  Standard = Later.Standard.empty() ? Standard : Later.Standard;
  Preamble += Later.Preamble;
  FakesFunctions |= Later.FakesFunctions;
  Unsaved.insert(Later.Unsaved.begin(), Later.Unsaved.end());
}

void BuildOptions::anchor(const std::string &Folder) {
  for (std::vector<std::string> *Paths : {&IncludeFolders, &Preludes})
    for (std::string &Path : *Paths)
      Path = shortPath(std::filesystem::path(Folder) / Path);
}

std::vector<std::string> splitWords(std::string_view Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Split);
  return {Split.begin(), Split.end()};
}

} // namespace kernlint
