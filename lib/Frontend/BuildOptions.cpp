#include "kernlint/Frontend/BuildOptions.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace kernlint {
namespace {

const std::vector<std::string> &clangFlags() {
  static const std::vector<std::string> Flags = {
      "-cl-single-precision-constant", "-cl-finite-math-only",          "-cl-mad-enable",
      "-cl-no-signed-zeros",           "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math",
      "-cl-uniform-work-group-size"};
  return Flags;
}

/// The other options of the specification. Like vendors' own, they steer only the code generator.
const std::vector<std::string> &generatorFlags() {
  static const std::vector<std::string> Flags = {"-cl-denorms-are-zero",
                                                 "-cl-fp32-correctly-rounded-divide-sqrt",
                                                 "-cl-kernel-arg-info",
                                                 "-cl-no-subgroup-ifp",
                                                 "-cl-opt-disable",
                                                 "-cl-strict-aliasing",
                                                 "-w",
                                                 "-Werror",
                                                 "-g"};
  return Flags;
}

/// Vendors add to these families with each release, so the members are not listed.
constexpr llvm::StringLiteral VendorFamilies[] = {
    "-cl-nv-",  "-cl-intel-", "-cl-arm-",      "-cl-amd-",          "-cl-qcom-",
    "-cl-img-", "-cl-ext",    "-cl-fp64-gen-", "-cl-kernel-debug-", "-cl-no-stdinc"};

/// What vendors' drivers take outside -cl-*. As words of a command line, they could be slips.
constexpr llvm::StringLiteral DriverFamilies[] = {
    "-O",     "-W",   "-f",          "-g",         "-m",      "-nv-",
    "-qcom-", "-ze-", "-save-temps", "-spir-std=", "-legacy", "-auto-prefetch-level",
    "-std=",  "-x",   "-Xclang"};

/// Their value may be the next word.
constexpr llvm::StringLiteral TakeAValue[] = {"-cl-nv-maxrregcount",
                                              "-cl-nv-opt-level",
                                              "-cl-nv-arch",
                                              "-cl-intel-reqd-eu-thread-count",
                                              "-mllvm",
                                              "-Xclang",
                                              "-x",
                                              "-s"};

bool inFamily(llvm::StringRef Word, llvm::ArrayRef<llvm::StringLiteral> Families) {
  return llvm::any_of(Families, [&](llvm::StringRef Each) { return Word.starts_with(Each); });
}

/// How many of `Words` the first one and its value are.
size_t lengthOfOption(std::span<const std::string> Words) {
  if (!llvm::is_contained(TakeAValue, Words.front()))
    return 1;
  if (Words.size() < 2)
    throw Error("{} needs a value", Words.front());
  return 2;
}

/// It may be a vendor's that is not known here, so the run goes on.
void nameAsUnknown(const std::string &Word) {
  static std::set<std::string> Named;
  std::vector<std::string> Known = clangFlags();
  llvm::append_range(Known, generatorFlags());
  if (Named.insert(Word).second)
    fmt::print(stderr, "kernlint: ignoring the unknown build option {}{}\n", inQuotes(Word),
               suggestion(Word, Known));
}

std::string standardNamed(llvm::StringRef Given) {
  std::string Name = Given.upper();
  // Clang has no names for these, and the language is the same as in the version before.
  if (Name == "CL2.1" || Name == "CL2.2")
    return "CL2.0";
  for (const char *Known :
       {"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1", "CLC++", "CLC++1.0", "CLC++2021"})
    if (Name == Known)
      return Name;
  throw Error("unknown language version '{}' in -cl-std; use CL1.1, CL1.2, CL2.0 or CL3.0",
              Given.str());
}

} // namespace

bool BuildOptions::setsMacro(std::string_view Name) const {
  return llvm::any_of(Macros, [&](llvm::StringRef Each) {
    return Each.drop_front(2).split('=').first == llvm::StringRef(Name);
  });
}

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
  else if (Word == "-cl-arm-non-uniform-work-group-size")
    NonUniformGroups = true;
  else if (inFamily(Word, VendorFamilies) || std::ranges::count(generatorFlags(), Word))
    return lengthOfOption(Words);
  else if (Word.starts_with("-cl-"))
    nameAsUnknown(Word.str());
  else
    return 0;
  return Taken;
}

void BuildOptions::takeAll(std::string_view Text, bool Accepted) {
  const std::vector<std::string> Words = splitWords(Text);
  bool Cpp = false;
  for (std::span<const std::string> Rest = Words; !Rest.empty();) {
    const std::string &Word = Rest.front();
    size_t Taken = take(Rest);
    if (!Taken && (inFamily(Word, DriverFamilies) || llvm::is_contained(TakeAValue, Word)))
      Taken = lengthOfOption(Rest);
    if (!Taken && !Accepted)
      throw Error("{} is not a build option", inQuotes(Word));
    Cpp |= Word == "-xclc++" || (Word == "-x" && Rest[1] == "clc++");
    Rest = Rest.subspan(std::max<size_t>(Taken, 1));
  }
  if (Cpp && !Standard.starts_with("CLC++"))
    Standard = Standard.starts_with("CL3") ? "CLC++2021" : "CLC++1.0";
}

void BuildOptions::append(const BuildOptions &Later) {
  for (const auto List : {&BuildOptions::Macros, &BuildOptions::IncludeFolders,
                          &BuildOptions::Preludes, &BuildOptions::Flags, &BuildOptions::Absent})
    llvm::append_range(this->*List, Later.*List);
  Standard = Later.Standard.empty() ? Standard : Later.Standard;
  NonUniformGroups |= Later.NonUniformGroups;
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
