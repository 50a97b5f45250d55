#include "ConfigText.h"

#include "kernlint/Core/Escapes.h"
#include "kernlint/Core/Images.h"
#include "kernlint/Host/Tokens.h"
#include "kernlint/Model/Toml.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using llvm::StringRef;

/// Numbers as TOML takes them, which has no integers past 63 bits.
std::string valueOf(const std::string &Text) {
  constexpr size_t LongestInteger = 18;
  const auto Parts = llvm::to_vector(llvm::split(Text, ','));
  if (llvm::any_of(Parts, [](StringRef Each) { return Each.size() > LongestInteger; }))
    return tomlString(Text);
  return Parts.size() == 1 ? Text : "[" + llvm::join(Parts, ", ") + "]";
}

} // namespace

std::string patternFor(const std::string &Path) {
  return tomlString("/" + backslashed(Path, "*?[\\"));
}

std::string quotedOption(const std::string &Option) {
  return tomlString(Option.find_first_of(" \t\"'\\") == std::string::npos
                        ? Option
                        : "'" + backslashed(Option, "'\\") + "'");
}

std::string keysOf(const LaunchOptions &Launch) {
  std::string Text;
  const auto Sizes = [&](const char *Key, const Index &Values, unsigned Dimensions) {
    Text += fmt::format("{} = [{}]\n", Key, fmt::join(std::span(Values).first(Dimensions), ", "));
  };
  const auto Table = [&](const char *Key, const auto &Given, auto Write) {
    std::vector<std::string> Items;
    Items.reserve(Given.size());
    for (const auto &[Name, Value] : Given)
      Items.push_back(fmt::format(
          "{} = {}", llvm::all_of(Name, isWordByte) && !Name.empty() ? Name : tomlString(Name),
          Write(Value)));
    if (!Items.empty())
      Text += fmt::format("{} = {{ {} }}\n", Key, fmt::join(Items, ", "));
  };
  const unsigned Dimensions = Launch.Global.value_or(Launch.Local.value_or(Extent())).Dimensions;
  if (Launch.Global)
    Sizes("global", Launch.Global->Size, Dimensions);
  if (Launch.Local)
    Sizes("local", Launch.Local->Size, Dimensions);
  if (Launch.Offset)
    Sizes("offset", *Launch.Offset, Dimensions);
  if (Launch.SubGroup)
    Text += fmt::format("sub-group = {}\n", *Launch.SubGroup);
  Table("args", Launch.Arguments, valueOf);
  Table("buffers", Launch.Buffers,
        [](int64_t Count) { return Count ? fmt::to_string(Count) : tomlString("null"); });
  Table("images", Launch.Images,
        [](const ImageFormat &Each) { return tomlString(toString(Each)); });
  return Text;
}

std::string remark(std::string Text) {
  std::ranges::replace_if(Text, [](unsigned char Byte) { return Byte < ' ' || Byte == 127; }, ' ');
  return "# " + Text + "\n";
}

} // namespace kernlint
