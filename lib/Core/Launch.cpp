#include "kernlint/Core/Launch.h"

#include "kernlint/Core/Error.h"

#include <charconv>

namespace kernlint {

Index Extent::at(int64_t Linear) const {
  return {Linear % Size[0], Linear / Size[0] % Size[1], Linear / (Size[0] * Size[1])};
}

Extent Launch::groups() const {
  Extent Groups = Global;
  for (unsigned D = 0; D < 3; ++D)
    Groups.Size[D] = (Global[D] + Local[D] - 1) / Local[D];
  return Groups;
}

Extent parseExtent(std::string_view Text, int64_t MaxItems) {
  std::string Packed(Text);
  std::erase(Packed, ' ');
  Extent Result{.Dimensions = 0};
  const char *Next = Packed.data();
  const char *End = Next + Packed.size();
  while (Result.Dimensions < 3) {
    int64_t Size = 0;
    const auto [After, Failure] = std::from_chars(Next, End, Size);
    if (Failure == std::errc::result_out_of_range || Size > MaxItems / Result.count())
      throw Error("'{}' is more than the limit of {} work-items", Text, MaxItems);
    if (Failure != std::errc() || Size <= 0)
      break;
    Result.Size[Result.Dimensions++] = Size;
    if (After == End)
      return Result;
    // Reports print sizes as 32x8, so people type them that way too.
    if (*After != ',' && *After != 'x')
      break;
    Next = After + 1;
  }
  throw Error("'{}' is not a size: give one to three positive whole numbers, as in 32,8", Text);
}

std::string toString(const Scalar &Value) {
  return std::visit([](auto Number) { return fmt::to_string(Number); }, Value);
}

std::vector<std::string> toStrings(const std::vector<ArgumentValue> &Values) {
  std::vector<std::string> Texts;
  Texts.reserve(Values.size());
  for (const ArgumentValue &Each : Values)
    Texts.push_back(Each.Name + " = " + toString(Each.Value));
  return Texts;
}

std::string toString(const Extent &Size) {
  return fmt::to_string(fmt::join(Size.Size.begin(), Size.Size.begin() + Size.Dimensions, "x"));
}

std::string toString(const Index &Position, unsigned Dimensions) {
  if (Dimensions == 1)
    return fmt::to_string(Position[0]);
  return fmt::format("({})", fmt::join(Position.begin(), Position.begin() + Dimensions, ", "));
}

std::string sizesOf(const Launch &Run) {
  return fmt::format("{} in groups of {}", toString(Run.Global), toString(Run.Local));
}

} // namespace kernlint
