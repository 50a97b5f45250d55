#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

void judge(Check &C) {
  if (C.Kernel.Spills.empty() || C.Target.Kind == DeviceKind::Cpu)
    return;
  const auto Requests = [&](const SpilledArray &Array) {
    double Sum = 0;
    for (const unsigned Each : Array.Accesses)
      Sum += C.Kernel.Work.Accesses[Each].Issued.Requests;
    return Sum;
  };
  const SpilledArray &Busiest = *std::ranges::max_element(C.Kernel.Spills, {}, Requests);
  const auto Summary = [](const SpilledArray &Array) {
    return fmt::format("private array '{}' ({}) lives in memory, not in registers", Array.Name,
                       byteSize(static_cast<double>(Array.Bytes)));
  };
  Finding &Found =
      C.cost({Busiest.Declaration}, C.price(C.gain(cure::keepInRegisters(C.Kernel.Spills))),
             Summary(Busiest));
  if (Busiest.DynamicIndex)
    Found.note(fmt::format("the index in {} is not known at compile time",
                           inQuotes(Busiest.DynamicIndex->Text)),
               Busiest.DynamicIndex->Range);
  else
    Found.note(fmt::format("a work-item has {} of registers", byteSize(C.Target.RegisterBytes)));
  for (const SpilledArray &Array : C.Kernel.Spills)
    alsoAt(Found, {Array.Declaration}, Summary(Array));
  Found.claims(Busiest.DynamicIndex ? Claim::Kind::DynamicIndex : Claim::Kind::None);
  Found.help(Busiest.DynamicIndex ? "index it only by constants and by the counters of short loops "
                                    "with constant bounds, or move it to local memory"
                                  : "work on a smaller part of it at a time");
}

} // namespace

extern const RuleDefinition PrivateArray{
    RuleGroup::Performance, RuleDefinition::Runs::WithWarps, judge,
    "no run can show that an array is too large for the target's registers"};

} // namespace kernlint
