// What a rule may ask about one kernel, and how it reports. Severity is decided here, so that it
// means the same for every rule.
#pragma once

#include "kernlint/Core/Finding.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Model/Cures.h"
#include "kernlint/Model/Slots.h"
#include "kernlint/Rules/Rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace kernlint {

/// A cure that is estimated to gain this much makes a warning.
inline constexpr double ClearGain = 1.4;

/// A draft's gain of this much may turn out clear once the kernel is compiled.
inline constexpr double PossibleGain = 1.15;

/// What a cure is worth, and what that figure rests on.
struct Price {
  double Gain = 1;
  Basis RestsOn = Basis::Exact;
  Assumptions Assumed;
  /// The gain hangs on a guess that may well be wrong, so the finding stays a note.
  bool Doubtful = false;
  /// No count shows waste, so it takes a target that is known to rank well to make it a warning.
  bool OnlyModelled = false;
};

/// For a cure of an access's exact addresses, or of the way that a branch goes. Data, or a guess
/// that decides those, makes it doubtful.
inline Price priceOf(double Gain, const Access &Subject) {
  return {Gain, Subject.RestsOn, Subject.Assumed,
          Subject.RestsOn == Basis::DataDependent || Subject.AddressGuessed};
}
inline Price priceOf(double Gain, const Branch &Subject) {
  return {Gain, Subject.RestsOn, Subject.Assumed,
          Subject.RestsOn == Basis::DataDependent || Subject.ConditionGuessed};
}

class Check {
public:
  using Relaunch = std::function<Workload(const Extent &Local)>;

  Check(const KernelFacts &Kernel, const Profile &Target, const Estimate &Now,
        Relaunch WorkloadWith)
      : Kernel(Kernel), Target(Target), Now(Now), WorkloadWith(std::move(WorkloadWith)) {}

  const KernelFacts &Kernel;
  const Profile &Target;
  const Estimate &Now;

  /// How many times as fast the kernel would be.
  double gain(const Cure &Tried) const { return gainOf(Tried.appliedTo(Kernel.Work, Target)); }
  double gainInGroupsOf(const Extent &Local) const { return gainOf(WorkloadWith(Local)); }
  double gainInGroupsOf(const Extent &Local, const Cure &Tried) const {
    return gainOf(Tried.appliedTo(WorkloadWith(Local), Target));
  }
  /// For a cure that concerns the whole kernel, and so rests on all that was assumed.
  Price price(double Gain) const;
  /// The same, for a gain that only the time model vouches for.
  Price modelled(double Gain) const;

  /// An error, or a warning if its witness rests on an assumption.
  Finding &defect(const Site &Where, const Assumptions &Witnessed, std::string Message);
  /// A warning if the cure gains clearly, and otherwise a note.
  Finding &cost(const Site &Where, const Price &Worth, std::string Message);
  /// A note whose cure cannot be priced.
  Finding &remark(const Site &Where, std::string Message);

  /// The kernel's name.
  Site whole() const { return {Kernel.Declared.Range, Kernel.Declared.Name}; }

  std::vector<Finding> run(const Rule &Judge);

private:
  double gainOf(const Workload &Cured) const;
  Finding &add(const Site &Where, Severity Level, std::string Message);
  std::string describe(const Assumptions &Assumed) const;

  /// The same launch in groups of another shape.
  const Relaunch WorkloadWith;
  std::vector<Finding> Found;
  /// For each finding, the notes that follow the rule's own.
  std::vector<std::vector<Note>> Closing;
};

/// "work-item (3, 1)", with its group unless that is the first.
std::string nameItem(const Witness &Proof);
std::string nameOther(const Witness &Proof);
/// The work-item, or "the copy" if the whole group makes the access.
std::string nameMaker(const KernelFacts &Kernel, unsigned Access, const Witness &Proof);

/// "tile[3][1]"
std::string nameElement(const Buffer &Array, int64_t Offset);

/// Adds a note at `Where` unless the finding already points at that line.
void alsoAt(Finding &Found, const Site &Where, std::string Message);

/// "'a[i]' reaches past the end of 'a'"
std::string describeOverrun(const Site &Where, const Buffer &Array, int64_t Offset);
/// A finding that says who leaves the array, and where. `ByGroup` is for an async copy.
Finding &reportOverrun(Check &C, const ArrayOverrun &Stray, bool ByGroup = false);

/// Says who does what in a hazard, and claims that a run would show it.
void describeHazard(Finding &Found, const KernelFacts &Kernel, const Hazard &Race);

/// If the arrays, which are in one memory, take more than the `Limit` that the target has: a
/// finding that lists them. `Per` follows the limit, as in " for a group".
Finding *reportExcess(Check &C, const std::vector<const Buffer *> &Arrays, double Limit,
                      const char *Per = "");

} // namespace kernlint
