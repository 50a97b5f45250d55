#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void reportLostBits(Check &C, const LostBits &Lost) {
  using enum LostBits::Cause;
  const Site &Use = C.Kernel.Accesses[Lost.Access].Where;
  const bool Narrows = Lost.Why == Narrowed || Lost.Why == NarrowedData;
  Finding &Found = C.defect(
      Lost.Where, Lost.Proof.Assumed,
      Narrows ? fmt::format("{} is cut to {} bits on its way to an address",
                            inQuotes(Lost.Where.Text), Lost.Bits)
              : fmt::format("{} overflows {} bits before it is {}", inQuotes(Lost.Where.Text),
                            Lost.Bits, Lost.Why == BeforeDivision ? "divided" : "widened"));
  if (Lost.Test)
    Found.note(fmt::format("{} expects values up to {}, and none above {} can get there",
                           inQuotes(Lost.Test->Text), Lost.Meant, Lost.Got),
               Lost.Test->Range);
  else
    Found.note(fmt::format("{} means {}, and gets {}", nameItem(Lost.Proof), Lost.Meant, Lost.Got));
  alsoAt(Found, Use, "it goes into " + inQuotes(Use.Text));
  Found.help(Narrows ? "use a wider type" : "cast an operand to 64 bits before you multiply");
}

void judge(Check &C) {
  for (const LostBits &Each : C.Kernel.Truncations)
    reportLostBits(C, Each);
  std::map<std::string, std::vector<const Overflow *>> ByCause;
  for (const Overflow &Each : C.Kernel.Overflows)
    ByCause[Each.Function].push_back(&Each);
  for (const auto &[Function, All] : ByCause) {
    const Overflow &First = *All.front();
    const Site &Where = C.Kernel.Accesses[First.Access].Where;
    const Buffer &Array = C.Kernel.bufferOf(First.Access);
    Finding &Found = C.defect(Where, First.Proof.Assumed,
                              fmt::format("the index of {} overflows {}", inQuotes(Where.Text),
                                          Function.empty() ? "32 bits" : "in " + Function));
    if (Function.empty())
      Found
          .note(fmt::format("{} means {}, and gets {}", nameItem(First.Proof),
                            nameElement(Array, First.Value), nameElement(Array, First.Offset)))
          .help("work the index out in size_t");
    else
      Found
          .note(fmt::format("{} passes it {}, which does not fit in {} 24-bit integer",
                            nameItem(First.Proof), First.Value,
                            First.Signed ? "a signed" : "an unsigned"))
          .help("use a plain multiplication");
    if (Function.empty() && First.Offset < 0)
      Found.claims(Claim::Kind::Overrun).witnessedBy(First.Proof);
    for (const Overflow *Each : All)
      alsoAt(Found, C.Kernel.Accesses[Each->Access].Where,
             "so does that of " + inQuotes(C.Kernel.Accesses[Each->Access].Where.Text));
  }
}

} // namespace

extern const RuleDefinition IndexOverflow{RuleGroup::Correctness, RuleDefinition::Runs::Always,
                                          judge,
                                          "no run can tell the others from an index that was "
                                          "meant, and many devices multiply all 32 bits"};

} // namespace kernlint
