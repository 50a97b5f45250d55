// The formats of images, and what a sampler reads from them.
#pragma once

#include "kernlint/Core/Launch.h"

namespace kernlint {

/// Reads "WxH[:CHANNELS[:TYPE]]". Throws `Error`.
ImageFormat parseImage(const std::string &Text);
/// As `parseImage` takes it.
std::string toString(const ImageFormat &Format);

/// From OpenCL's numbers. A format that has no name here keeps only its size.
ImageFormat imageFormat(const Extent &Pixels, uint32_t Order, uint32_t Type);

struct Channels {
  unsigned Count = 0;
  unsigned Bytes = 0;
  bool Floats = false;
  /// Kernels read them as integers, and not as fractions.
  bool Whole = false;
};

/// Of a format that is known.
Channels channelsOf(const ImageFormat &Format);

/// The bits of a sampler, as Clang has them.
namespace sampler {
inline constexpr unsigned Normalized = 1;
inline constexpr unsigned Addressing = 14;
inline constexpr unsigned ClampToEdge = 2;
inline constexpr unsigned Clamp = 4;
inline constexpr unsigned Repeat = 6;
inline constexpr unsigned Mirror = 8;
inline constexpr unsigned Nearest = 0x10;
inline constexpr unsigned Linear = 0x20;
} // namespace sampler

/// Reads one channel of an image whose format is known, and whose bytes are all there.
class ImageReader {
public:
  /// `Channel` counts red, green, blue and alpha from 0.
  ImageReader(const ImageFormat &Format, std::string_view Bytes, unsigned Channel);

  double read(std::array<double, 3> At, unsigned Sampler) const;

private:
  double pixel(const Index &At, unsigned Addressing) const;

  Extent Size;
  std::string_view Bytes;
  unsigned PixelBytes;
  /// Where the channel lies in a pixel; empty if the format lacks it.
  std::optional<unsigned> Offset;
  double (*Decode)(const char *);
  /// What it is where the format lacks it, and outside the image.
  double Missing;
  double Border;
};

} // namespace kernlint
