#include "kernlint/Core/Images.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Lines.h"
#include "kernlint/Core/Words.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kernlint {
namespace {

constexpr int64_t MostPixels = int64_t{1} << 40;

struct Order {
  /// The first is OpenCL's.
  std::array<std::string_view, 2> Names;
  uint32_t Number;
  unsigned Channels;
  /// The place of red, green, blue and alpha; '-' for one that it lacks.
  std::string_view Places;
};

constexpr Order Orders[] = {{{"r", "1"}, 0x10B0, 1, "0---"},    {{"a"}, 0x10B1, 1, "---0"},
                            {{"rg", "2"}, 0x10B2, 2, "01--"},   {{"ra"}, 0x10B3, 2, "0--1"},
                            {{"rgb", "3"}, 0x10B4, 3, "012-"},  {{"rgba", "4"}, 0x10B5, 4, "0123"},
                            {{"bgra"}, 0x10B6, 4, "2103"},      {{"argb"}, 0x10B7, 4, "1230"},
                            {{"intensity"}, 0x10B8, 1, "0000"}, {{"luminance"}, 0x10B9, 1, "000-"}};

struct ChannelType {
  std::array<std::string_view, 2> Names;
  uint32_t Number;
  unsigned Bytes;
  double (*Decode)(const char *);
};

template <typename Number> double plain(const char *At) {
  Number Value;
  std::memcpy(&Value, At, sizeof Value);
  return static_cast<double>(Value);
}

template <typename Number> double normalized(const char *At) {
  return std::max(-1.0, plain<Number>(At) / std::numeric_limits<Number>::max());
}

constexpr ChannelType Types[] = {{{"snorm_int8"}, 0x10D0, 1, normalized<int8_t>},
                                 {{"snorm_int16"}, 0x10D1, 2, normalized<int16_t>},
                                 {{"unorm_int8"}, 0x10D2, 1, normalized<uint8_t>},
                                 {{"unorm_int16"}, 0x10D3, 2, normalized<uint16_t>},
                                 {{"signed_int8", "char"}, 0x10D7, 1, plain<int8_t>},
                                 {{"signed_int16", "short"}, 0x10D8, 2, plain<int16_t>},
                                 {{"signed_int32", "int"}, 0x10D9, 4, plain<int32_t>},
                                 {{"unsigned_int8", "uchar"}, 0x10DA, 1, plain<uint8_t>},
                                 {{"unsigned_int16", "ushort"}, 0x10DB, 2, plain<uint16_t>},
                                 {{"unsigned_int32", "uint"}, 0x10DC, 4, plain<uint32_t>},
                                 {{"half_float", "half"}, 0x10DD, 2, plain<_Float16>},
                                 {{"float"}, 0x10DE, 4, plain<float>}};

template <typename Row, size_t Count>
const Row *numbered(const Row (&Known)[Count], uint32_t Number) {
  const Row *Found = std::ranges::find(Known, Number, &Row::Number);
  return Found == std::end(Known) ? nullptr : Found;
}

/// OpenCL's own names will do, in either case and with or without their CL_.
uint32_t lookUp(std::string Name, const auto &Known, const char *What) {
  std::ranges::transform(Name, Name.begin(), [](unsigned char Each) { return std::tolower(Each); });
  std::vector<std::string_view> All;
  for (const auto &Row : Known)
    for (const std::string_view Each : Row.Names)
      if (!Each.empty() && All.emplace_back(Each) == Name.substr(Name.starts_with("cl_") ? 3 : 0))
        return Row.Number;
  std::ranges::sort(All);
  throw Error("{} is not {}: give one of {}", inQuotes(Name), What, fmt::join(All, ", "));
}

} // namespace

ImageFormat imageFormat(const Extent &Pixels, uint32_t Order, uint32_t Type) {
  const auto *Set = numbered(Orders, Order);
  const auto *Each = numbered(Types, Type);
  return Set && Each ? ImageFormat{Pixels, Set->Channels * Each->Bytes, Order, Type}
                     : ImageFormat{Pixels};
}

Channels channelsOf(const ImageFormat &Format) {
  const ChannelType &Type = *numbered(Types, Format.Type);
  return {numbered(Orders, Format.Order)->Channels, Type.Bytes, Type.Names[0].ends_with("float"),
          Type.Names[0].find("signed") != std::string_view::npos};
}

ImageFormat parseImage(const std::string &Text) {
  const std::vector<std::string> Parts = partsOf(withoutSpace(Text), ':');
  if (Parts.empty() || Parts.size() > 3)
    throw Error("{} is not of the form WxH[:CHANNELS[:TYPE]]", inQuotes(Text));
  const Extent Pixels = parseExtent(Parts[0], MostPixels);
  if (Parts.size() == 1)
    return {Pixels};
  const uint32_t Set = lookUp(Parts[1], Orders, "a set of channels");
  return imageFormat(Pixels, Set,
                     lookUp(Parts.size() > 2 ? Parts[2] : "float", Types, "a channel's type"));
}

std::string toString(const ImageFormat &Format) {
  return Format.Order ? fmt::format("{}:{}:{}", toString(Format.Pixels),
                                    numbered(Orders, Format.Order)->Names[0],
                                    numbered(Types, Format.Type)->Names[0])
                      : toString(Format.Pixels);
}

ImageReader::ImageReader(const ImageFormat &Format, std::string_view Bytes, unsigned Channel)
    : Size(Format.Pixels), Bytes(Bytes), PixelBytes(Format.PixelBytes.value_or(0)),
      Missing(Channel == 3 ? 1 : 0) {
  KERNLINT_ASSERT(Format.Order && std::ssize(Bytes) == Size.count() * PixelBytes);
  const ChannelType &Type = *numbered(Types, Format.Type);
  if (const char Place = numbered(Orders, Format.Order)->Places[Channel]; Place != '-')
    Offset = (Place - '0') * Type.Bytes;
  Decode = Type.Decode;
  Border = Offset ? 0 : Missing;
}

double ImageReader::pixel(const Index &At, unsigned Addressing) const {
  int64_t Linear = 0;
  for (const unsigned D : {2, 1, 0}) {
    if (Addressing == sampler::Clamp && (At[D] < 0 || At[D] >= Size[D]))
      return Border;
    Linear = Linear * Size[D] + (Addressing == sampler::Repeat
                                     ? (At[D] % Size[D] + Size[D]) % Size[D]
                                     : std::clamp<int64_t>(At[D], 0, Size[D] - 1));
  }
  return Offset ? Decode(&Bytes[Linear * PixelBytes + *Offset]) : Missing;
}

double ImageReader::read(std::array<double, 3> At, unsigned Sampler) const {
  const unsigned Addressing = Sampler & sampler::Addressing;
  const bool Blends = Sampler & sampler::Linear;
  Index Corner = {};
  std::array<double, 3> Past = {};
  for (unsigned D = 0; D < Size.Dimensions; ++D) {
    if (Addressing == sampler::Mirror)
      At[D] = std::abs(At[D] - 2 * std::nearbyint(At[D] / 2));
    const double Place =
        At[D] * (Sampler & sampler::Normalized ? static_cast<double>(Size[D]) : 1) -
        (Blends ? 0.5 : 0);
    Corner[D] = std::isnan(Place) ? 0 : std::llround(std::floor(std::clamp(Place, -1e15, 1e15)));
    Past[D] = Place - std::floor(Place);
  }
  if (!Blends)
    return pixel(Corner, Addressing);
  double Sum = 0;
  for (unsigned Sides = 0; Sides < 1U << Size.Dimensions; ++Sides) {
    Index Near = Corner;
    double Weight = 1;
    for (unsigned D = 0; D < Size.Dimensions; ++D) {
      Near[D] += Sides >> D & 1;
      Weight *= Sides >> D & 1 ? Past[D] : 1 - Past[D];
    }
    Sum += Weight * pixel(Near, Addressing);
  }
  return Sum;
}

} // namespace kernlint
