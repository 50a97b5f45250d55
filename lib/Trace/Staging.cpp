#include "kernlint/Trace/Staging.h"

#include "kernlint/Core/Error.h"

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
      if (Each.Scattered && Each.Bytes)
        Range = std::clamp<int64_t>(*Each.Bytes / Each.ElementBytes, 1, Range);
  }

  void add(const ParameterType &Formal) {
    Result.Sizes.emplace_back();
    Result.Arguments.push_back(Formal.Is == ParameterType::Kind::Pointer ? buffer(Formal)
                               : Formal.Is == ParameterType::Kind::Image ? image(Formal)
                               : Formal.Is == ParameterType::Kind::Sampler
                                   ? Argument{Argument::Kind::Sampler}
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
        storeReal(Bytes.data(), Each,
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

  const std::string &contents(const ParameterType &Formal, const DataFile &Data) const {
    const Field &Wanted = Formal.Fields.front();
    const auto Describe = [](const Field &Each) {
      return fmt::format("{}-bit {}", 8 * Each.Bytes,
                         Each.Is == Field::Kind::Float ? "floats" : "integers");
    };
    if (Data.Holds && Describe(*Data.Holds) != Describe(Wanted))
      throw UsageError("--buffer {}: {} holds {}, and the kernel takes {}", Formal.Name, Data.Path,
                       Describe(*Data.Holds), Describe(Wanted));
    if (Data.Bytes.size() % Formal.Bytes != 0 || Formal.Memory == Space::Local)
      throw UsageError("--buffer {}: {}", Formal.Name,
                       Formal.Memory == Space::Local
                           ? "local memory cannot be loaded"
                           : fmt::format("{} is not a whole number of {}-byte elements", Data.Path,
                                         Formal.Bytes));
    return Data.Bytes;
  }

  Argument buffer(const ParameterType &Formal) {
    const auto Known = std::ranges::find(Facts.Buffers, Formal.Name, &Buffer::Name);
    const Buffer Seen = Known == Facts.Buffers.end() ? Buffer{} : *Known;
    MemorySpec Spec{.ElementBytes = Formal.Bytes,
                    .Fields = Formal.Fields,
                    .Range = static_cast<uint64_t>(Range)};
    const auto Data = Options.Data.find(Formal.Name);
    if (Data != Options.Data.end())
      Spec.Contents = contents(Formal, Data->second);
    Staging::Size &Size = Result.Sizes.back();
    Size = {!Spec.Contents.empty() ? std::ssize(Spec.Contents)
                                   : Seen.Bytes.value_or(guessBytes(Formal, Seen)),
            Seen.Bytes || !Spec.Contents.empty()};
    Spec.Bytes = Size.Bytes;
    Result.Shown.push_back(fmt::format("{}[{}]{}", Formal.Name, Spec.Bytes / Formal.Bytes,
                                       Spec.Contents.empty() ? "" : " from " + Data->second.Path));
    return Formal.Memory == Space::Local ? Argument{Argument::Kind::Local, Spec.Bytes}
                                         : memory(std::move(Spec));
  }

  Argument image(const ParameterType &Formal) {
    using Shape = MemorySpec::Shape;
    Extent Pixels{.Dimensions =
                      Formal.Image == Shape::Image1D                                          ? 1U
                      : Formal.Image == Shape::Image2D || Formal.Image == Shape::Image1DArray ? 2U
                                                                                              : 3U};
    for (unsigned D = 0; D < Pixels.Dimensions; ++D)
      Pixels.Size[D] = std::clamp<int64_t>(Facts.Run.Global[D], 16,
                                           Pixels.Dimensions == 3 ? 256 : LongestImageSide);
    if (const auto Known = std::ranges::find(Facts.Buffers, Formal.Name, &Buffer::Name);
        Known != Facts.Buffers.end() && Known->Pixels)
      Pixels.Size = Known->Pixels->Size;
    Result.Shown.push_back(fmt::format("{}[{} pixels]", Formal.Name, toString(Pixels)));
    return memory({static_cast<uint64_t>(Pixels.count()) * Formal.Bytes, Formal.Bytes,
                   Formal.Fields, static_cast<uint64_t>(Range), "", MemorySpec::Fetch::Nothing,
                   Formal.Image, Pixels.Size});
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
