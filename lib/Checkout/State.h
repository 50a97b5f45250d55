#pragma once

#include "Tree.h"
#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Host/Values.h"

namespace kernlint {

/// Each answer costs a compile to try, and the likeliest come first.
inline constexpr size_t MostAnswers = 4;

inline bool has(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != Text.npos;
}
bool isHeader(const std::string &Path);

/// What has been read so far.
struct Checkout::State {
  struct Host {
    Tree::File *Source = nullptr;
    /// Where it names the kernel file or its kernels. One that does is a builder.
    std::vector<size_t> Mentions;
    bool DefinesMacros = false;
  };

  Tree &tree();
  /// Builders come first, and then the nearest.
  std::vector<Host> &hosts();
  HostValues &valuesOf(const Tree::File &Source);
  /// From a header.
  MaybeInteger constant(std::string_view Name);
  /// Kernel files, and the headers that lie beside this one or speak OpenCL C.
  std::vector<Tree::File *> &pastable();
  /// Bytes from where a builder names the kernel file to where it names this other one.
  size_t gapTo(const std::string &Path);
  static size_t gap(const Host &In, size_t Offset);
  std::vector<size_t> mentionsIn(std::string_view Text, const std::vector<std::string> &Kernels);

  SourceFile Program;
  std::string RealPath;
  std::optional<Tree> Listed;
  std::optional<std::vector<Host>> Hosts;
  std::optional<std::vector<Tree::File *>> Pastable;
  std::map<const Tree::File *, HostValues> Read;
  std::map<std::string, MaybeInteger, std::less<>> Constants;
  std::map<std::string, std::vector<Definition>> Definitions;
};

} // namespace kernlint
