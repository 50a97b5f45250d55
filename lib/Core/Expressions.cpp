#include "kernlint/Core/Expressions.h"

#include <algorithm>
#include <cctype>

namespace kernlint {
namespace {

size_t endOfWord(std::string_view Code, size_t At) {
  while (At < Code.size() &&
         (std::isalnum(static_cast<unsigned char>(Code[At])) || Code[At] == '_'))
    ++At;
  return At;
}

/// Where the member or the constant index that starts here ends; or here, if none does.
size_t endOfPart(std::string_view Code, size_t At) {
  const std::string_view Rest = Code.substr(At);
  if (const size_t End = endOfWord(Rest, 1); Rest.starts_with('.') && End > 1)
    return At + End;
  const size_t Close = Rest.starts_with('[') ? Rest.find_first_not_of("0123456789", 1) : 0;
  return Close > 1 && Close < Rest.size() && Rest[Close] == ']' ? At + Close + 1 : At;
}

size_t operandLength(std::string_view Code) {
  size_t End = endOfWord(Code, 0);
  while (End > 0 && endOfPart(Code, End) > End)
    End = endOfPart(Code, End);
  return End;
}

} // namespace

std::string replaceOperands(std::string_view Code,
                            const std::function<std::string(const std::string &)> &Replacement) {
  std::string Out;
  while (!Code.empty()) {
    const size_t Length = operandLength(Code);
    Out += Length ? Replacement(std::string(Code.substr(0, Length))) : std::string(1, Code.front());
    Code.remove_prefix(std::max<size_t>(Length, 1));
  }
  return Out;
}

} // namespace kernlint
