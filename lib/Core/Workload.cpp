#include "kernlint/Core/Workload.h"

#include <algorithm>

namespace kernlint {

void Operations::add(const Operations &Other, double Times) {
  Integer += Other.Integer * Times;
  Float += Other.Float * Times;
  Double += Other.Double * Times;
  Special += Other.Special * Times;
  DoubleConversion += Other.DoubleConversion * Times;
  Control += Other.Control * Times;
  Half += Other.Half * Times;
  Comparison += Other.Comparison * Times;
  Rounding += Other.Rounding * Times;
}

void Executions::add(const Executions &Other, double Times) {
  Groups += Other.Groups * Times;
  Warps += Other.Warps * Times;
  Items += Other.Items * Times;
  Longest = std::max(Longest, Other.Longest);
}

void Traffic::add(const Traffic &Other, double Times) {
  Requests += Other.Requests * Times;
  Transactions += Other.Transactions * Times;
  Ideal += Other.Ideal * Times;
  Lines += Other.Lines * Times;
  Passes += Other.Passes * Times;
  Bytes += Other.Bytes * Times;
}

Traffic Traffic::scaled(double Times) const {
  Traffic Result;
  Result.add(*this, Times);
  return Result;
}

Traffic AccessWork::made() const {
  Traffic Result = Issued.scaled(ShareMade * MergedTraffic);
  Result.Requests = Issued.Requests * ShareMade / Merged;
  Result.Bytes = Issued.Bytes * ShareMade;
  return Result;
}

} // namespace kernlint
