// What hosts say that a name is.
#include "State.h"

#include "kernlint/Host/Definitions.h"
#include "kernlint/Host/Types.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <climits>
#include <ranges>

namespace kernlint {
namespace {

/// Single precision is the build that every device has, and a barrier the safe way to wait. A name
/// that stands among floats goes with them.
int oddness(const HostDefinition &Found, const HostCode &Code) {
  constexpr size_t LongestBranch = 4000;
  const auto IsOdd = [](std::string_view Text) { return has(Text, "half") || has(Text, "double"); };
  if (!Found.Value)
    return 2;
  if (IsOdd(*Found.Value))
    return 3;
  const size_t Block = Code.blockOf(Found.Token);
  const std::string_view Around =
      Block < Code.Tokens.size() ? Code.source({Block, Code.Closer[Block]}) : "";
  if (has(*Found.Value, "float") || has(*Found.Value, "barrier"))
    return 0;
  return Around.size() < LongestBranch && has(Around, "float") && !IsOdd(Around) ? 1 : 2;
}

} // namespace

std::vector<Definition> Checkout::definitionsOf(const std::string &Name) {
  const auto [Known, New] = Self->Definitions.try_emplace(Name);
  if (!New)
    return Known->second;
  std::multimap<std::tuple<bool, int, size_t>, Definition> Ranked;
  unsigned Farthest = UINT_MAX;
  for (State::Host &Each : Self->hosts()) {
    const bool Builds = !Each.Mentions.empty();
    // A builder has the last word, and of the other hosts the nearest that knows the name.
    if (!Builds && Each.Source->Distance >= Farthest)
      break;
    if ((!Builds && !Each.DefinesMacros) ||
        !mayDefine(*Each.Source->Text, Name, Each.Source->Is == FileKind::Python))
      continue;
    HostValues &Values = Self->valuesOf(*Each.Source);
    const size_t Earlier = Ranked.size();
    for (const HostDefinition &Found : kernlint::definitionsOf(Name, Values))
      if (Builds || Found.ForCompiler)
        Ranked.emplace(
            std::tuple(!Found.ForCompiler, oddness(Found, Values.Code),
                       State::gap(Each, Values.Code.offsetOf(Values.Code.text(Found.Token)))),
            Definition{Found.Parameters, Found.Value, Found.IsFloat, Builds,
                       shortPath(Each.Source->Path), Values.Code.lineOf(Found.Token)});
    if (Ranked.size() > Earlier)
      Farthest = Builds ? 0 : std::min(Farthest, Each.Source->Distance + 1);
  }
  for (const Definition &Each : std::views::values(Ranked))
    if (!std::ranges::count(Known->second, Each.Value, &Definition::Value))
      Known->second.push_back(Each);
  return Known->second;
}

std::optional<TypeDeclaration> Checkout::typeNamed(const std::string &Name) {
  size_t Tried = 0;
  for (State::Host &Each : Self->hosts()) {
    const std::string_view Text = *Each.Source->Text;
    if (Each.Source->Is != FileKind::C || (Each.Mentions.empty() && !isHeader(Each.Source->Path)) ||
        (!has(Text, ' ' + Name + ';') && !has(Text, "struct " + Name)))
      continue;
    if (std::string Code = typeDeclaration(Name, Self->valuesOf(*Each.Source).Code); !Code.empty())
      return TypeDeclaration{std::move(Code), shortPath(Each.Source->Path)};
    if (++Tried == 2 * MostAnswers)
      break;
  }
  return std::nullopt;
}

std::optional<int64_t> Checkout::constantNamed(const std::string &Name) {
  for (State::Host &Each : Self->hosts())
    if (!Each.Mentions.empty() && findWord(*Each.Source->Text, Name) != std::string::npos)
      if (const MaybeInteger Value = Self->valuesOf(*Each.Source).constant(Name))
        return Value;
  return std::nullopt;
}

MaybeInteger Checkout::State::constant(std::string_view Name) {
  if (const auto Known = Constants.find(Name); Known != Constants.end())
    return Known->second;
  MaybeInteger &Value = Constants[std::string(Name)];
  size_t Tried = 0;
  for (Host &Each : hosts()) {
    const std::string_view Text = *Each.Source->Text;
    const size_t At = isHeader(Each.Source->Path) ? findWord(Text, Name) : Text.npos;
    // A constant is defined where it is first named.
    if (At == Text.npos ||
        !mentions(Text.substr(0, At).substr(Text.rfind('\n', At) + 1), {"define", "const"}))
      continue;
    // Another kernel's host keeps its constants to itself.
    if (Each.Mentions.empty() && mentions(Text, {"enqueue"}))
      continue;
    Value = valuesOf(*Each.Source).constant(Name);
    if (Value || ++Tried == MostAnswers)
      break;
  }
  return Value;
}

} // namespace kernlint
