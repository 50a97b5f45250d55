#include "kernlint/Core/Launch.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Images.h"
#include "kernlint/Core/Lines.h"
#include "kernlint/Core/Words.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <ranges>

namespace kernlint {
namespace {

constexpr int64_t MostElements = int64_t{1} << 40;

/// Anything but digits, with commas or an x between them.
bool isFormula(const std::string &Text) {
  return Text.find_first_not_of("0123456789,x. -") != std::string::npos || Text.starts_with('x') ||
         Text.find('-', Text.find_last_of(',') + 2) != std::string::npos;
}

Index parseOffset(const std::string &Text) {
  Index Offset = {};
  const std::vector<std::string> Parts = partsOf(withoutSpace(Text), ',');
  bool Valid = !Parts.empty() && Parts.size() <= Offset.size();
  for (size_t D = 0; Valid && D < Parts.size(); ++D) {
    const char *End = Parts[D].data() + Parts[D].size();
    Valid = std::from_chars(Parts[D].data(), End, Offset[D]) ==
                std::from_chars_result{End, std::errc()} &&
            Offset[D] >= 0 && Offset[D] <= MaxLaunchItems;
  }
  if (!Valid)
    throw Error("{} is not an offset: give one to three whole numbers, as in 64,0", inQuotes(Text));
  return Offset;
}

unsigned parseSubGroup(const std::string &Text) {
  const auto Width = static_cast<uint64_t>(parseExtent(Text, MaxGroupItems).count());
  if (Width > WidestSubGroup || !std::has_single_bit(Width))
    throw Error("{} is not a power of two up to {}", inQuotes(Text), WidestSubGroup);
  return Width;
}

} // namespace

void LaunchOptions::take(const std::string &Flag, const std::string &Value) {
  const std::vector<std::string> Flags = {"--global", "--local", "--offset", "--sub-group",
                                          "--arg",    "--image", "--buffer"};
  const auto Known = std::ranges::find(Flags, Flag);
  if (Known == Flags.end())
    throw Error("{} is not part of a launch{}", inQuotes(Flag), suggestion(Flag, Flags));
  const bool Named = Known >= std::ranges::find(Flags, "--arg");
  const size_t Equals = Value.find('=');
  if (Named && (Equals == std::string::npos || Equals == 0 || Equals + 1 == Value.size()))
    throw Error("{}: {} is not of the form NAME=VALUE", Flag, inQuotes(Value));
  const std::string Name = Named ? withoutSpace(Value.substr(0, Equals)) : "";
  const std::string Text = Named ? Value.substr(Equals + 1) : Value;
  try {
    if (Flag == "--global" || Flag == "--local") {
      std::optional<Extent> &Size = Flag == "--global" ? Global : Local;
      Size.reset();
      Formulas.erase(Flag);
      if (isFormula(Text))
        Formulas[Flag] = Text;
      else
        Size = parseExtent(Text, Flag == "--global" ? MaxLaunchItems : MaxGroupItems);
    } else if (Flag == "--offset") {
      Offset = parseOffset(Text);
    } else if (Flag == "--sub-group") {
      SubGroup = parseSubGroup(Text);
    } else if (Flag == "--arg") {
      Arguments[Name] = Text;
    } else if (Flag == "--image") {
      Images[Name] = parseImage(Text);
    } else if (const bool IsNull = Text == "null" || Text == "NULL"; !IsNull && isFormula(Text)) {
      Formulas[Flag + ' ' + Name] = Text;
    } else {
      Formulas.erase(Flag + ' ' + Name);
      Buffers[Name] = IsNull ? 0 : parseExtent(Text, MostElements).count();
    }
  } catch (const Error &Failure) {
    throw Error("{}{}{}: {}", Flag, Named ? " " : "", Name, Failure.what());
  }
}

std::vector<std::string> LaunchOptions::sizedBuffers() const {
  constexpr std::string_view Flag = "--buffer ";
  std::vector<std::string> Names;
  Names.reserve(Buffers.size());
  for (const auto &Entry : Buffers)
    Names.push_back(Entry.first);
  for (const auto &Entry : Formulas)
    if (Entry.first.starts_with(Flag))
      Names.push_back(Entry.first.substr(Flag.size()));
  return Names;
}

void LaunchOptions::override(const LaunchOptions &Stronger) {
  const auto Replace = [](auto &Own, const auto &Others) {
    for (const auto &[Name, Value] : Others)
      Own[Name] = Value;
  };
  if (Stronger.Global || Stronger.Formulas.contains("--global")) {
    Global = Stronger.Global;
    Formulas.erase("--global");
  }
  if (Stronger.Local || Stronger.Formulas.contains("--local")) {
    Local = Stronger.Local;
    Formulas.erase("--local");
  }
  Offset = Stronger.Offset ? Stronger.Offset : Offset;
  OffsetUnknown = (OffsetUnknown || Stronger.OffsetUnknown) && !Offset;
  SubGroup = Stronger.SubGroup ? Stronger.SubGroup : SubGroup;
  for (const auto &Entry : Stronger.Buffers)
    Formulas.erase("--buffer " + Entry.first);
  Replace(Formulas, Stronger.Formulas);
  Replace(Arguments, Stronger.Arguments);
  Replace(Images, Stronger.Images);
  // A length and contents each say how large the buffer is, so either replaces both.
  for (const std::string &Name : std::views::keys(Stronger.Buffers))
    Contents.erase(Name);
  for (const std::string &Name : std::views::keys(Stronger.Images))
    Contents.erase(Name);
  for (const std::string &Name : std::views::keys(Stronger.Contents)) {
    Buffers.erase(Name);
    Formulas.erase("--buffer " + Name);
  }
  Replace(Buffers, Stronger.Buffers);
  Replace(Contents, Stronger.Contents);
}

} // namespace kernlint
