#include "Search.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Interrupt.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <unordered_map>

namespace kernlint {
namespace {

constexpr size_t DrawsAtOnce = 1 << 13;
/// Sifting this many takes a few seconds.
constexpr uint64_t MostDraws = 1 << 20;
/// The best points whose neighbours make one round.
constexpr size_t Leaders = 4;

/// Fisher and Yates's shuffle, of which only the places that were swapped are kept.
class Shuffle {
public:
  Shuffle(uint64_t Size, uint64_t Seed) : Size(Size), Random(Seed) {}

  Point next() {
    const uint64_t Place = Drawn + Random() % (Size - Drawn);
    const Point Picked = at(Place);
    Moved[Place] = at(Drawn);
    Moved.erase(Drawn++);
    return Picked;
  }

  const uint64_t Size;
  uint64_t Drawn = 0;

private:
  Point at(uint64_t Place) const {
    const auto Found = Moved.find(Place);
    return Found == Moved.end() ? Place : Found->second;
  }

  std::mt19937_64 Random;
  std::unordered_map<uint64_t, Point> Moved;
};

/// In random order, until there are more than `Wanted`.
std::vector<Point> draw(Shuffle &From, Sieve &Allowed, size_t Wanted) {
  const uint64_t End = std::min(From.Size, MostDraws);
  std::vector<Point> Found;
  while (Found.size() <= Wanted && From.Drawn < End) {
    std::vector<Point> Batch(std::min<uint64_t>(DrawsAtOnce, End - From.Drawn));
    std::ranges::generate(Batch, [&] { return From.next(); });
    Allowed.sift(Batch);
    Found.insert(Found.end(), Batch.begin(), Batch.end());
  }
  if (Found.empty())
    throw Error("the space is empty: none of {}{} meets the conditions",
                From.Drawn < From.Size ? "the first " : "its ",
                counted(static_cast<double>(From.Drawn), "point"));
  return Found;
}

} // namespace

bool search(const SearchSpace &Space, Sieve &Allowed, size_t Budget, uint64_t Seed,
            const Evaluation &Try) {
  Shuffle Order(Space.size(), Seed);
  std::vector<Point> Sample = draw(Order, Allowed, Budget);
  if (Sample.size() <= Budget && Order.Drawn == Order.Size) {
    std::ranges::sort(Sample);
    Try(Sample, Sample.size());
    return true;
  }
  std::set<Point> Tried;
  std::set<std::pair<double, Point>> Unexplored;
  const auto Take = [&](const std::vector<Point> &Offered, size_t Most) {
    std::vector<Point> Round;
    for (const Point Each : Offered)
      if (Round.size() < Most && Tried.size() < Budget && Tried.insert(Each).second)
        Round.push_back(Each);
    const std::vector<double> Seconds = Try(Round, Budget);
    for (size_t I = 0; I < Round.size(); ++I)
      if (std::isfinite(Seconds[I]))
        Unexplored.emplace(Seconds[I], Round[I]);
  };
  Take(Sample, (Budget + 1) / 2);
  while (Tried.size() < Budget && !Unexplored.empty() && !interrupted()) {
    std::vector<Point> Near;
    for (size_t I = 0; I < Leaders && !Unexplored.empty(); ++I)
      std::ranges::copy(Space.around(Unexplored.extract(Unexplored.begin()).value().second),
                        std::back_inserter(Near));
    Allowed.sift(Near);
    Take(Near, Budget);
  }
  Take(Sample, Budget);
  return false;
}

} // namespace kernlint
