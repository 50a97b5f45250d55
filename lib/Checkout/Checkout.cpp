// Finds the hosts, and which of them build the program.
#include "State.h"

#include "kernlint/Host/Definitions.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

/// Where a host names a kernel file: as a path, in quotes, or as the variable that embeds it.
std::vector<size_t> mentionsOfFile(std::string_view Text, const std::string &Stem) {
  std::vector<size_t> Found;
  for (size_t At = 0; (At = Text.find(Stem, At + 1)) != Text.npos;) {
    const std::string_view After = Text.substr(At + Stem.size());
    const bool Quoted =
        (Text[At - 1] == '"' || Text[At - 1] == '\'') && After.starts_with(Text[At - 1]);
    const bool Embedded =
        mentions(After.substr(0, 7), {"_cl_", "_cl,", "_cl)", "_ocl", "_src", "_source"}) &&
        After[0] == '_';
    if (!isWordByte(Text[At - 1]) && (Quoted || Embedded || After.starts_with(".cl") ||
                                      After.starts_with(".opencl") || After.starts_with(".ocl")))
      Found.push_back(At);
  }
  return Found;
}

} // namespace

bool isHeader(const std::string &Path) {
  const std::string Extension = std::filesystem::path(Path).extension();
  return Extension.starts_with(".h") || Extension.starts_with(".in");
}

Checkout::Checkout(const SourceFile &Program)
    : Self(std::make_unique<State>(State{Program, realPath(Program.Path)})) {}

Checkout::~Checkout() = default;

Tree &Checkout::State::tree() {
  return Listed ? *Listed : Listed.emplace(std::filesystem::path(RealPath).parent_path());
}

std::vector<size_t> Checkout::State::mentionsIn(std::string_view Text,
                                                const std::vector<std::string> &Kernels) {
  std::vector<size_t> Found;
  if (Program.Stretches.empty())
    Found = mentionsOfFile(Text, std::filesystem::path(Program.Path).stem());
  // One pass over the quotes, since a file may have hundreds of kernels.
  for (size_t At = 0; (At = Text.find('"', At)) != Text.npos;) {
    const std::string_view Rest = Text.substr(++At);
    const std::string_view Word(Rest.begin(), std::ranges::find_if_not(Rest, isWordByte));
    if (Rest.substr(Word.size()).starts_with('"') && std::ranges::binary_search(Kernels, Word))
      Found.push_back(At);
  }
  return Found;
}

std::vector<Checkout::State::Host> &Checkout::State::hosts() {
  if (Hosts)
    return *Hosts;
  Hosts.emplace();
  std::vector<std::string> Kernels = kernelsNamedIn(Program.Text);
  std::ranges::sort(Kernels);
  for (Tree::File &Each : tree().Sources) {
    // Kernel files are read in their turn, so that the budget goes to the nearest of any kind.
    const std::string &Text = tree().textOf(Each);
    if (Each.Is == FileKind::OpenCl || Text.empty())
      continue;
    Hosts->push_back(
        {&Each, mentionsIn(Text, Kernels), mayDefineMacros(Text, Each.Is == FileKind::Python)});
    if (Each.Path == RealPath)
      Hosts->back().Mentions.push_back(
          Program.Stretches.empty() ? 0 : Program.originOf(0).OriginOffset);
  }
  std::ranges::stable_partition(*Hosts, [](const Host &Each) { return !Each.Mentions.empty(); });
  return *Hosts;
}

HostValues &Checkout::State::valuesOf(const Tree::File &Source) {
  const auto Elsewhere = [this](std::string_view Name) { return constant(Name); };
  return Read.try_emplace(&Source, *Source.Text, Source.Is == FileKind::Python, Elsewhere)
      .first->second;
}

size_t Checkout::State::gapTo(const std::string &Path) {
  size_t Least = SIZE_MAX;
  for (const Host &Each : hosts()) {
    if (Each.Mentions.empty())
      break;
    for (const size_t At : mentionsOfFile(*Each.Source->Text, std::filesystem::path(Path).stem()))
      Least = std::min(Least, gap(Each, At));
  }
  return Least;
}

size_t Checkout::State::gap(const Host &In, size_t Offset) {
  size_t Least = SIZE_MAX;
  for (const size_t At : In.Mentions)
    Least = std::min(Least, std::max(At, Offset) - std::min(At, Offset));
  return Least;
}

} // namespace kernlint
