// The other files of the project that a kernel file lies in, and what they say about it.
//
// Nothing is read before the first question, and nothing is ever run. Files are taken nearest first
// until a budget is spent, so every answer is a proposal: there may be more to know.
#pragma once

#include "kernlint/Core/Declarations.h"
#include "kernlint/Core/SourceFile.h"

#include <memory>

namespace kernlint {

/// One way in which a host defines a name.
struct Definition {
  /// Such as "(a,b)", for a macro that takes arguments.
  std::string Parameters;
  /// Empty where the host computes it.
  std::optional<std::string> Value;
  bool IsFloat = false;
  /// The host names this kernel file or one of its kernels.
  bool ByBuilder = false;
  std::string File;
  unsigned Line = 0;
};

/// A file that could be pasted before the kernel file.
struct Lender {
  std::string Path;
  bool HasKernels = false;
  /// A host names both.
  bool ByBuilder = false;
};

struct TypeDeclaration {
  std::string Code;
  std::string File;
};

/// Holds at least a size or an argument. It may be wrong, and so can only propose a scenario.
struct ProposedLaunch {
  LaunchOptions Launch;
  std::string File;
  unsigned Line = 0;
};

class Checkout {
public:
  /// Around this program's file. It is the git checkout that holds the file; or else the working
  /// folder, if that does; or else the file's own folder.
  explicit Checkout(const SourceFile &Program);
  ~Checkout();

  /// The folders in which this include would be found, nearest first.
  std::vector<std::string> foldersHolding(const std::string &Include);
  /// The likeliest comes first.
  std::vector<Definition> definitionsOf(const std::string &Name);
  /// Kernel files and headers that seem to define the name, likeliest first. One with kernels of
  /// its own lends no constants.
  std::vector<Lender> lendersOf(const std::string &Name);
  /// From the hosts' own code.
  std::optional<TypeDeclaration> typeNamed(const std::string &Name);
  std::optional<int64_t> constantNamed(const std::string &Name);

  std::vector<ProposedLaunch> launchesOf(const KernelDeclaration &Kernel);

  /// A host that names the extension in a string of its own, as it would to look for it.
  std::optional<std::string> hostAskingFor(const std::string &Extension);

  /// The kernel file that has the very tokens of this program, which lies in a host's strings.
  std::optional<std::string> originalOf(const SourceFile &Embedded);

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// Lists the files that a program in this folder would consult, only for a `Footprint` to note.
void listCheckoutFrom(const std::string &Folder);

/// The built-in target whose vendor's extensions a project's kernels use.
struct TargetHint {
  std::string Target;
  /// One such name, and a file that has it.
  std::string Sign;
  std::string File;
  /// The files that use the vendor's names.
  size_t Files = 0;
};

/// Empty unless one vendor leads, in at least a quarter of these files.
std::optional<TargetHint> targetPointedTo(const std::vector<std::string> &KernelFiles);

} // namespace kernlint
