#include "kernlint/Lanes/Guess.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Lanes/Registers.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

using Kind = Role::Kind;

constexpr int64_t UsualPitch = 1024;

int64_t fittingValue(const Role &Found, const Launch &Run) {
  const auto Dimension = static_cast<unsigned>(Found.Detail);
  switch (Found.Is) {
  case Kind::Offset:
  case Kind::Margin:
    return 0;
  case Kind::Flag:
  case Kind::Step:
  case Kind::Small:
    return Found.Detail;
  case Kind::Plane:
    return Run.Global[0];
  case Kind::Pitch:
    return Run.Global.Dimensions > 1 ? Run.Global[0] : UsualPitch;
  case Kind::LocalSize:
    return Run.Local[Dimension];
  case Kind::Product:
    return Run.Global.count() * (Run.Global.Dimensions > 1 ? 1 : UsualPitch);
  case Kind::Size:
    return std::llround(Found.Scale *
                        static_cast<double>(Found.ByGroup
                                                ? Run.groups()[Dimension]
                                                : Run.Offset[Dimension] + Run.Global[Dimension]));
  default:
    return UsualPitch;
  }
}

int64_t standInValue(const Role &Found, const Launch &Run, StandIns Style, int64_t Number) {
  const int64_t Value = fittingValue(Found, Run);
  if (Style == StandIns::Fitting || Found.Is == Kind::Flag || Found.Is == Kind::Step)
    return Value;
  if (Style == StandIns::Ragged) {
    const bool Bounds = Found.Is >= Kind::LocalSize || Found.Is == Kind::Count;
    return Bounds && Value > 3 ? Value - 3 : Value;
  }
  if (Found.Is == Kind::Offset)
    return (Number + 1) << 22;
  // Pitches with no common measure, so that rows meet only where the code makes them.
  if (Found.Is == Kind::Pitch || Found.Is == Kind::Plane || Found.Is == Kind::Unknown)
    return 2 * Value + static_cast<int64_t>(scramble(Number) % 50'000 | 1);
  return Found.Is == Kind::Small || Found.Is == Kind::Margin ? Value + 1 + Number % 2
                                                             : 2 * Value + 64 * Number;
}

/// It leaves room for one more step of a loop over the launch, which would otherwise wrap round.
int64_t largestStandIn(NumberType Type, const Launch &Run) {
  const int64_t Largest = llvm::maxIntN(Type.Width);
  return Run.Global[0] <= Largest / 2 ? Largest - Run.Global[0] : Largest;
}

/// Accepts a number as C would write it, suffix and all.
int64_t parseValue(llvm::StringRef Text, const Input &Wanted, NumberType Type) {
  Text = Text.trim();
  Text.consume_front("+");
  if (Type.Float) {
    double Real = 0;
    if (Text.getAsDouble(Real) && Text.rtrim("fF").getAsDouble(Real))
      throw Error("--arg {}: '{}' is not a number", Wanted.Name, Text.str());
    return fromReal(Real, Type.Width);
  }
  llvm::StringRef Digits = Text.rtrim("uUlL");
  const bool Negative = Digits.consume_front("-");
  uint64_t Size = 0;
  if (Digits.getAsInteger(Digits.starts_with_insensitive("0x") ? 0 : 10, Size))
    throw Error("--arg {}: '{}' is not a whole number", Wanted.Name, Text.str());
  const uint64_t Largest = Type.Signed ? llvm::maxIntN(Type.Width) + uint64_t{Negative}
                           : Negative  ? 0
                                       : llvm::maxUIntN(Type.Width);
  if (Size > Largest)
    throw Error("--arg {}: {} does not fit in {} {}-bit integer", Wanted.Name, Text.str(),
                Type.Signed ? "a signed" : "an unsigned", Type.Width);
  return wrapTo(static_cast<int64_t>(Negative ? -Size : Size), Type.Width);
}

std::optional<llvm::StringRef> textFor(const Input &Wanted,
                                       const std::map<std::string, std::string> &Arguments) {
  if (const auto Own = Arguments.find(Wanted.Name); Own != Arguments.end())
    return Own->second;
  const auto Whole = Arguments.find(Wanted.Vector);
  if (Whole == Arguments.end())
    return std::nullopt;
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::StringRef(Whole->second).split(Parts, ',');
  if (Parts.size() != 1 && Parts.size() != Wanted.Components)
    throw Error("--arg {}: '{}' has {} values, and the parameter has {}", Wanted.Vector,
                Whole->second, Parts.size(), Wanted.Components);
  return Parts[Parts.size() > 1 ? Wanted.Component : 0];
}

/// Another name for the same memory, or another group's atomics, can change it unseen.
bool changesUnseen(unsigned Object, const Inventory &Sites, const LaunchOptions &Options) {
  const std::string &Name = Sites.Objects[Object].Described.Name;
  const auto IsWritten = [&](const std::string &Other) {
    return llvm::any_of(Sites.Objects, [&](const MemoryObject &Each) {
      return Each.Written && Each.Described.Name == Other;
    });
  };
  return llvm::any_of(Options.Aliases,
                      [&](const Alias &Each) {
                        return (Each.First == Name && IsWritten(Each.Second)) ||
                               (Each.Second == Name && IsWritten(Each.First));
                      }) ||
         llvm::any_of(Sites.Accesses, [&](const AccessSite &Site) {
           return Site.Atomic && llvm::is_contained(Sites.objectsBehind(Site.Pointer), Object);
         });
}

void addMemory(Scenario &Setting, const KernelModel &Model, const LaunchOptions &Options) {
  for (const auto [Number, Each] : llvm::enumerate(Model.Sites.Objects)) {
    const std::string &Name = Each.Described.Name;
    if (!llvm::isa_and_nonnull<llvm::Argument>(Each.Root))
      continue;
    if (const auto Given = Options.Images.find(Name); Given != Options.Images.end())
      Setting.Images[Number] = Given->second;
    if (const auto Given = Options.Buffers.find(Name);
        Given != Options.Buffers.end() && Given->second == 0)
      Setting.Nulls.push_back(Number);
    if (const auto Given = Options.Contents.find(Name);
        Given != Options.Contents.end() && !changesUnseen(Number, Model.Sites, Options) &&
        !(Each.Written && Each.Described.Memory == Space::Image))
      Setting.Contents[Number] = Given->second;
  }
}

} // namespace

Scenario chooseArguments(const KernelModel &Model, const LaunchOptions &Options, const Launch &Run,
                         StandIns Style) {
  Scenario Setting{.Run = Run, .Results = Options.Proposed.Results};
  for (const auto [Number, Each] : llvm::enumerate(Model.Sites.Inputs)) {
    const NumberType Type{static_cast<uint8_t>(std::min(8 * Each.Bytes, 64U)),
                          Each.Is == Parameter::Role::Float, Each.Is != Parameter::Role::Unsigned};
    const std::optional<llvm::StringRef> Given = textFor(Each, Options.Arguments);
    const std::optional<llvm::StringRef> Text =
        Given ? Given : textFor(Each, Options.Proposed.Arguments);
    const auto Place = static_cast<int64_t>(Number);
    const int64_t Lane =
        Text ? parseValue(*Text, Each, Type)
        : Type.Float
            ? fromReal(Style == StandIns::Unrelated ? 2 + static_cast<double>(Place) : 1, 64)
            : std::min(standInValue(Model.Roles[Number], Run, Style, Place),
                       largestStandIn(Type, Run));
    Setting.Inputs.push_back({Lane,
                              Given.has_value(),
                              {Each.Name, Type.Float    ? Scalar(asReal(Lane))
                                          : Type.Signed ? Scalar(Lane)
                                                        : Scalar(asUnsigned(Lane, Type.Width))}});
  }
  addMemory(Setting, Model, Options);
  for (const auto [Number, Each] : llvm::enumerate(Model.Subject.Declared.Parameters))
    if (const auto Given = Options.Arguments.find(Each.Name);
        Each.Is == Parameter::Role::Sampler && Given != Options.Arguments.end())
      Setting.Samplers[Number] = parseValue(Given->second, {{Each.Name}}, {8, false, false});
  return Setting;
}

std::optional<int64_t> valueOf(const Polynomial &Formula, const KernelModel &Model,
                               const Scenario &Setting) {
  return Formula.evaluate([&](unsigned Each) -> std::optional<int64_t> {
    const Symbol &Factor = Model.Algebra[Each];
    if (Factor.Is == Symbol::Kind::Input)
      return Setting.Inputs[Factor.Number].Lane;
    if (Factor.is(Query::GlobalSize))
      return Setting.Run.Global[Factor.Number];
    if (Factor.is(Query::LocalSize) || Factor.is(Query::EnqueuedLocalSize))
      return Setting.Run.Local[Factor.Number];
    if (Factor.is(Query::GroupCount))
      return Setting.Run.groups()[Factor.Number];
    return std::nullopt;
  });
}

} // namespace kernlint
