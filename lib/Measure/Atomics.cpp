// How long atomic operations queue. Memory has a queue for each block of addresses, and one step of
// it serves the distinct addresses of one granule. Only groups that run together can use different
// queues at once, so it is their addresses that count, and not those of the whole launch.
#include "Parts.h"

#include "kernlint/Model/Estimate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kernlint {
namespace {

using namespace llvm;

constexpr int64_t SampledGroups = 5;

struct Spread {
  DenseSet<int64_t, AddressKeys> Queues;
  int64_t Lowest = INT64_MAX;
  int64_t Highest = INT64_MIN;
  /// The queues that the first group to get there used.
  double OfOneGroup = 0;
  /// Over all executions by a group: its operations, and their distinct addresses.
  double Operations = 0;
  double Addresses = 0;
};

bool isGlobalAtomic(const AccessSite &Site) {
  return Site.Kind == AccessKind::Atomic && Site.Memory != Space::Local;
}

/// Where a compiler sees that a warp has one address, it combines the lanes first.
bool isCombined(const AccessSite &Site, const KernelModel &Model) {
  return Model.Uniform.of(Site.Pointer) >= Scope::Warp;
}

class Watcher : public Observer {
public:
  explicit Watcher(const KernelModel &Model) : Found(Model.Sites.Accesses.size()), Model(Model) {}

  std::vector<Spread> Found;

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    if (!isGlobalAtomic(Site))
      return;
    Spread &Sum = Found[Number];
    const unsigned Together = isCombined(Site, Model) ? Model.Target.Lanes : 1;
    DenseSet<int64_t, AddressKeys> Addresses;
    DenseSet<unsigned> Senders;
    for (const unsigned Item : Lanes.active().set_bits()) {
      const int64_t Offset = offsetOf(Address[Item]);
      const int64_t Queue = Offset / Model.Target.AtomicQueueBytes;
      Addresses.insert(Offset);
      Senders.insert(Item / Together);
      Sum.Queues.insert(Queue);
      Sum.Lowest = std::min(Sum.Lowest, Queue);
      Sum.Highest = std::max(Sum.Highest, Queue);
    }
    Sum.Operations += Lanes.weight() * Senders.size();
    Sum.Addresses += Lanes.weight() * Addresses.size();
  }

  const KernelModel &Model;
};

/// From a few of the groups that are the first to fill the device.
std::vector<Spread> watchFirstGroups(const KernelModel &Model, const Scenario &Setting,
                                     int64_t Together) {
  Evaluator Lanes(Model, Setting);
  Watcher Watching(Model);
  for (const Index &Group : firstGroups(Setting.Run, Together)) {
    Lanes.run(Group, Watching);
    for (Spread &Each : Watching.Found)
      if (Each.OfOneGroup == 0)
        Each.OfOneGroup = Each.Queues.size();
  }
  return std::move(Watching.Found);
}

double queuesInUse(const Spread &Seen, const AccessNotes &Notes, bool Moves, double Together,
                   const Profile &Target) {
  const double InLaunch = std::ceil(Notes.span() / Target.AtomicQueueBytes);
  // A few trips, or stand-ins for data, show too little of where the addresses go.
  if (Seen.Queues.empty() || Moves || Notes.Address & (taint::Memory | taint::Data))
    return std::max(1.0, InLaunch);
  if (Seen.Queues.size() == Seen.OfOneGroup)
    return Seen.OfOneGroup;
  return std::min(static_cast<double>(Seen.Highest - Seen.Lowest + 1), Seen.OfOneGroup * Together);
}

} // namespace

std::vector<Index> firstGroups(const Launch &Run, int64_t Together) {
  std::vector<Index> Groups;
  for (int64_t Sample = 0; Sample < std::min(SampledGroups, Together); ++Sample) {
    // Uneven steps, so that no pitch makes the samples agree by chance.
    const double Share = Sample == 0 ? 0 : std::pow(std::numbers::phi, 1 - Sample);
    Groups.push_back(Run.groups().at(std::llround(Share * static_cast<double>(Together - 1))));
  }
  return Groups;
}

void addAtomicQueues(Workload &Work, const Observed &In) {
  const KernelModel &Model = In.Model;
  const Profile &Target = Model.Target;
  const double Together =
      std::min(Work.Groups, occupancy(Work, Target).GroupsPerUnit * Target.ComputeUnits);
  std::vector<Spread> Spreads;
  if (any_of(Model.Sites.Accesses, isGlobalAtomic))
    Spreads = watchFirstGroups(Model, In.Setting, static_cast<int64_t>(Together));

  for (const auto [Number, Site] : enumerate(Model.Sites.Accesses)) {
    AccessWork &Access = Work.Accesses[Number];
    const Traffic &Issued = Access.Issued;
    if (Site.Kind != AccessKind::Atomic || Issued.Bytes <= 0)
      continue;
    const Executions &Runs = Work.Blocks[Site.Block].Runs;
    const double Bytes = Site.Shape.bytes();
    const double Operations = isCombined(Site, Model) ? Runs.Warps : Runs.Items;
    const double Turns = Operations * Bytes / Issued.Bytes;
    if (Site.Memory == Space::Local) {
      Access.Sharers = Turns;
      Access.Queued = Turns * Issued.Requests;
      continue;
    }
    const Spread &Seen = Spreads[Number];
    AccessNotes Notes = In.Counted.Seen.Accesses[Number];
    // Noise in a warp's first address moves its whole pattern, which would double the span.
    if (const std::optional<int64_t> Window = windowOf(Site, In);
        Window && Notes.span() > static_cast<double>(*Window))
      Notes.High = Notes.Low + *Window - 1;
    const Loop *Around = Model.Flow.loopOf(*Site.At);
    const bool Moves = Around && Model.Changes.of(Site.Pointer, *Around->getOutermostLoop()) !=
                                     Recurrences::Change::None;
    Access.Sharers = std::max(Seen.Addresses > 0 ? Seen.Operations / Seen.Addresses : Turns,
                              Operations / Work.Groups * Bytes / Notes.span());
    // Under a test of data few may get this far, so the queue is the least that it could be.
    Access.Queued =
        Notes.Control & taint::Data
            ? Operations * Bytes / Notes.span()
            : Turns * Issued.Transactions / queuesInUse(Seen, Notes, Moves, Together, Target);
  }
  if (!In.Setting.Contents.empty())
    addRetries(Work, In, Together);
}

} // namespace kernlint
