#include "kernlint/Lanes/LaneFunctions.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace kernlint {
namespace {

using Class = LaneFunction::Class;
using Wide = __int128;
using I = int64_t;
using U = uint64_t;
using T = LaneTypes;

/// The number that an integer lane stands for.
Wide exact(I Lane, NumberType Type) {
  return Type.Signed ? Wide{Lane} : Wide{asUnsigned(Lane, Type.Width)};
}

Wide saturate(Wide Value, NumberType Type) {
  const Wide Span = Wide{1} << (Type.Width - (Type.Signed ? 1 : 0));
  return std::clamp<Wide>(Value, Type.Signed ? -Span : 0, Span - 1);
}

bool below(I A, I B, T Types) { return Types.Source.Signed ? A < B : U(A) < U(B); }

/// OpenCL leaves the result of a division by zero open.
I quotient(I A, I B, T Types) {
  const unsigned Width = Types.Result.Width;
  if (B == 0)
    return 0;
  if (!Types.Source.Signed)
    return I(asUnsigned(A, Width) / asUnsigned(B, Width));
  return B == -1 ? I(-U(A)) : A / B;
}

Wide highHalf(I A, I B, T Types) {
  using UnsignedWide = unsigned __int128;
  const auto Product = UnsignedWide(exact(A, Types.Source)) * UnsignedWide(exact(B, Types.Source));
  return Wide(Product >> Types.Result.Width);
}

Wide saturatedProductSum(I A, I B, I C, T Types) {
  Wide Product = 0;
  if (__builtin_mul_overflow(exact(A, Types.Source), exact(B, Types.Source), &Product))
    return saturate(Wide{1} << 65, Types.Source);
  return saturate(std::min(Product, Wide{1} << 66) + exact(C, Types.Source), Types.Source);
}

double roundAs(double Value, T Types) {
  switch (static_cast<Rounding>(Types.Variant)) {
  case Rounding::Nearest:
    return std::nearbyint(Value);
  case Rounding::Up:
    return std::ceil(Value);
  case Rounding::Down:
    return std::floor(Value);
  default:
    return Value;
  }
}

I toInteger(I Lane, T Types) {
  const double Value = roundAs(asReal(Lane), Types);
  if (std::abs(Value) < 0x1p62)
    return I(saturate(I(Value), Types.Result));
  return std::isnan(Value) ? 0
                           : I(saturate(Wide(std::clamp(Value, -0x1p65, 0x1p65)), Types.Result));
}

/// A long double holds every 64-bit integer and every double exactly.
I toReal(long double Exact, T Types) {
  const auto Round = [&]<typename Real>(Real Nearest) {
    const auto Mode = static_cast<Rounding>(Types.Variant);
    const bool Down = Mode == Rounding::Down || (Mode == Rounding::TowardZero && Exact > 0);
    const bool Up = Mode == Rounding::Up || (Mode == Rounding::TowardZero && Exact < 0);
    const Real Far = std::numeric_limits<Real>::infinity();
    return fromReal((Down && Nearest > Exact) || (Up && Nearest < Exact)
                        ? std::nextafter(Nearest, Up ? Far : -Far)
                        : Nearest,
                    64);
  };
  return Types.Result.Width == 64 ? Round(static_cast<double>(Exact))
                                  : Round(static_cast<float>(Exact));
}

/// The predicate's bits are LLVM's: equal, greater, less, unordered.
I compareReals(I A, I B, T Types) {
  const double Left = asReal(A);
  const double Right = asReal(B);
  const int Outcome = Left == Right ? 1 : Left > Right ? 2 : Left < Right ? 4 : 8;
  return Types.Variant & Outcome ? -1 : 0;
}

template <auto Function>
void eachLane(const I *A, const I *B, const I *C, I *Out, unsigned Count, T Types) {
  // The common widths get loops of their own, which the compiler can vectorise.
  const auto Run = [&](unsigned Width) {
    for (unsigned Lane = 0; Lane < Count; ++Lane)
      Out[Lane] = wrapTo(static_cast<I>(Function(A[Lane], B[Lane], C[Lane], Types)), Width);
  };
  if (Types.Result.Width == 64 || Types.Result.Float)
    Run(64);
  else if (Types.Result.Width == 32)
    Run(32);
  else
    Run(Types.Result.Width);
}

template <auto Function> I onReals(I A, I B, I C, T Types) {
  return fromReal(Function(asReal(A), asReal(B), asReal(C)), Types.Result.Width);
}

#define INTEGER(NAME, ARITY, CLASS, ...)                                                           \
  {NAME, ARITY, Class::CLASS,                                                                      \
   eachLane<[]([[maybe_unused]] I A, [[maybe_unused]] I B, [[maybe_unused]] I C,                   \
               [[maybe_unused]] T Types) { return __VA_ARGS__; }>}
#define REAL(NAME, ARITY, ...)                                                                     \
  {NAME, ARITY, Class::Scrambles,                                                                  \
   eachLane<onReals<[](double X, [[maybe_unused]] double Y, [[maybe_unused]] double Z) {           \
     return __VA_ARGS__;                                                                           \
   }>>}

constexpr LaneFunction OnIntegers[] = {
    INTEGER("#add", 2, Sum, U(A) + U(B)),
    INTEGER("#sub", 2, Sum, U(A) - U(B)),
    INTEGER("#mul", 2, Product, U(A) * U(B)),
    INTEGER("#muladd", 3, Product, U(A) * U(B) + U(C)),
    INTEGER("#trunc", 1, Sum, A),
    INTEGER("#zext", 1, Sum, asUnsigned(A, Types.Source.Width)),
    INTEGER("#eq", 2, Compares, A == B ? -1 : 0),
    INTEGER("#ne", 2, Compares, A != B ? -1 : 0),
    INTEGER("#lt", 2, Compares, below(A, B, Types) ? -1 : 0),
    INTEGER("#le", 2, Compares, below(B, A, Types) ? 0 : -1),
    INTEGER("#and", 2, Mask, A &B),
    INTEGER("#or", 2, Other, A | B),
    INTEGER("#xor", 2, Scrambles, A ^ B),
    INTEGER("#shl", 2, Product, U(A) << (B & 63)),
    INTEGER("#lshr", 2, Scrambles, asUnsigned(A, Types.Result.Width) >> (B & 63)),
    INTEGER("#ashr", 2, Scrambles, A >> (B & 63)),
    INTEGER("#div", 2, Scrambles, quotient(A, B, Types)),
    INTEGER("#rem", 2, Other, U(A) - U(quotient(A, B, Types)) * U(B)),
    INTEGER("#select", 3, Other, C ? B : A),
    INTEGER("#saturate", 1, Other, saturate(exact(A, Types.Source), Types.Result)),
    INTEGER("#to-real", 1, Scrambles,
            Types.Source.Signed ? toReal(A, Types)
                                : toReal(asUnsigned(A, Types.Source.Width), Types)),
    INTEGER("#bits-to-real", 1, Scrambles,
            Types.Result.Width == 32 ? fromReal(std::bit_cast<float>(int32_t(A)), 32) : A),
    INTEGER("min", 2, Other, below(A, B, Types) ? A : B),
    INTEGER("max", 2, Other, below(A, B, Types) ? B : A),
    INTEGER("clamp", 3, Other,
            below(C, A, Types) || below(C, B, Types) ? C
            : below(A, B, Types)                     ? B
                                                     : A),
    // Outside 24 bits these are implementation-defined, and most devices multiply in full.
    INTEGER("mul24", 2, Product, U(A) * U(B)),
    INTEGER("mad24", 3, Product, U(A) * U(B) + U(C)),
    INTEGER("abs", 1, Other, Types.Source.Signed &&A < 0 ? -U(A) : U(A)),
    INTEGER("abs_diff", 2, Other, below(A, B, Types) ? U(B) - U(A) : U(A) - U(B)),
    INTEGER("add_sat", 2, Other,
            saturate(exact(A, Types.Source) + exact(B, Types.Source), Types.Source)),
    INTEGER("sub_sat", 2, Other,
            saturate(exact(A, Types.Source) - exact(B, Types.Source), Types.Source)),
    INTEGER("mad_sat", 3, Other, saturatedProductSum(A, B, C, Types)),
    INTEGER("hadd", 2, Other, (exact(A, Types.Source) + exact(B, Types.Source)) >> 1),
    INTEGER("rhadd", 2, Other, (exact(A, Types.Source) + exact(B, Types.Source) + 1) >> 1),
    INTEGER("mul_hi", 2, Scrambles, highHalf(A, B, Types)),
    INTEGER("mad_hi", 3, Scrambles, U(highHalf(A, B, Types)) + U(C)),
    INTEGER("clz", 1, Other,
            std::countl_zero(asUnsigned(A, Types.Result.Width)) - (64 - Types.Result.Width)),
    INTEGER("ctz", 1, Other, std::min<int>(std::countr_zero(U(A)), Types.Result.Width)),
    INTEGER("popcount", 1, Other, std::popcount(asUnsigned(A, Types.Result.Width))),
    INTEGER("rotate", 2, Scrambles,
            U(A) << (B & (Types.Result.Width - 1)) |
                asUnsigned(A, Types.Result.Width) >> (-U(B) & (Types.Result.Width - 1))),
    INTEGER("upsample", 2, Scrambles,
            U(A) << Types.Source.Width | asUnsigned(B, Types.Source.Width)),
    INTEGER("bitselect", 3, Scrambles, (A & ~C) | (B & C)),
};

constexpr LaneFunction OnFloats[] = {
    REAL("#add", 2, X + Y),
    REAL("#sub", 2, X - Y),
    REAL("#mul", 2, X *Y),
    REAL("#div", 2, X / Y),
    REAL("#rem", 2, std::fmod(X, Y)),
    REAL("#neg", 1, -X),
    INTEGER("#resize", 1, Scrambles, toReal(asReal(A), Types)),
    INTEGER("#compare", 2, Compares, compareReals(A, B, Types)),
    INTEGER("#select", 3, Other, C ? B : A),
    INTEGER("#to-integer", 1, Scrambles, toInteger(A, Types)),
    INTEGER("#real-to-bits", 1, Scrambles,
            Types.Source.Width == 32 ? std::bit_cast<int32_t>(float(asReal(A))) : A),
    REAL("fmuladd", 3, X *Y + Z),
    REAL("fma", 3, X *Y + Z),
    REAL("mad", 3, X *Y + Z),
    REAL("min", 2, std::fmin(X, Y)),
    REAL("max", 2, std::fmax(X, Y)),
    REAL("fmin", 2, std::fmin(X, Y)),
    REAL("fmax", 2, std::fmax(X, Y)),
    REAL("clamp", 3, std::fmin(std::fmax(X, Y), Z)),
    REAL("mix", 3, X + (Y - X) * Z),
    REAL("step", 2, Y < X ? 0.0 : 1.0),
    REAL("sign", 1,
         X > 0   ? 1.0
         : X < 0 ? -1.0
                 : 0.0),
    REAL("fabs", 1, std::fabs(X)),
    REAL("copysign", 2, std::copysign(X, Y)),
    REAL("floor", 1, std::floor(X)),
    REAL("ceil", 1, std::ceil(X)),
    REAL("trunc", 1, std::trunc(X)),
    REAL("round", 1, std::round(X)),
    REAL("rint", 1, std::nearbyint(X)),
    REAL("fmod", 2, std::fmod(X, Y)),
    REAL("divide", 2, X / Y),
    REAL("recip", 1, 1 / X),
    REAL("sqrt", 1, std::sqrt(X)),
    REAL("rsqrt", 1, 1 / std::sqrt(X)),
    REAL("hypot", 2, std::hypot(X, Y)),
    REAL("pow", 2, std::pow(X, Y)),
    REAL("powr", 2, std::pow(X, Y)),
    REAL("exp", 1, std::exp(X)),
    REAL("exp2", 1, std::exp2(X)),
    REAL("log", 1, std::log(X)),
    REAL("log2", 1, std::log2(X)),
    REAL("log10", 1, std::log10(X)),
    REAL("sin", 1, std::sin(X)),
    REAL("cos", 1, std::cos(X)),
    REAL("tan", 1, std::tan(X)),
    REAL("atan2", 2, std::atan2(X, Y)),
};

#undef INTEGER
#undef REAL

} // namespace

const LaneFunction *findLaneFunction(llvm::StringRef Name, bool Floats) {
  const auto Table = Floats ? std::span<const LaneFunction>(OnFloats) : OnIntegers;
  const auto Found = std::ranges::find(Table, Name, &LaneFunction::Name);
  return Found == Table.end() ? nullptr : &*Found;
}

} // namespace kernlint
