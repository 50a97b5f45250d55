#include "kernlint/Tune/Space.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace kernlint {
namespace {

using llvm::StringRef;

std::vector<std::string> valuesOfRange(StringRef Text) {
  static const llvm::Regex Form(R"(^(-?[0-9]+)\.\.(-?[0-9]+)(([+*])([0-9]+))?$)");
  llvm::SmallVector<StringRef, 6> Parts;
  if (Text.starts_with("..") || Text.ends_with("..") || Text.contains("..*") ||
      Text.contains("..+"))
    throw Error("the range {} is unbounded; give both its ends", inQuotes(Text));
  int64_t First = 0;
  int64_t Last = 0;
  int64_t Step = 1;
  if (!Form.match(Text, &Parts) || Parts[1].getAsInteger(10, First) ||
      Parts[2].getAsInteger(10, Last) || (!Parts[5].empty() && Parts[5].getAsInteger(10, Step)))
    throw Error("{} is not a range, such as 1..8, 32..256+32 or 1..64*2", inQuotes(Text));
  const bool Multiplies = Parts[4] == "*";
  if (Multiplies ? First < 1 || Step < 2 : Step < 1)
    throw Error("the range {} never reaches its end", inQuotes(Text));
  if (First > Last)
    throw Error("the range {} is empty", inQuotes(Text));
  std::vector<std::string> Values;
  for (std::optional<int64_t> Next = First; Next && Next <= Last && Values.size() <= MostValues;
       Next = Multiplies ? llvm::checkedMul(*Next, Step) : llvm::checkedAdd(*Next, Step))
    Values.push_back(std::to_string(*Next));
  return Values;
}

} // namespace

Axis parseAxis(const std::string &Text) {
  const auto [Name, List] = StringRef(Text).split('=');
  Axis Read{Name.trim().str()};
  if (!StringRef(Text).contains('='))
    throw Error("--space: {} is not of the form NAME=VALUE,VALUE", inQuotes(Text));
  try {
    for (StringRef Item : llvm::split(List, ',')) {
      Item = Item.trim();
      if (Item.contains(".."))
        llvm::append_range(Read.Values, valuesOfRange(withoutSpace(Item)));
      else if (!Item.empty())
        Read.Values.push_back(Item.str());
    }
    for (const std::string &Each : Read.Values)
      if (Read.Name == LocalAxis)
        parseExtent(Each, MaxGroupItems);
  } catch (const Error &Failure) {
    throw Error("--space {}: {}", Read.Name, Failure.what());
  }
  std::set<std::string> Seen;
  std::erase_if(Read.Values, [&](const std::string &Each) { return !Seen.insert(Each).second; });
  return Read;
}

uint64_t SearchSpace::size() const {
  static const llvm::Regex Identifier("^[A-Za-z_][A-Za-z0-9_]*$");
  if (Axes.empty())
    throw Error("the space is empty; name a macro and its values, as in --space TILE=8,16,32");
  std::set<std::string> Names;
  std::optional<int64_t> Count = 1;
  for (const auto &[Name, Values] : Axes) {
    if (!Identifier.match(Name))
      throw Error("{} is not the name of a macro", inQuotes(Name));
    if (!Names.insert(Name).second)
      throw Error("the space names '{}' twice", Name);
    if (Values.empty())
      throw Error("the space is empty, since '{}' has no value", Name);
    if (Values.size() > MostValues)
      throw Error("'{}' has more than the limit of {} values", Name, MostValues);
    Count = llvm::checkedMul<int64_t>(*Count, std::ssize(Values));
    if (!Count)
      throw Error("the space has more than the limit of 2^63 points");
  }
  return *Count;
}

Setting SearchSpace::at(Point Where) const {
  Setting Values(Axes.size());
  for (size_t I = Axes.size(); I-- > 0; Where /= Axes[I].Values.size())
    Values[I] = {Axes[I].Name, Axes[I].Values[Where % Axes[I].Values.size()]};
  return Values;
}

std::vector<Point> SearchSpace::around(Point Where) const {
  std::vector<Point> Near;
  for (uint64_t Step = 1; const Axis &Each : llvm::reverse(Axes)) {
    const uint64_t Digit = Where / Step % Each.Values.size();
    if (Digit > 0)
      Near.push_back(Where - Step);
    if (Digit + 1 < Each.Values.size())
      Near.push_back(Where + Step);
    Step *= Each.Values.size();
  }
  return Near;
}

} // namespace kernlint
