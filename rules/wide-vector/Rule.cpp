#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

constexpr unsigned WideComponents = 8;
constexpr double AlignedBytes = 16;

/// Returns whether it reported.
bool judgeSplitting(Check &C) {
  std::map<unsigned, Access> Whole;
  std::vector<unsigned> Split;
  for (unsigned I = 0; I < C.Kernel.Accesses.size(); ++I) {
    const Access &Each = C.Kernel.Accesses[I];
    const Traffic &Issued = C.Kernel.Work.Accesses[I].Issued;
    if (Each.Gather || C.Kernel.Work.Accesses[I].Memory != Space::Global ||
        Each.Whole.waste() > 1.5 || Issued.Transactions < 2 * Each.Whole.Transactions ||
        Issued.Requests <= 0)
      continue;
    Split.push_back(I);
    Whole[I] = Each;
  }
  if (Split.empty())
    return false;
  const unsigned Worst = std::ranges::max(
      Split, {}, [&](unsigned Each) { return C.Kernel.Work.Accesses[Each].Issued.Transactions; });
  const Access &Subject = C.Kernel.Accesses[Worst];
  const double Gain = C.gain(cure::keepWhole(Whole));
  // An aligned vector of 16 bytes is the best that can be written, whatever the compiler makes of
  // it.
  const bool Usual =
      Subject.Shape.How == AccessShape::Form::Pointer && Subject.Shape.bytes() <= AlignedBytes;
  const bool Struct = Subject.Shape.How == AccessShape::Form::Aggregate;
  if (Gain < ClearGain && (Subject.Shape.Components < WideComponents || Usual || Struct))
    return false;
  const auto Summary = [&](unsigned Each) {
    return fmt::format("{} is split into {} accesses on {}",
                       inQuotes(C.Kernel.Accesses[Each].Where.Text),
                       amount(C.Kernel.Work.Accesses[Each].Issued.Requests /
                              C.Kernel.Accesses[Each].Whole.Requests),
                       C.Target.Name);
  };
  Finding &Found = C.cost(Subject.Where, {Gain, Subject.RestsOn, Subject.Assumed}, Summary(Worst));
  Found.note(
      fmt::format("each is strided, so together they move {} the bytes they use",
                  times(C.Kernel.Work.Accesses[Worst].Issued.Transactions / Subject.Whole.Ideal)));
  for (const unsigned Each : Split)
    alsoAt(Found, C.Kernel.Accesses[Each].Where, Summary(Each));
  Found.claims(Claim::Kind::SplitWaste,
               C.Kernel.Work.Accesses[Worst].Issued.Transactions / Subject.Whole.Ideal);
  if (Subject.Shape.How == AccessShape::Form::VectorFunction)
    Found.plans(FixPlan::Kind::VectorPointers);
  Found.help(Struct ? "a struct is copied in pieces as wide as its alignment: align it to 16 bytes "
                      "if it has at most 32, or else keep its parts in arrays of their own"
             : Subject.Shape.How == AccessShape::Form::VectorFunction &&
                     Subject.Shape.bytes() <= AlignedBytes
                 ? "if the address is aligned, go through a pointer to the vector type"
                 : "use aligned vectors of at most 16 bytes, with neighbouring work-items on "
                   "neighbouring vectors");
  return true;
}

void judge(Check &C) {
  const auto Widest = std::ranges::max_element(C.Kernel.Accesses, {}, [](const Access &Each) {
    return Each.Shape.How == AccessShape::Form::Aggregate ? 0 : Each.Shape.Components;
  });
  if (judgeSplitting(C) || Widest == C.Kernel.Accesses.end() ||
      Widest->Shape.Components < WideComponents ||
      Widest->Shape.How == AccessShape::Form::Aggregate)
    return;
  const std::string Text = inQuotes(Widest->Where.Text);
  if (const Allocation &Given = C.Now.Allocated; Given.SpillBytes > 0) {
    C.remark(Widest->Where, fmt::format("vectors as wide as {} do not fit in the registers", Text))
        .note(fmt::format("{} are in use at once, and a work-item has {}",
                          byteSize(Given.Registers * RegisterWordBytes + Given.SpillBytes),
                          byteSize(Given.Registers * RegisterWordBytes)))
        .help("use vectors of 4");
  } else if (C.Kernel.Run.GlobalGiven && idleShare(C.Now.Resident) >= 0.2 &&
             C.Target.Kind == DeviceKind::Gpu) {
    const double Narrower = Widest->Shape.Components / 4.0;
    C.cost(Widest->Where, C.modelled(C.gain(cure::regroup(Narrower))),
           fmt::format("vectors as wide as {} leave too few work-items to fill the device", Text))
        .claims(Claim::Kind::FewGroups, Narrower)
        .help(fmt::format("use vectors of 4, and launch {} the work-items", times(Narrower)));
  }
}

} // namespace

extern const RuleDefinition WideVector{
    RuleGroup::Performance, RuleDefinition::Runs::WithWarps, judge,
    "no run can show which values a compiler keeps in registers"};

} // namespace kernlint
