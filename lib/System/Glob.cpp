#include "kernlint/System/Glob.h"

#include "llvm/Support/GlobPattern.h"

namespace kernlint {

bool matchesGlob(std::string Pattern, std::string_view Text) {
  // .gitignore has these, and LLVM does not.
  static constexpr std::pair<std::string_view, std::string_view> Classes[] = {
      {"[:alnum:]", "a-zA-Z0-9"},  {"[:alpha:]", "a-zA-Z"},  {"[:digit:]", "0-9"},
      {"[:lower:]", "a-z"},        {"[:upper:]", "A-Z"},     {"[:xdigit:]", "0-9a-fA-F"},
      {"[:blank:]", " \t"},        {"[:space:]", " \t-\r"},  {"[:punct:]", ":-@!-/[-`{-~"},
      {"[:cntrl:]", "\1-\37\177"}, {"[:graph:]", "\"-~!-!"}, {"[:print:]", " -~"}};
  for (const auto &[Name, Members] : Classes)
    for (size_t At = 0; (At = Pattern.find(Name, At)) != std::string::npos;)
      Pattern.replace(At, Name.size(), Members);
  const auto Glob = llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
  return Glob ? Glob->match(Text) : Pattern == Text;
}

} // namespace kernlint
