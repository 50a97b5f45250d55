#include "Picture.h"

#include "kernlint/Core/Words.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

constexpr double Width = 880;
constexpr double Left = 64;
constexpr double LaneHeight = 14;
constexpr double MemoryTop = 76;
constexpr int64_t WordBytes = 4;

int64_t floorDivide(int64_t Value, int64_t By) { return Value / By - (Value % By < 0 ? 1 : 0); }

class Canvas {
public:
  Canvas(const AccessSummary &Access, unsigned Lanes) : Pitch((Width - Left) / Lanes) {
    label(LaneHeight - 2, "lanes");
    for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
      const bool On =
          Lane < Access.Sample.Addresses.size() && Access.Sample.ActiveLanes >> Lane & 1;
      box(On ? "lane" : "box", Left + Lane * Pitch, 1, Pitch - 3, LaneHeight);
      if (On)
        Active.emplace_back(Lane, Access.Sample.Addresses[Lane]);
    }
  }

  void box(const char *Class, double X, double Y, double Across, double Down) {
    Shapes +=
        fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                    Class, X, Y, Across, Down);
  }
  void label(double Y, const char *Text) {
    Shapes += fmt::format(R"(<text x="0" y="{}">{}</text>)", Y, Text);
  }
  void wire(unsigned Lane, double X) {
    Shapes += fmt::format(R"(<path d="M{:.1f} {}L{:.1f} {}"/>)", Left + (Lane + 0.5) * Pitch - 1.5,
                          LaneHeight + 1, X, MemoryTop);
  }
  std::string figure(double Height, const std::string &Caption) const {
    return fmt::format(
        R"(<figure><svg viewBox="0 0 {} {:.0f}" role="img" aria-label="{}">{}</svg><figcaption>{}</figcaption></figure>)",
        Width, Height + 2, Caption, Shapes, Caption);
  }

  std::vector<std::pair<unsigned, int64_t>> Active;

private:
  double Pitch;
  std::string Shapes;
};

std::string drawGranules(Canvas &Page, int64_t Bytes, int64_t Granule) {
  constexpr double Height = 26;
  constexpr double Gap = 0.3;
  // By granule: its place in the row, where untouched ones shrink to a gap.
  std::map<int64_t, double> Places;
  std::set<int64_t> Starts;
  for (const auto &[Lane, Address] : Page.Active) {
    Starts.insert(Address);
    for (int64_t Each = floorDivide(Address, Granule); Each * Granule < Address + Bytes; ++Each)
      Places[Each];
  }
  double Length = 0;
  for (auto &[Number, Place] : Places) {
    Place = Length;
    Length += Places.contains(Number + 1) ? 1 : 1 + Gap;
  }
  const double Scale = (Width - Left) / Length;
  const double PerByte = Scale / static_cast<double>(Granule);
  const auto Across = [&](int64_t Address) {
    const int64_t Number = floorDivide(Address, Granule);
    return Left + Places[Number] * Scale +
           static_cast<double>(Address - Number * Granule) * PerByte;
  };
  Page.label(MemoryTop + 17, "memory");
  for (const auto &Entry : Places)
    Page.box("waste", Left + Entry.second * Scale, MemoryTop, Scale, Height);
  for (const auto &[Lane, Address] : Page.Active) {
    Page.box("used", Across(Address), MemoryTop, static_cast<double>(Bytes) * PerByte, Height);
    Page.wire(Lane, Across(Address) + static_cast<double>(Bytes) * PerByte / 2);
  }
  return Page.figure(
      MemoryTop + Height,
      fmt::format("One warp moves {} of {} bytes, and uses {} of them (solid).",
                  counted(static_cast<double>(Places.size()), "block"), Granule,
                  percent(std::min(1.0, static_cast<double>(std::ssize(Starts) * Bytes) /
                                            static_cast<double>(std::ssize(Places) * Granule)))));
}

std::string drawBanks(Canvas &Page, int64_t Bytes, int64_t Banks) {
  const double Pitch = (Width - Left) / static_cast<double>(Banks);
  const auto BankOf = [&](int64_t Word) { return (Word % Banks + Banks) % Banks; };
  const auto Across = [&](int64_t Bank) { return Left + static_cast<double>(Bank) * Pitch; };
  std::vector<std::set<int64_t>> Words(Banks);
  for (const auto &[Lane, Address] : Page.Active) {
    for (int64_t Word = floorDivide(Address, WordBytes); Word * WordBytes < Address + Bytes; ++Word)
      Words[BankOf(Word)].insert(Word);
    Page.wire(Lane, Across(BankOf(floorDivide(Address, WordBytes))) + Pitch / 2);
  }
  const auto Deepest =
      static_cast<double>(std::ranges::max(Words, {}, &std::set<int64_t>::size).size());
  const double Step = std::clamp(128 / Deepest, 2.0, 12.0);
  Page.label(MemoryTop + 12, "banks");
  for (int64_t Bank = 0; Bank < Banks; ++Bank) {
    Page.box("box", Across(Bank), MemoryTop, Pitch - 3, Deepest * Step);
    for (size_t I = 0; I < Words[Bank].size(); ++I)
      Page.box(I ? "waste" : "used", Across(Bank), MemoryTop + static_cast<double>(I) * Step,
               Pitch - 3, Step);
  }
  return Page.figure(
      MemoryTop + std::max(Deepest * Step, 16.0),
      fmt::format("A bank serves one word at a time, and one warp asks the busiest for {}.",
                  counted(Deepest, "word")));
}

} // namespace

std::string drawRequest(const AccessSummary &Access, const KernelSummary &Kernel) {
  constexpr unsigned WidestAccess = 128;
  Canvas Page(Access, Kernel.Lanes);
  if (Page.Active.empty() || Access.Bytes > WidestAccess || Access.Memory == Space::Image)
    return "";
  return Access.Memory == Space::Local && Kernel.Banks
             ? drawBanks(Page, Access.Bytes, Kernel.Banks)
             : drawGranules(Page, Access.Bytes, Kernel.GranuleBytes);
}

} // namespace kernlint
