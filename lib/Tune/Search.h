// Which points are tried, within a budget. The same seed gives the same ones on any machine.
#pragma once

#include "Sieve.h"

#include <functional>

namespace kernlint {

/// Tries these points, and gives each one's time; infinity for one that is rejected.
using Evaluation = std::function<std::vector<double>(const std::vector<Point> &, size_t Planned)>;

/// Tries them all if the budget allows, and returns whether it did. Otherwise half of the budget
/// goes to a random sample, and the rest to the neighbours of the best so far.
bool search(const SearchSpace &Space, Sieve &Allowed, size_t Budget, uint64_t Seed,
            const Evaluation &Try);

} // namespace kernlint
