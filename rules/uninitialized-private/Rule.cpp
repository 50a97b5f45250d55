#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

constexpr const char *Help = "give it a value first; private memory starts out as garbage";

void judge(Check &C) {
  for (const NeverSet &Each : C.Kernel.NeverSetReads)
    C.defect(Each.Where, {}, fmt::format("'{}' is read before it is set", Each.Where.Text))
        .note("no path from its declaration sets it first", Each.Declaration)
        .help(Help);
  for (const UnsetUse &Each : C.Kernel.UnsetUses) {
    Finding &Found = C.defect(Each.Where, Each.Proof.Assumed,
                              fmt::format("{} reads '{}', or a part of it, before that is set",
                                          inQuotes(Each.Where.Text), Each.Name));
    const std::string Part =
        Each.Element ? nameElement(C.Kernel.Buffers[Each.Element->first], Each.Element->second)
                     : "it";
    Found
        .note(fmt::format("{} gets here without having set {}", nameItem(Each.Proof), Part),
              Each.Declaration)
        .help(Help);
    alsoAt(Found, Each.Reaches, "the value reaches " + inQuotes(Each.Reaches.Text));
  }
}

} // namespace

extern const RuleDefinition UninitializedPrivate{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "a run always finds some value there, and cannot tell it from one that was set"};

} // namespace kernlint
