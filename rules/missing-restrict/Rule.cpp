#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

void judge(Check &C) {
  std::set<std::string> Used;
  std::set<std::string> Written;
  for (unsigned I = 0; I < C.Kernel.Accesses.size(); ++I) {
    Used.insert(C.Kernel.bufferOf(I).Name);
    if (C.Kernel.Work.Accesses[I].Kind != AccessKind::Load)
      Written.insert(C.Kernel.bufferOf(I).Name);
  }
  std::vector<const Parameter *> MayAlias;
  for (const Parameter &Each : C.Kernel.Declared.Parameters)
    if (Each.Is == Parameter::Role::Pointer && Each.Memory == Space::Global && !Each.Restrict &&
        Used.contains(Each.Name))
      MayAlias.push_back(&Each);
  const auto Writer =
      std::ranges::find_if(MayAlias, [&](auto *Each) { return Written.contains(Each->Name); });
  if (MayAlias.size() < 2 || Writer == MayAlias.end())
    return;
  std::vector<std::string> Others;
  for (const Parameter *Each : MayAlias)
    if (Each != *Writer)
      Others.push_back(inQuotes(Each->Name));
  C.remark({(*Writer)->Range},
           fmt::format("'{}' may overlap {}, so their accesses cannot be reordered or pipelined",
                       (*Writer)->Name, listed(Others)))
      .help("if the host never passes one buffer twice, declare the pointers 'restrict'");
}

} // namespace

extern const RuleDefinition MissingRestrict{RuleGroup::Performance,
                                            RuleDefinition::Runs::OnFpgaOrByName, judge,
                                            "no run can show what a compiler has to assume"};

} // namespace kernlint
