#include "Fit.h"

#include "kernlint/Core/Words.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using enum Parameter::Role;

/// `Other` stands for all but pointers and images.
std::vector<std::string> namesOf(const KernelDeclaration &Declared, Parameter::Role Wanted) {
  std::vector<std::string> Names;
  for (const Parameter &Each : Declared.Parameters)
    if ((Each.Is == Pointer || Each.Is == Image ? Each.Is : Other) == Wanted)
      llvm::append_range(Names, Each.names());
  return Names;
}

} // namespace

std::string misfit(const LaunchOptions &Launch, const KernelDeclaration &Declared) {
  const auto Check = [&](const auto &Given, Parameter::Role Wanted,
                         const char *Noun) -> std::string {
    const std::vector<std::string> Known = namesOf(Declared, Wanted);
    for (const auto &Entry : Given)
      if (!llvm::is_contained(Known, Entry.first))
        return fmt::format("'{}' has no {} argument {}{}", Declared.Name, Noun,
                           inQuotes(Entry.first), suggestion(Entry.first, Known));
    return "";
  };
  for (std::string Why :
       {Check(Launch.Arguments, Other, "scalar"), Check(Launch.Buffers, Pointer, "pointer"),
        Check(Launch.Images, Image, "image")})
    if (!Why.empty())
      return Why;
  return "";
}

LaunchOptions withoutLostArguments(LaunchOptions Launch, const KernelDeclaration &Declared) {
  const auto Keep = [&](auto &Given, Parameter::Role Wanted) {
    const std::vector<std::string> Known = namesOf(Declared, Wanted);
    std::erase_if(Given,
                  [&](const auto &Entry) { return !llvm::is_contained(Known, Entry.first); });
  };
  Keep(Launch.Arguments, Other);
  Keep(Launch.Buffers, Pointer);
  Keep(Launch.Images, Image);
  return Launch;
}

} // namespace kernlint
