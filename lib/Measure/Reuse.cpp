// What neighbouring work-items load in common, which a tile or a block of registers would load
// once.
#include "kernlint/Measure/Measure.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

using Addresses = std::set<int64_t>;

constexpr int64_t LongestColumn = 8;

/// Keeps the addresses of a column of work-items, of the one beside its top, and of the group.
class LoadWatcher : public Observer {
public:
  struct Loads {
    std::array<Addresses, LongestColumn> Column;
    Addresses Beside;
    /// By the whole group.
    double Count = 0;
  };

  LoadWatcher(const KernelModel &Model, const Scenario &Setting, const Index &Group)
      : Seen(Model.Sites.Accesses.size()), InGroup(Model.Sites.Objects.size()), Model(Model),
        Local(Setting.shapeOf(Group)) {
    // Enough to run the loops over a filter's window in full.
    Evaluator(Model, Setting, {.Work = 400'000, .RegularTrips = 12, .IrregularTrips = 12})
        .run(Group, *this);
  }

  std::vector<Loads> Seen;
  /// By object.
  std::vector<llvm::DenseSet<int64_t, AddressKeys>> InGroup;

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const bool Settled = Site.Memory == Space::Local || !Model.Sites.Objects[Site.Object].Written;
    if (Site.Kind != AccessKind::Load || !Settled || Site.How == AccessSite::Via::Image ||
        Site.How == AccessSite::Via::AsyncCopy ||
        Address.Marks & (taint::Data | taint::Lost | taint::Gathered))
      return;
    Loads &Own = Seen[Number];
    for (const unsigned Item : Lanes.active().set_bits()) {
      const auto [X, Y, Z] = Local.at(Item);
      const int64_t Offset = offsetOf(Address[Item]);
      ++Own.Count;
      InGroup[Site.Object].insert(Offset);
      if (X == 0 && Y < LongestColumn && Z == 0)
        Own.Column[Y].insert(Offset);
      if (Index{X, Y, Z} == Index{1, 0, 0})
        Own.Beside.insert(Offset);
    }
  }

  const KernelModel &Model;
  const Extent Local;
};

/// Windows that slide overlap between accesses too, so those of one buffer count together.
std::array<double, 4> sharesInColumn(const std::vector<const LoadWatcher::Loads *> &OfBuffer) {
  std::array<double, 4> Shares = {1, 1, 1, 1};
  Addresses Together;
  double Apart = 0;
  for (size_t Row = 0; Row < LongestColumn; ++Row) {
    Addresses Own;
    for (const LoadWatcher::Loads *Each : OfBuffer)
      Own.insert(Each->Column[Row].begin(), Each->Column[Row].end());
    if (Own.empty())
      break;
    Apart += static_cast<double>(Own.size());
    Together.merge(Own);
    if (std::has_single_bit(Row + 1))
      std::fill(Shares.begin() + std::countr_zero(Row + 1), Shares.end(),
                static_cast<double>(Together.size()) / Apart);
  }
  return Shares;
}

} // namespace

std::vector<Reuse> measureReuse(const KernelModel &Model, const Scenario &Setting) {
  const std::vector<AccessSite> &Sites = Model.Sites.Accesses;
  const Extent Groups = Setting.Run.groups();
  const Index Middle = {(Groups[0] - 1) / 2, (Groups[1] - 1) / 2, Groups[2] / 2};
  const LoadWatcher Here(Model, Setting, Middle);
  std::vector<Reuse> Found(Sites.size());
  for (const unsigned D : {0, 1}) {
    Index Next = Middle;
    const auto There =
        ++Next[D] < Groups[D] ? std::make_unique<LoadWatcher>(Model, Setting, Next) : nullptr;
    for (size_t I = 0; I < Sites.size(); ++I) {
      const Addresses &Own = Here.Seen[I].Column[0];
      Found[I].Shared[D] =
          !Own.empty() &&
          (Own == (D == 0 ? Here.Seen[I].Beside : Here.Seen[I].Column[1]) ||
           (There && Sites[I].Memory != Space::Local && Own == There->Seen[I].Column[0]));
    }
  }

  std::vector<std::vector<const LoadWatcher::Loads *>> Sliding(Model.Sites.Objects.size());
  std::vector<double> Counts(Sliding.size());
  for (size_t I = 0; I < Sites.size(); ++I) {
    Counts[Sites[I].Object] += Here.Seen[I].Count;
    if (!Found[I].Shared[1])
      Sliding[Sites[I].Object].push_back(&Here.Seen[I]);
  }
  std::vector<std::array<double, 4>> Shares;
  std::ranges::transform(Sliding, std::back_inserter(Shares), sharesInColumn);
  for (size_t I = 0; I < Sites.size(); ++I) {
    if (Here.Seen[I].Count == 0)
      continue;
    const unsigned Object = Sites[I].Object;
    Found[I].InColumn = Found[I].Shared[1] ? std::array{1.0, 0.5, 0.25, 0.125} : Shares[Object];
    Found[I].InGroup = Counts[Object] / Here.InGroup[Object].size();
  }
  return Found;
}

} // namespace kernlint
