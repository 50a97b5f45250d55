// Calls that not every device can make: those with halves, collectives, and packed dot products.
#include "Rewriter.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using namespace clang;
using Kind = Builtin::Kind;

/// What goes before and after a value of this width, to make it one of `To`.
std::pair<std::string, std::string> conversion(const char *To, const std::string &Width,
                                               bool Bits) {
  if (Width.empty() && !Bits)
    return {fmt::format("(({})(", To), "))"};
  return {Bits ? "__builtin_astype((" : "__builtin_convertvector((",
          fmt::format("), {}{})", To, Width)};
}

/// By its canonical name, since a helper comes before the author's typedefs. A half goes as a
/// float.
std::string plainName(QualType Type, const ASTContext &Context) {
  return numberName(componentOf(Type), Context) + widthOf(Type);
}

} // namespace

std::optional<std::string> exchangeFor(const CallExpr &Call, const Builtin &Called) {
  if (Call.getNumArgs() == 0 ||
      Call.getType().getCanonicalType() !=
          Call.getArg(0)->getType().getCanonicalType().getUnqualifiedType())
    return std::nullopt;
  const std::string Fold = llvm::StringSwitch<std::string>(Called.Operation.ltrim('#'))
                               .Case("add", "r + x")
                               .Case("mul", "r * x")
                               .Case("min", "x < r ? x : r")
                               .Case("max", "x > r ? x : r")
                               .Case("and", "r & x")
                               .Case("or", "r | x")
                               .Case("xor", "r ^ x")
                               .Default("");
  const auto Folded = [&](const char *Start, int First, const char *End) {
    return Fold.empty() ? ""
                        : fmt::format("r = {}; for (uint j = {}; j < {}; ++j) {{ "
                                      "T x = KL_OF(j); r = {}; }}",
                                      Start, First, End, Fold);
  };
  switch (Called.Shares) {
  case Exchange::Reduce:
    return Folded("KL_OF(0)", 1, "size");
  case Exchange::InclusiveScan:
    return Folded("KL_OF(0)", 1, "lane + 1");
  case Exchange::ExclusiveScan:
    return Called.Operation == "add" ? Folded("0", 0, "lane") : "";
  case Exchange::Broadcast:
  case Exchange::Shuffle:
    return Call.getNumArgs() == 2 ? "r = KL_OF(a1)"
           : Call.getNumArgs() == 3
               ? "r = KL_OF(a2 * get_local_size(0) + a1)"
               : "r = KL_OF((a3 * get_local_size(1) + a2) * get_local_size(0) + a1)";
  case Exchange::ShuffleXor:
    return "r = KL_OF(lane ^ a1)";
  default:
    return "";
  }
}

std::optional<std::string> packedDotProduct(StringRef Name) {
  static const llvm::Regex Form("^dot(_acc_sat)?_4x8packed_([us])([us])_(u?int)$");
  llvm::SmallVector<StringRef, 5> Parts;
  if (!Form.match(Name, &Parts))
    return std::nullopt;
  return fmt::format("convert_{}_sat(__kl_dot(a, {:d}, b, {:d}){})", Parts[4].str(),
                     Parts[2] == "s", Parts[3] == "s",
                     Parts[1].empty() ? "" : fmt::format(" + ({})(__VA_ARGS__)", Parts[4].str()));
}

/// A driver with no halves has no functions for them either. Those that only move values get their
/// bits, and the others get floats.
void Rewriter::passHalves(const CallExpr &Call, const Builtin &Called) {
  const auto IsHalves = [](const Expr *Each) { return holdsHalves(Each->getType()); };
  if (!IsHalves(&Call) && llvm::none_of(Call.arguments(), IsHalves))
    return;
  const bool Bits = Called.Is == Kind::VectorLoad || Called.Is == Kind::VectorStore ||
                    Called.has(Builtin::Selects) || Called.Operation == "#shuffle";
  const std::string Width = widthOf(Call.getType());
  if (const auto [Before, After] = conversion("half", Width, Bits); IsHalves(&Call))
    Text.wrap(Call.getSourceRange(), Before, After);
  else if (!Width.empty() && Call.getType()->hasIntegerRepresentation())
    Text.wrap(Call.getSourceRange(), fmt::format("convert_{}(", plainName(Call.getType(), Context)),
              ")");
  for (const Expr *Each : llvm::make_filter_range(Call.arguments(), IsHalves)) {
    const std::string Own = widthOf(Each->getType());
    const auto [Before, After] = conversion(Bits ? "ushort" : "float", Own, Bits);
    Text.wrap(Each->getSourceRange(), fmt::format("{}(half{})(", Before, Own), ")" + After);
  }
  if (Called.has(Builtin::Converts) && IsHalves(&Call))
    Text.replace(calleeOf(Call), "convert_float" + Width);
  else if (Called.Is == Kind::ImageRead || Called.Is == Kind::ImageWrite)
    Text.replace(calleeOf(Call), Called.Name.drop_back().str() + "f");
}

/// What a pointer to halves becomes, for a function that loads or stores a vector.
std::string Rewriter::castOfHalves(QualType Held, const Builtin &Called) const {
  const std::optional<Space> Memory = spaceOf(Held);
  return holdsHalves(Held)
             ? fmt::format("({} {} *)", Memory ? toString(*Memory) : "",
                           Called.has(Builtin::Halves) ? "__kl_stored_half" : "ushort")
             : "";
}

void Rewriter::standInForCollective(const CallExpr &Call, const Builtin &Called) {
  const std::optional<std::string> Body = exchangeFor(Call, Called);
  const bool OfGroup = Called.Among == Scope::Group;
  if (!Body || (OfGroup && Body->empty()))
    return;
  std::string Formals;
  std::string Name = "__kl_" + Text.textAt(calleeOf(Call));
  for (const auto [Number, Each] : llvm::enumerate(Call.arguments())) {
    Formals += fmt::format(", {} a{}", plainName(Each->getType(), Context), Number);
    Name += "_" + plainName(Each->getType(), Context);
  }
  Helpers.insert(fmt::format(
      "#if {0}\n#define {1}(s, ...) {2}(__VA_ARGS__)\n#else\n"
      "{3} {1}(__kl_State *s{4}) {{\n  typedef {3} T;\n  KL_EXCHANGE(T, {5}, {6}, {7}, "
      "{8})\n}}\n#endif",
      OfGroup ? "0" : "KL_SHARING == KL_ON_DEVICE", Name, Text.textAt(calleeOf(Call)),
      plainName(Call.getType(), Context), Formals, OfGroup ? "1" : "KL_SHARING == KL_IN_LOCAL",
      OfGroup ? "KL_ITEMS" : "KL_WIDTH", Called.has(Builtin::Votes) ? "!!a0" : "a0", *Body));
  Text.replace(calleeOf(Call), Name);
  addArguments(Call, "__kl");
}

void Rewriter::standInForDotProduct(const CallExpr &Call, const std::string &Body) {
  const std::string Name = "__kl_" + Text.textAt(calleeOf(Call));
  Helpers.insert(fmt::format("#define {}(a, b, ...) {}", Name, Body));
  Text.replace(calleeOf(Call), Name);
}

} // namespace kernlint
