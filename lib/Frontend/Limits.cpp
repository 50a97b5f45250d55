#include "Limits.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

constexpr uint64_t MostTokens = 8'000'000;
constexpr uint64_t MostExpanded = 40'000'000;
constexpr uint64_t MostIncludes = 10'000;
constexpr uint32_t MostOperators = 10'000;

} // namespace

void refuse(const std::string &Reason) { llvm::report_fatal_error(Reason.c_str(), false); }

void Limits::countToken(clang::tok::TokenKind Kind) {
  using namespace clang::tok;
  if (++Tokens > MostTokens)
    refuse(fmt::format("it has more than the limit of {} tokens, with its macros expanded",
                       MostTokens));
  Level &Inner = Open.back();
  if (Kind == l_paren || Kind == l_square || Kind == l_brace) {
    Open.push_back({Inner.Depth + 1, Inner.Depth + 1, Kind == l_brace});
  } else if (Kind == r_paren || Kind == r_square || Kind == r_brace) {
    if (Open.size() > 1)
      Open.pop_back();
    // A cast or a subscript nests as an operator does.
    Open.back().Depth = Kind == r_brace ? Open.back().Outside : Open.back().Depth + 1;
  } else if (Kind == semi || (Kind == comma && Inner.Braces)) {
    Inner.Depth = Inner.Outside;
  } else if (Kind != identifier && !isLiteral(Kind)) {
    ++Inner.Depth;
  }
  if (Open.back().Depth > MostOperators)
    refuse(fmt::format("an expression has more than the limit of {} operators", MostOperators));
}

void Limits::countExpansion(size_t Size) {
  Expanded += Size + 1;
  if (Expanded > MostExpanded)
    refuse(fmt::format("its macros expand to more than the limit of {} tokens", MostExpanded));
}

void Limits::countInclude() {
  if (++Includes > MostIncludes)
    refuse(fmt::format("it has more than the limit of {} includes; does a file include itself?",
                       MostIncludes));
}

} // namespace kernlint
