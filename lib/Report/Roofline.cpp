#include "Picture.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

constexpr double Left = 56;
constexpr double Top = 22;
constexpr double Width = 400;
constexpr double Height = 130;
/// The powers of two that the axes cover: to each side of the ridge, and below the peak.
constexpr double Before = 8;
constexpr double After = 6;
constexpr double Below = 13;

double across(double OfRidge) {
  return Left +
         Width * (std::clamp(std::log2(OfRidge), -Before, After) + Before) / (Before + After);
}

double down(double OfPeak) { return Top + Height * std::min(-std::log2(OfPeak), Below) / Below; }

} // namespace

std::string drawRoofline(const KernelSummary &Kernel) {
  if (!Kernel.Roof || Kernel.LowerBound)
    return "";
  const Roofline &Roof = *Kernel.Roof;
  const double Ridge = Roof.OperationsPerSecond / Roof.BytesPerSecond;
  const double Own =
      std::max(Roof.Operations / std::max(Roof.Bytes, 1.0) / Ridge, std::exp2(-Before));
  const double Best = std::min(Own, 1.0);
  std::string Shapes = fmt::format(
      R"(<path class="axis" d="M{0} {1}V{2}H{3}"/><path class="roof" d="M{0} {4:.1f}L{5:.1f} {1}H{3}"/>)"
      R"(<path class="gap" d="M{6:.1f} {7:.1f}V{8:.1f}"/><circle class="lane" cx="{6:.1f}" cy="{8:.1f}" r="5"/>)",
      Left, Top, Top + Height, Left + Width, down(std::exp2(-Before)), across(1), across(Own),
      down(Best), down(Best * Roof.Seconds / Kernel.Seconds));
  const auto Label = [&](double X, double Y, const char *Anchor, const std::string &Text) {
    Shapes += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", X, Y, Anchor,
                          Text);
  };
  Label(Left + Width, Top - 7, "end", amount(Roof.OperationsPerSecond) + " operations/s");
  Label(across(1.0 / 16), down(1.0 / 16) - 10, "end", amount(Roof.BytesPerSecond) + " bytes/s");
  for (const double OfRidge : {1.0 / 64, 1.0 / 8, 1.0, 8.0})
    Label(across(OfRidge), Top + Height + 15, "middle", amount(OfRidge * Ridge));
  Label(Left + Width / 2, Top + Height + 32, "middle", "operations per byte");
  for (const double OfPeak : {1.0, 0.1, 0.01, 0.001})
    Label(Left - 6, down(OfPeak) + 4, "end", percent(OfPeak));
  return fmt::format(
      R"(<figure><svg class="roofline" viewBox="0 0 {} {}" role="img" aria-label="roofline">)"
      "{}</svg><figcaption>It takes {}: {} and {}.</figcaption></figure>",
      Left + Width + 8, Top + Height + 38, Shapes, distanceToRoofline(Kernel), byteSize(Roof.Bytes),
      counted(Roof.Operations, "operation"));
}

} // namespace kernlint
