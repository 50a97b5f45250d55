#include "Assembly.h"

#include "clang/Lex/Token.h"

#include <algorithm>

namespace kernlint {

void AssemblyFilter::pass(clang::Token &Next) {
  using namespace clang::tok;
  if (In == Part::Outside) {
    In = Next.is(kw_asm) ? Part::Template : In;
    Depth = 0;
    return;
  }
  Depth += Next.is(l_paren) ? 1 : 0;
  if (Next.is(semi) || (Next.is(r_paren) && --Depth == 0))
    In = Part::Outside;
  if (Depth == 1 && Next.isOneOf(colon, coloncolon))
    In = std::min(Part::Clobbers, Part(static_cast<int>(In) + (Next.is(colon) ? 1 : 2)));
  if (Depth != 1 || Next.isNot(string_literal) || !Next.getLiteralData())
    return;
  const llvm::StringRef Written(Next.getLiteralData(), Next.getLength());
  const llvm::StringRef Plain =
      In == Part::Template  ? (Written.contains("bar") ? R"("barrier")" : R"("")")
      : In == Part::Outputs ? (Written.contains('+') ? R"("+r")" : R"("=r")")
      : In == Part::Inputs  ? R"("r")"
                            : R"("memory")";
  Next.setLiteralData(Plain.begin());
  Next.setLength(Plain.size());
  Next.clearFlag(clang::Token::NeedsCleaning);
}

} // namespace kernlint
