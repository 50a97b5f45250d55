#include "kernlint/Trace/Staging.h"

#include "kernlint/Core/Images.h"
#include "kernlint/Core/Reals.h"

#include <fmt/format.h>

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Seeded integers lie below this, unless an array that data indexes is shorter.
constexpr int64_t IndexRange = 4096;
/// What every device has.
constexpr int64_t ConstantBytes = 64 << 10;
constexpr int64_t LocalBytes = 16 << 10;
constexpr int64_t LongestImageSide = 8192;
/// For an integer in a struct that the analysis gave no value: small enough to bound a loop.
constexpr uint64_t FieldValue = 16;

class Stager {
public:
  Stager(const KernelFacts &Facts, const DeviceOptions &Options,
         const std::vector<ArgumentValue> &Overrides)
      : Facts(Facts), Options(Options), Values(Facts.Arguments), Result{Facts.Run} {
    for (const ArgumentValue &Each : Overrides)
      Values[Each.Name] = Each.Value;
    for (const Buffer &Each : Facts.Buffers)
      if (Each.Scattered && Each.Bytes > 0)
        Range = std::clamp<int64_t>(*Each.Bytes / Each.ElementBytes, 1, Range);
  }

  void add(const ParameterType &Formal) {
    Result.Sizes.emplace_back();
    Result.Arguments.push_back(Formal.Is == ParameterType::Kind::Pointer   ? buffer(Formal)
                               : Formal.Is == ParameterType::Kind::Image   ? image(Formal)
                               : Formal.Is == ParameterType::Kind::Sampler ? sampling(Formal)
                                                                           : value(Formal));
  }

  const KernelFacts &Facts;
  const DeviceOptions &Options;
  std::map<std::string, Scalar> Values;
  int64_t Range = IndexRange;
  Staging Result;

private:
  Argument value(const ParameterType &Formal) {
    std::string Bytes(Formal.Bytes, '\0');
    std::vector<std::string> Shown;
    const std::vector<Parameter::Number> &Numbers =
        Facts.Declared.Parameters[Result.Arguments.size()].Numbers;
    const bool IsStruct = Formal.Is == ParameterType::Kind::Struct;
    for (const Field &Each : Formal.Fields) {
      const auto Named = std::ranges::find(Numbers, Each.Offset, &Parameter::Number::Offset);
      const auto Known = Named == Numbers.end() ? Values.end() : Values.find(Named->Name);
      const bool Real = Each.Is == Field::Kind::Float;
      const Scalar Value = Known != Values.end() ? Known->second
                           : Real                ? Scalar(1.0)
                                                 : Scalar(FieldValue);
      if (Real)
        storeReal(&Bytes[Each.Offset], Each.Bytes,
                  std::visit([](auto Held) { return static_cast<double>(Held); }, Value));
      else
        storeInteger(Bytes.data(), Each,
                     std::visit([](auto Held) { return static_cast<uint64_t>(Held); }, Value));
      if (!IsStruct)
        Shown.push_back(toString(Value));
      else if (Known != Values.end())
        Shown.push_back(
            fmt::format("{} = {}", Named->Name.substr(Formal.Name.size()), toString(Value)));
    }
    Result.Shown.push_back(IsStruct
                               ? fmt::format("{} = {{{}}}", Formal.Name, fmt::join(Shown, ", "))
                               : fmt::format("{} = {}", Formal.Name, fmt::join(Shown, ",")));
    return {Argument::Kind::Value, 0, Bytes};
  }

  /// As far as the kernel was seen to reach; with room to spare where data decides that.
  int64_t guessBytes(const ParameterType &Formal, const Buffer &Seen) const {
    const bool Local = Formal.Memory == Space::Local;
    const int64_t Items =
        Local ? Facts.Run.Local.count() : std::min<int64_t>(Facts.Run.Global.count(), 1 << 26);
    const int64_t Roomy = (4 * Items + (Seen.Scattered ? Range : 0)) * Formal.Bytes;
    const int64_t Bytes =
        Seen.Scattered || Seen.Reached <= 0 ? std::max(Seen.Reached, Roomy) : Seen.Reached;
    const int64_t Most = Local ? (Seen.Scattered ? LocalBytes : 2 * LocalBytes)
                         : Formal.Memory == Space::Constant ? ConstantBytes
                                                            : INT64_MAX;
    return static_cast<int64_t>(llvm::alignTo(std::min(Bytes, Most), Formal.Bytes));
  }

  Buffer described(const ParameterType &Formal) const {
    const auto Known = std::ranges::find(Facts.Buffers, Formal.Name, &Buffer::Name);
    return Known == Facts.Buffers.end() ? Buffer{} : *Known;
  }

  static std::string originOf(const Buffer &Seen) {
    return Seen.Contents ? " from " + Seen.Contents->Path : "";
  }

  Argument buffer(const ParameterType &Formal) {
    const Buffer Seen = described(Formal);
    Result.Sizes.back() = {Seen.Bytes.value_or(guessBytes(Formal, Seen)), Seen.Bytes.has_value()};
    const auto Bytes = static_cast<uint64_t>(Result.Sizes.back().Bytes);
    if (Bytes == 0 && Formal.Memory != Space::Local) {
      Result.Shown.push_back(Formal.Name + " = NULL");
      return {Argument::Kind::Null};
    }
    Result.Shown.push_back(
        fmt::format("{}[{}]{}", Formal.Name, Bytes / Formal.Bytes, originOf(Seen)));
    return Formal.Memory == Space::Local
               ? Argument{Argument::Kind::Local, Bytes}
               : memory({Bytes, Formal.Bytes, Formal.Fields, static_cast<uint64_t>(Range),
                         Seen.Contents ? Seen.Contents->Bytes : ""});
  }

  /// A CPU's driver has few formats, and there one matters only to real contents.
  void takeFormat(MemorySpec &Spec, const Buffer &Seen) const {
    const Channels Own = channelsOf(*Seen.Image);
    const bool Suits = Own.Whole == (Spec.Fields.front().Is != Field::Kind::Float);
    if (!Seen.Contents && !(Suits && Options.On && Options.On->Info.IsGpu))
      return;
    Spec.Order = Seen.Image->Order;
    Spec.Type = Seen.Image->Type;
    Spec.ElementBytes = Own.Count * Own.Bytes;
    Spec.Contents = Seen.Contents ? Seen.Contents->Bytes : "";
    Spec.Fields.clear();
    for (unsigned I = 0; I < Own.Count; ++I)
      Spec.Fields.push_back(
          {I * Own.Bytes, Own.Bytes, Own.Floats ? Field::Kind::Float : Field::Kind::Unsigned});
  }

  Argument image(const ParameterType &Formal) {
    using Shape = MemorySpec::Shape;
    Extent Pixels{.Dimensions =
                      Formal.Image == Shape::Image1D || Formal.Image == Shape::Image1DBuffer  ? 1U
                      : Formal.Image == Shape::Image2D || Formal.Image == Shape::Image1DArray ? 2U
                                                                                              : 3U};
    for (unsigned D = 0; D < Pixels.Dimensions; ++D)
      Pixels.Size[D] = std::clamp<int64_t>(Facts.Run.Global[D], 16,
                                           Pixels.Dimensions == 3 ? 256 : LongestImageSide);
    const Buffer Seen = described(Formal);
    if (Seen.Image)
      Pixels.Size = Seen.Image->Pixels.Size;
    MemorySpec Spec{.ElementBytes = Formal.Bytes,
                    .Fields = Formal.Fields,
                    .Range = static_cast<uint64_t>(Range),
                    .Is = Formal.Image,
                    .Pixels = Pixels.Size};
    if (Seen.Image && Seen.Image->Order)
      takeFormat(Spec, Seen);
    Spec.Bytes = Pixels.count() * Spec.ElementBytes;
    Result.Shown.push_back(
        fmt::format("{}[{} pixels]{}", Formal.Name, toString(Pixels), originOf(Seen)));
    return memory(std::move(Spec));
  }

  Argument sampling(const ParameterType &Formal) const {
    const auto Given = Values.find(Formal.Name);
    return {Argument::Kind::Sampler, Given == Values.end() ? sampler::ClampToEdge | sampler::Nearest
                                                           : std::get<uint64_t>(Given->second)};
  }

  Argument memory(MemorySpec Spec) {
    Result.Memory.push_back(std::move(Spec));
    return {Argument::Kind::Memory, Result.Memory.size() - 1};
  }
};

} // namespace

Staging stage(const Instrumented &Code, const KernelFacts &Facts, const DeviceOptions &Options,
              const std::vector<ArgumentValue> &Values) {
  Stager Builder(Facts, Options, Values);
  for (const ParameterType &Formal : Code.Parameters)
    Builder.add(Formal);
  return std::move(Builder.Result);
}

} // namespace kernlint
