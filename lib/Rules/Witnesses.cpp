// Witnesses in the author's terms.
#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

std::string nameIn(const Index &Item, const Index &Group, const Witness &Proof) {
  const unsigned Dimensions = Proof.Local.Dimensions;
  const bool Plain = Group == Index{} && !Proof.OtherGroup;
  return "work-item " + toString(Item, Dimensions) +
         (Plain ? "" : " of group " + toString(Group, Dimensions));
}

const char *verbFor(AccessKind Kind) {
  return Kind == AccessKind::Load ? "reads" : Kind == AccessKind::Store ? "writes" : "updates";
}

} // namespace

std::string nameItem(const Witness &Proof) { return nameIn(Proof.Item, Proof.Group, Proof); }

std::string nameMaker(const KernelFacts &Kernel, unsigned Access, const Witness &Proof) {
  return Kernel.Accesses[Access].ByGroup ? "the copy" : nameItem(Proof);
}

std::string nameOther(const Witness &Proof) {
  return nameIn(Proof.Other, Proof.OtherGroup.value_or(Proof.Group), Proof);
}

std::string nameElement(const Buffer &Array, int64_t Offset) {
  if (Array.Extents.empty() && Array.Bytes)
    return Array.Name;
  const auto Bytes = static_cast<int64_t>(Array.ElementBytes);
  int64_t Element = (Offset < 0 ? Offset - Bytes + 1 : Offset) / Bytes;
  std::string Indices;
  for (size_t D = Array.Extents.size(); D > 1 && Array.Extents[D - 1] > 0; --D) {
    Indices.insert(0, fmt::format("[{}]", Element % Array.Extents[D - 1]));
    Element /= Array.Extents[D - 1];
  }
  return fmt::format("{}[{}]{}", Array.Name, Element, Indices);
}

void alsoAt(Finding &Found, const Site &Where, std::string Message) {
  const auto SameLine = [&](const SourceRange &Range) {
    return Range.Line == Where.Range.Line && Range.File == Where.Range.File;
  };
  if (!SameLine(Found.Range) && std::ranges::none_of(Found.Notes, [&](const Note &Each) {
        return Each.Range && SameLine(*Each.Range);
      }))
    Found.note(std::move(Message), Where.Range);
}

std::string describeOverrun(const Site &Where, const Buffer &Array, int64_t Offset) {
  return fmt::format("{} reaches {} of '{}'", inQuotes(Where.Text),
                     Offset < 0 ? "before the start" : "past the end", Array.Name);
}

Finding &reportOverrun(Check &C, const ArrayOverrun &Stray, bool ByGroup) {
  const Buffer &Array = C.Kernel.Buffers[Stray.Array];
  Finding &Found =
      C.defect(Stray.Where, Stray.Proof.Assumed, describeOverrun(Stray.Where, Array, Stray.Offset));
  if (Stray.Guard) {
    const Site &Test = C.Kernel.Branches[*Stray.Guard].Where;
    Found.note(fmt::format("{} lets {} through", inQuotes(Test.Text), Stray.Admitted), Test.Range);
  }
  return Found
      .note(fmt::format("{} uses {}", ByGroup ? "the copy" : nameItem(Stray.Proof),
                        nameElement(Array, Stray.Offset)))
      .note(fmt::format("'{}' has {}", Array.Name,
                        counted(static_cast<double>(Array.Bytes.value_or(0)) / Array.ElementBytes,
                                "element")),
            Array.Declaration)
      .witnessedBy(Stray.Proof)
      .help("guard the access, or enlarge the array");
}

void describeHazard(Finding &Found, const KernelFacts &Kernel, const Hazard &Race) {
  using enum Claim::Kind;
  Found
      .claims(std::array{Unordered, Unfenced, DifferentValues, LostUpdate,
                         AcrossGroups}[static_cast<size_t>(Race.Why)],
              0, Kernel.Accesses[Race.Second].Where.Range)
      .witnessedBy(Race.Proof)
      .Claimed.Other = Kernel.Accesses[Race.First].Where.Range;
  Found.note(fmt::format("{} {} {} here{}, and {} {} it", nameOther(Race.Proof),
                         verbFor(Kernel.Work.Accesses[Race.First].Kind),
                         nameElement(Kernel.bufferOf(Race.Second), Race.Offset),
                         Race.AcrossTrips ? " on the trip before" : "",
                         nameMaker(Kernel, Race.Second, Race.Proof),
                         verbFor(Kernel.Work.Accesses[Race.Second].Kind)),
             Kernel.Accesses[Race.First].Where.Range);
  // A trace does not see inside a copy.
  if (Kernel.Accesses[Race.Second].ByGroup)
    Found.claims(None);
  if (const Buffer &One = Kernel.bufferOf(Race.First), &Other = Kernel.bufferOf(Race.Second);
      &One != &Other && !Kernel.Aliases.empty())
    // A run gives each argument its own buffer, and so could only deny it.
    Found.note(fmt::format("'{}' and '{}' were given the same buffer", One.Name, Other.Name))
        .claims(None);
}

Finding *reportExcess(Check &C, const std::vector<const Buffer *> &Arrays, double Limit,
                      const char *Per) {
  const auto BytesOf = [](const Buffer *Array) {
    return static_cast<double>(Array->Bytes.value_or(0));
  };
  double Total = 0;
  for (const Buffer *Each : Arrays)
    Total += BytesOf(Each);
  if (Total <= Limit)
    return nullptr;
  Finding &Found =
      C.defect(C.whole(), {},
               fmt::format("'{}' needs {} of {} memory, and {} has {}{}", C.Kernel.Declared.Name,
                           byteSize(Total), toString(Arrays.front()->Memory), C.Target.Name,
                           byteSize(Limit), Per));
  for (const Buffer *Each : Arrays)
    Found.note(fmt::format("'{}' takes {}", Each->Name, byteSize(BytesOf(Each))),
               Each->Declaration);
  return &Found.aboutTarget();
}

} // namespace kernlint
