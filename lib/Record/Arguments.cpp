// From a recorded launch, which has bytes by position, to one that has values by name.
#include "kernlint/Record/Recording.h"

#include "kernlint/Core/Reals.h"
#include "kernlint/Core/Snapshot.h"
#include "kernlint/Job/Job.h"

#include <fmt/format.h>

#include <cstring>

namespace kernlint {
namespace {

using Kind = RecordedArgument::Kind;
using Role = Parameter::Role;

constexpr uint64_t LargestBuffer = uint64_t{1} << 40;

std::string numberAt(const char *Bytes, const Parameter::Number &Formal) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes, Formal.Bytes);
  const unsigned Unused = 64 - 8 * Formal.Bytes;
  if (Formal.Is == Role::Unsigned)
    return fmt::to_string(Bits);
  if (Formal.Is == Role::Signed)
    return fmt::to_string(static_cast<int64_t>(Bits << Unused) >> Unused);
  const double Real = loadReal(Bytes, Formal.Bytes);
  return Formal.Bytes == 8 ? fmt::to_string(Real) : fmt::to_string(static_cast<float>(Real));
}

void addNumbers(LaunchOptions &Launch, const std::string &Value, const Parameter &Formal) {
  if (Formal.Numbers.empty() ||
      std::ranges::any_of(Formal.Numbers, [&](const Parameter::Number &Each) {
        return Each.Bytes > sizeof(uint64_t) || Each.Offset + Each.Bytes > Value.size();
      }))
    return;
  // A vector at the end of a very large struct may be cut short.
  const Parameter::Number &Last = Formal.Numbers.back();
  for (const Parameter::Number &Each : Formal.Numbers) {
    const bool Whole = !Each.Vector.empty() &&
                       (Each.Vector != Last.Vector || Last.Component + 1 == Last.Components);
    std::string &Text = Launch.Arguments[Whole ? Each.Vector : Each.Name];
    Text += (Text.empty() ? "" : ",") + numberAt(&Value[Each.Offset], Each);
  }
}

bool isNull(const RecordedArgument &Given, const Parameter &Formal) {
  return Formal.Memory != Space::Local &&
         (Given.Is == Kind::Local ||
          (Given.Is == Kind::Value && Given.Value.find_first_not_of('\0') == std::string::npos));
}

/// An edited kernel may want what the recorded one did not.
bool fits(const Snapshot &Held, const RecordedArgument &Given, const Parameter &Formal) {
  const ImageFormat &Image = Given.Image;
  return Given.Is == Kind::Image
             ? Formal.Is == Role::Image &&
                   std::ssize(Held.Bytes) == Image.Pixels.count() * Image.PixelBytes.value_or(0)
             : Formal.Is == Role::Pointer && Formal.Memory != Space::Local &&
                   Held.Bytes.size() == Given.Bytes;
}

} // namespace

std::optional<LaunchOptions> appliedTo(const RecordedLaunch &Seen,
                                       const KernelDeclaration &Declared, const Snapshots &Parts) {
  if (Seen.Kernel != Declared.Name || Seen.Arguments.size() != Declared.Parameters.size())
    return std::nullopt;
  LaunchOptions Launch{.Global = Seen.Global,
                       .Local = Seen.Local,
                       .Offset = Seen.Offset == Index{} ? std::nullopt : Seen.Offset,
                       .OffsetUnknown = !Seen.Offset};
  for (uint32_t I = 0; I < Seen.Arguments.size(); ++I) {
    const RecordedArgument &Given = Seen.Arguments[I];
    const Parameter &Formal = Declared.Parameters[I];
    addNumbers(Launch, Given.Value, Formal);
    if (Formal.Is == Role::Image && Given.Is == Kind::Image)
      Launch.Images[Formal.Name] = Given.Image;
    if (Formal.Is == Role::Sampler && Given.Is == Kind::Sampler)
      Launch.Arguments[Formal.Name] = fmt::to_string(Given.Sampler);
    if (const auto Part = Seen.Parts.contains(I) ? Parts.find(Seen.Parts.at(I)) : Parts.end();
        Part != Parts.end() && fits(*Part->second, Given, Formal))
      Launch.Contents[Formal.Name] = Part->second;
    if (Formal.Is != Role::Pointer)
      continue;
    // With an offset that is not known, a buffer's ends would be misjudged.
    if (isNull(Given, Formal))
      Launch.Buffers[Formal.Name] = 0;
    else if (Given.Bytes >= Formal.ElementBytes && Given.Bytes < LargestBuffer &&
             (Given.Is == Kind::Local || Seen.Offset))
      Launch.Buffers[Formal.Name] =
          static_cast<int64_t>((Given.Bytes + Formal.ElementBytes - 1) / Formal.ElementBytes);
    if (Given.SameAs && *Given.SameAs < I)
      Launch.Aliases.push_back({Declared.Parameters[*Given.SameAs].Name, Formal.Name, Given.Shift});
  }
  return Launch;
}

} // namespace kernlint
