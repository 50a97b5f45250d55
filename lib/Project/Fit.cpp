#include "Fit.h"

#include "kernlint/Core/Words.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace kernlint {

using enum Parameter::Role;

std::string misfit(const LaunchOptions &Launch, const KernelDeclaration &Declared) {
  const auto Check = [&](const auto &Given, Parameter::Role Wanted,
                         const char *Noun) -> std::string {
    const std::vector<std::string> Known = Declared.namesOf(Wanted);
    for (const std::string &Name : Given)
      if (!llvm::is_contained(Known, Name))
        return fmt::format("'{}' has no {} argument {}{}", Declared.Name, Noun, inQuotes(Name),
                           suggestion(Name, Known));
    return "";
  };
  for (std::string Why : {Check(llvm::make_first_range(Launch.Arguments), Other, "scalar"),
                          Check(Launch.sizedBuffers(), Pointer, "pointer"),
                          Check(llvm::make_first_range(Launch.Images), Image, "image")})
    if (!Why.empty())
      return Why;
  return "";
}

LaunchOptions withoutLostArguments(LaunchOptions Launch, const KernelDeclaration &Declared) {
  const auto Keep = [&](auto &Given, Parameter::Role Wanted) {
    const std::vector<std::string> Known = Declared.namesOf(Wanted);
    std::erase_if(Given,
                  [&](const auto &Entry) { return !llvm::is_contained(Known, Entry.first); });
  };
  Keep(Launch.Arguments, Other);
  Keep(Launch.Buffers, Pointer);
  Keep(Launch.Images, Image);
  return Launch;
}

} // namespace kernlint
