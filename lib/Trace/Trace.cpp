#include "kernlint/Trace/Trace.h"

#include "kernlint/Model/Transactions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace kernlint {
namespace {

bool contains(const SourceRange &Outer, const SourceRange &Inner) {
  return Outer.File == Inner.File &&
         std::tie(Outer.Line, Outer.Column) <= std::tie(Inner.Line, Inner.Column) &&
         std::tie(Inner.EndLine, Inner.EndColumn) <= std::tie(Outer.EndLine, Outer.EndColumn);
}

} // namespace

Trace::Trace(const std::string &Log, const Instrumented &Code, Staging Staged, TracePlan Plan,
             const Profile &Target)
    : Code(Code), Staged(std::move(Staged)), Plan(std::move(Plan)), Target(Target),
      Overflowed(Log.size() >= this->Plan.Capacity * sizeof(Record)), ByProbe(Code.Probes.size()) {
  const auto Items = static_cast<uint64_t>(groupSize() * (this->Plan.Groups.empty()
                                                              ? this->Staged.Run.groups().count()
                                                              : std::ssize(this->Plan.Groups)));
  for (size_t At = sizeof(Record); At + sizeof(Record) <= Log.size(); At += sizeof(Record)) {
    Record Each{};
    std::memcpy(&Each, &Log[At], sizeof Each);
    // Code that could not be instrumented may have written anywhere.
    if (Each.Probe < ByProbe.size() && Each.Object <= Code.Objects.size() && Each.Item < Items)
      ByProbe[Each.Probe].push_back(Each);
  }
  for (std::vector<Record> &Each : ByProbe)
    std::ranges::stable_sort(Each, {},
                             [](const Record &One) { return std::pair(One.Context, One.Item); });
}

std::vector<unsigned> Trace::probesAt(const SourceRange &Range, Probe::Kind Is) const {
  std::vector<unsigned> Exact;
  std::vector<unsigned> Inside;
  for (unsigned Number = 1; Number < Code.Probes.size(); ++Number) {
    const Probe &Each = Code.Probes[Number];
    // The analysis names a loop by its first words alone.
    const bool SameLoop =
        Is == Probe::Kind::Loop && contains(Each.Range, Range) &&
        std::tie(Each.Range.Line, Each.Range.Column) == std::tie(Range.Line, Range.Column);
    if (Each.Is == Is && (Each.Range == Range || SameLoop))
      Exact.push_back(Number);
    // The analysis takes a condition with its '!' and its parentheses.
    else if (Each.Is == Is && Is == Probe::Kind::Branch && Inside.empty() &&
             contains(Range, Each.Range))
      Inside.push_back(Number);
  }
  return Exact.empty() ? Inside : Exact;
}

std::vector<Trace::Records> Trace::executions(unsigned Number, Scope Together) const {
  const unsigned Width =
      Code.Probes[Number].Is == Probe::Kind::Barrier ? Staged.Run.SubGroup : Target.Lanes;
  const auto KeyOf = [&](const Record &Each) {
    return std::tuple(Each.Context, groupOf(Each),
                      Together == Scope::Warp ? Each.Item % groupSize() / Width : 0);
  };
  std::vector<Records> Runs;
  for (Records Rest = of(Number); !Rest.empty(); Rest = Rest.subspan(Runs.back().size()))
    Runs.emplace_back(Rest.begin(), std::ranges::find_if(Rest, [&](const Record &Each) {
                        return KeyOf(Each) != KeyOf(Rest.front());
                      }));
  return Runs;
}

Traffic Trace::traffic(unsigned Number, AccessKind Kind, bool Split) const {
  constexpr int ObjectShift = 44;
  const Probe &Access = Code.Probes[Number];
  const bool Banked = Access.Memory == Space::Local && Target.Banks;
  const std::vector<Piece> Pieces =
      Split || Banked ? splitAccess(Access.Shape, Kind, Target) : wholeAccess(Access.Shape);
  Traffic Sum;
  for (const Records Warp : executions(Number)) {
    std::array<int64_t, MaxLanes> Addresses = {};
    uint64_t Lanes = 0;
    for (const Record &Each : Warp) {
      Addresses[laneOf(Each)] =
          (int64_t{Each.Object} << ObjectShift) + offsetOf(Each) % (int64_t{1} << ObjectShift);
      Lanes |= uint64_t{1} << laneOf(Each);
    }
    Sum.add(countTraffic({{Addresses.data(), Target.Lanes}, Lanes, Access.Memory, Kind}, Pieces,
                         Target),
            1);
  }
  return Sum;
}

Staging::Size Trace::sizeOf(unsigned Object) const {
  return Object < Staged.Sizes.size() ? Staged.Sizes[Object]
                                      : Staging::Size{Code.Objects.at(Object).Bytes, true};
}

bool Trace::strays(const Record &Each) const {
  return Each.Value < 0 ||
         offsetOf(Each) + Code.Probes[Each.Probe].Shape.bytes() > sizeOf(Each.Object).Bytes;
}

std::string Trace::nameItem(const Record &Each) const {
  const Extent &Local = Staged.Run.Local;
  const Index Group =
      Plan.Groups.empty() ? Staged.Run.groups().at(groupOf(Each)) : Plan.Groups[groupOf(Each)];
  return fmt::format("work-item {} of group {}",
                     toString(Local.at(Each.Item % groupSize()), Local.Dimensions),
                     toString(Group, Local.Dimensions));
}

std::string Trace::namePlace(const Record &Each) const {
  return fmt::format("byte {} of '{}'", offsetOf(Each), Code.Objects.at(Each.Object).Name);
}

BranchCounts countSplits(const Trace &Seen, unsigned Number) {
  BranchCounts Counts;
  for (const Trace::Records Warp : Seen.executions(Number)) {
    ++Counts.Executions;
    Counts.Splits += std::ranges::any_of(
        Warp, [&](const Record &Each) { return Each.Value != Warp.front().Value; });
  }
  return Counts;
}

void addMeasurements(KernelSummary &Summary, const Trace &Seen) {
  for (unsigned Number = 1; Number < Seen.Code.Probes.size(); ++Number) {
    const Probe &Source = Seen.Code.Probes[Number];
    for (const AccessKind Kind : Source.Does) {
      // The analysis sees a struct's copy field by field, so it may have no entry of this width.
      AccessSummary *Entry = nullptr;
      for (AccessSummary &Each : Summary.Accesses)
        if (Each.Range == Source.Range && Each.Memory == Source.Memory && Each.Kind == Kind &&
            (!Entry || Each.Bytes == Source.Shape.bytes()))
          Entry = &Each;
      if (Entry)
        (Entry->Measured ? *Entry->Measured : Entry->Measured.emplace())
            .add(Seen.traffic(Number, Kind, /*Split=*/true), 1);
    }
  }
  for (BranchSummary &Each : Summary.Branches) {
    for (const unsigned Number : Seen.probesAt(Each.Range, Probe::Kind::Branch)) {
      const BranchCounts Before = Each.Measured.value_or(BranchCounts{});
      const BranchCounts Counts = countSplits(Seen, Number);
      Each.Measured = {Before.Executions + Counts.Executions, Before.Splits + Counts.Splits};
    }
  }
}

} // namespace kernlint
