#include "kernlint/Core/Words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {
namespace {

/// One decimal below ten, none above, and never a trailing ".0".
std::string rounded(double Value) {
  const double Tenths = std::round(Value * 10) / 10;
  return Tenths >= 10 || Tenths == std::floor(Tenths) ? fmt::format("{:.0f}", Value)
                                                      : fmt::format("{:.1f}", Value);
}

std::string scaled(double Value, double Step, std::initializer_list<const char *> Units) {
  const auto *Unit = Units.begin();
  for (; Value >= Step - 0.5 && Unit + 1 != Units.end(); ++Unit)
    Value /= Step;
  return rounded(Value) + *Unit;
}

size_t editDistance(std::string_view From, std::string_view To) {
  std::vector<size_t> Row(To.size() + 1);
  std::iota(Row.begin(), Row.end(), 0);
  for (const char Letter : From) {
    size_t Diagonal = Row[0]++;
    for (size_t J = 1; J < Row.size(); ++J) {
      const size_t Replace = Diagonal + (Letter == To[J - 1] ? 0 : 1);
      Diagonal = Row[J];
      Row[J] = std::min({Replace, Row[J] + 1, Row[J - 1] + 1});
    }
  }
  return Row.back();
}

} // namespace

std::string times(double Ratio) { return rounded(Ratio) + "x"; }

std::string amount(double Value) {
  return Value < 10000 ? rounded(Value) : scaled(Value, 1000, {"", "k", "M", "G", "T", "P"});
}

std::string byteSize(double Bytes) {
  return Bytes == 1 ? "1 byte" : scaled(Bytes, 1024, {" bytes", " KiB", " MiB", " GiB", " TiB"});
}

std::string duration(double Seconds) {
  return scaled(Seconds * 1e9, 1000, {" ns", " us", " ms", " s"});
}

std::string percent(double Share) { return rounded(100 * Share) + "%"; }

std::string counted(double Count, std::string_view Noun) {
  const std::string Number = amount(Count);
  const char *Plural = Noun.ends_with("s") || Noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", Number, Noun, Number == "1" ? "" : Plural);
}

std::string listed(const std::vector<std::string> &Items) {
  if (Items.size() < 2)
    return Items.empty() ? "" : Items.front();
  return fmt::format("{} and {}", fmt::join(Items.begin(), Items.end() - 1, ", "), Items.back());
}

std::string shortened(std::string_view Text, size_t Longest) {
  if (Text.size() <= Longest)
    return std::string(Text);
  size_t Cut = Longest - 3;
  while (Cut > 0 && (Text[Cut] & 0xC0) == 0x80) // Not inside a UTF-8 sequence.
    --Cut;
  return fmt::format("{}...", Text.substr(0, Cut));
}

std::string inQuotes(std::string_view Text) { return fmt::format("'{}'", shortened(Text, 64)); }

std::string withoutSpace(std::string_view Text) {
  std::string Packed(Text);
  std::erase_if(Packed, [](unsigned char Byte) { return Byte <= ' '; });
  return Packed;
}

std::string digest(std::string_view Text) {
  uint64_t Hash = 0xCBF29CE484222325; // FNV-1a
  for (const unsigned char Byte : Text)
    Hash = (Hash ^ Byte) * 0x100000001B3;
  return fmt::format("{:016x}", Hash);
}

std::string suggestion(std::string_view Typed, const std::vector<std::string> &Candidates) {
  const std::string *Nearest = nullptr;
  size_t Least = Typed.size() / 3 + 2;
  for (const std::string &Candidate : Candidates) {
    const bool Contains = Typed.size() >= 3 && Candidate.find(Typed) != std::string::npos;
    const size_t Distance = Contains ? 1 : editDistance(Typed, Candidate);
    if (Distance < Least) {
      Least = Distance;
      Nearest = &Candidate;
    }
  }
  return Nearest ? fmt::format("; did you mean '{}'?", *Nearest) : "";
}

size_t widthOf(std::string_view Text) {
  return std::ranges::count_if(Text, [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

} // namespace kernlint
