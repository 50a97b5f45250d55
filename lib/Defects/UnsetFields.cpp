// Where data decides what a work-item stores, no run can be followed. But if both arms of the test
// fill the same element, the one that fills less of it has left a field out.
#include "Finders.h"

namespace kernlint {
namespace {

using namespace llvm;

/// An access to some of the bytes of one element.
struct Part {
  Part(const Inquiry &In, unsigned Number)
      : Number(Number), Site(&In.Model.Sites.Accesses[Number]),
        Element(In.Model.Algebra.addressOf(*Site)) {
    Begin = Element.constantTerm() % In.Facts.bufferOf(Number).ElementBytes;
    Element = Element - Polynomial::constant(Begin);
  }
  bool overlaps(const Part &Other) const {
    return Begin < Other.Begin + Other.Site->Shape.bytes() &&
           Other.Begin < Begin + Site->Shape.bytes();
  }

  unsigned Number;
  const AccessSite *Site;
  Polynomial Element;
  int64_t Begin = 0;
};

std::optional<Stray> judge(const Inquiry &In, ArrayRef<Part> Parts, unsigned Test, unsigned Way) {
  const ControlFlow &Flow = In.Model.Flow;
  const auto StoresIn = [&](unsigned Side) {
    return [&, Start = Flow.Blocks[Test]->getTerminator()->getSuccessor(Side)](const Part &Each) {
      return Each.Site->Kind != AccessKind::Load &&
             is_contained(Flow.guardsOf(Each.Site->Block), Test) &&
             Flow.Dominators.dominates(Start, Each.Site->At->getParent());
    };
  };
  const auto InFull = StoresIn(Way);
  const auto InShort = StoresIn(1 - Way);
  const SmallVector<unsigned> Outer = Flow.guardsOf(Test);
  for (const Part &Field : make_filter_range(Parts, InFull)) {
    const auto SetsIt = [&](const Part &Each) {
      return Each.Site->Kind != AccessKind::Load && Each.overlaps(Field) && !InFull(Each) &&
             (Each.Site->Block < Test || InShort(Each));
    };
    // A guess or data that leads to the load may be what keeps it from that element.
    const auto Reads = [&](const Part &Each) {
      return Each.Site->Kind == AccessKind::Load && Each.overlaps(Field) &&
             Each.Site->Block > Test &&
             !(In.Counted.Seen.Accesses[Each.Number].Address & taint::Unreliable) &&
             all_of(Flow.guardsOf(Each.Site->Block),
                    [&](unsigned Guard) {
                      return is_contained(Outer, Guard) || !(In.Counted.Seen.Conditions[Guard] &
                                                             (taint::Unreliable | taint::Inputs));
                    }) &&
             In.isUsed(*Each.Site->At);
    };
    const auto *Load = find_if(Parts, Reads);
    if (Load != Parts.end() && none_of(Parts, SetsIt) && any_of(Parts, [&](const Part &Each) {
          return InShort(Each) && Each.Element == Field.Element;
        }))
      return Stray{Load->Number, Field.Begin, witnessOf(In.Setting, {}, 0, taint::Memory)};
  }
  return std::nullopt;
}

} // namespace

std::vector<Stray> findUnsetFields(const Inquiry &In) {
  std::map<unsigned, std::vector<Part>> ByArray;
  for (const auto [Number, Site] : enumerate(In.Model.Sites.Accesses)) {
    if (Site.Memory == Space::Local && (Site.Ambiguous || Site.Count))
      return {};
    if (Site.Memory == Space::Local)
      ByArray[Site.Object].emplace_back(In, Number);
  }
  std::erase_if(ByArray, [&](const auto &Entry) {
    return !In.Model.Sites.BlindCalls.empty() ||
           none_of(Entry.second, [](const Part &Each) { return Each.Begin > 0; }) ||
           any_of(Entry.second, [&](const Part &Each) {
             return any_of(Each.Element.terms(), [&](const Polynomial::Term &Term) {
               return Term.Coefficient % In.Facts.Buffers[Entry.first].ElementBytes != 0;
             });
           });
  });
  std::vector<Stray> Found;
  for (const std::vector<Part> &Parts : make_second_range(ByArray))
    for (const Branch &Test : In.Facts.Branches)
      for (unsigned Way = 0; Way < 2 && Test.OnData && !Test.ExitsLoop; ++Way)
        if (const std::optional<Stray> Unset = judge(In, Parts, Test.Block, Way))
          Found.push_back(*Unset);
  return Found;
}

} // namespace kernlint
