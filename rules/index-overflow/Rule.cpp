#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

void judge(Check &C) {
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
