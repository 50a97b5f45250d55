#include "Evaluation.h"

#include "kernlint/Core/Expressions.h"
#include "kernlint/Core/Serialize.h"
#include "kernlint/Frontend/Constants.h"
#include "kernlint/System/Worker.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace kernlint {

std::vector<std::string> identifiersIn(const std::string &Code) {
  std::vector<std::string> Names;
  replaceOperands(Code, [&](const std::string &Word) {
    if (llvm::isAlpha(Word.front()) || Word.front() == '_')
      Names.push_back(Word);
    return "";
  });
  return Names;
}

std::string pasted(const std::string &Code, const Setting &Values) {
  return replaceOperands(Code, [&](const std::string &Word) {
    const auto Known = std::ranges::find(Values, Word, &Setting::value_type::first);
    return Known == Values.end() ? Word : '(' + Known->second + ')';
  });
}

std::vector<Scalar> evaluateAlone(const std::vector<std::string> &Expressions) {
  return fromBytes<std::vector<Scalar>>(
      runInWorker({}, [&] { return toBytes(evaluateAtEnd({"<space>"}, {}, Expressions)); }));
}

bool isTrue(const Scalar &Value) {
  return std::visit([](auto Held) { return Held != 0; }, Value);
}

} // namespace kernlint
