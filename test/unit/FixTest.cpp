#include "kernlint/Fix/Fixer.h"
#include "kernlint/Review/FileReview.h"

#include <gmock/gmock.h>

namespace kernlint {
namespace {

using testing::HasSubstr;

/// Offers the replacement as the cure for the kernel's first finding, and says how that went.
TriedFix offer(const std::string &Text, const std::string &Old, const std::string &New) {
  const SourceFile File{"k.cl", Text};
  const LintOptions Options{.Targets = {loadProfile("generic")}};
  Finding Found = reviewFile(File, Options).Findings.at(0);
  Found.Remedy = Fix{.Edits = {{{}, New, Text.find(Old), Old.size()}}};
  const FixedFile Result =
      tryFix(File, Options, Found, {.Unsafe = true, .Verify = true}, {pickDevice("pocl")});
  EXPECT_EQ(Result.After != Result.Before, Result.Tried.at(0).Kept);
  return Result.Tried.at(0);
}

constexpr const char *Scales = R"(kernel void k(global float *a, global int *b, int n) {
  int i = get_global_id(0);
  if (i < n) { a[i] = a[i] * 0.3 + 0.1; b[i] = 1000000; }
})";

TEST(Verifying, KeepsAFixThatOnlyRoundsDifferently) {
  EXPECT_THAT(offer(Scales, "0.3 + 0.1", "0.3f + 0.1f").Outcome,
              HasSubstr("verified: the same results"));
}

TEST(Verifying, RefusesAWrongFix) {
  EXPECT_THAT(offer(Scales, "0.3 + 0.1", "0.3f + 0.101f").Outcome, HasSubstr("a[0] differs"));
  EXPECT_THAT(offer(Scales, "0.3 + 0.1; b[i] = 1000000", "0.3f + 0.1f; b[i] = 1000001").Outcome,
              HasSubstr("b[0] differs"));
}

TEST(Verifying, RefusesAFixThatIsWrongOnlyAtOddSizes) {
  EXPECT_THAT(offer(Scales, "n) { a[i] = a[i] * 0.3 + 0.1", "(n & ~3)) { a[i] = a[i] * 0.3f + 0.1f")
                  .Outcome,
              HasSubstr("differs in a launch of 1280"));
}

TEST(Relinting, DropsWhatDoesNotCompileCureOrPay) {
  EXPECT_THAT(offer(Scales, "0.3", "(0.3f").Outcome, HasSubstr("it does not compile"));
  EXPECT_THAT(offer(Scales, "1000000", "2").Outcome, HasSubstr("it leaves its finding"));
  EXPECT_THAT(
      offer(Scales, "0.3 + 0.1;", "0.3f; for (int k = 0; k < 999; ++k) a[i] = sin(a[i]);").Outcome,
      HasSubstr("it raises the estimate"));
}

} // namespace
} // namespace kernlint
