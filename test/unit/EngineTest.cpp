#include "kernlint/Engine/Engine.h"
#include "kernlint/Core/Error.h"

#include <gtest/gtest.h>

#include <numeric>
#include <unordered_set>

namespace kernlint {
namespace {

Request requestFor(const std::string &Body, const std::string &Target = "nvidia-h100") {
  const std::string Text = "kernel void k(global float *a, global int *b, int n) {\n"
                           "local int bins[64]; int i = get_global_id(0), l = get_local_id(0);\n" +
                           Body + "}";
  return {Build({{"k.cl", Text}, {}, loadProfile(Target)}),
          "k",
          {Extent{{1 << 20, 1, 1}}, Extent{{64, 1, 1}}}};
}

TEST(Builds, AreKeysByValue) {
  const std::unordered_set<Build> All = {requestFor("a[i] = 0;").Of, requestFor("a[i] = 0;").Of,
                                         requestFor("a[i] = 1;").Of,
                                         requestFor("a[i] = 0;", "cpu").Of};
  EXPECT_EQ(All.size(), 3);
}

TEST(Engine, CompilesEqualBuildsOnceWhileTheyAreHeld) {
  Engine Analyser;
  std::shared_ptr<const Program> Held = Analyser.compile(requestFor("").Of);
  EXPECT_EQ(Analyser.analyse(requestFor("")).Source, Held);
  const std::weak_ptr<const Program> Watched = std::exchange(Held, nullptr);
  EXPECT_TRUE(Watched.expired());
  EXPECT_THROW(Analyser.analyse({requestFor("").Of, "other"}), Error);
}

TEST(Engine, GivesAssumptionsAsValues) {
  const std::vector<ArgumentValue> Expected = {{"n", int64_t{1 << 20}}};
  EXPECT_EQ(Engine().analyse(requestFor("if (i < n) a[i] = 0;")).Facts.Assumed.Values, Expected);
}

TEST(Estimates, AreSharedOutInFull) {
  for (const std::string &Target : builtinTargets()) {
    const Estimate Time = Engine()
                              .analyse(requestFor("bins[l] = 0; barrier(CLK_LOCAL_MEM_FENCE); "
                                                  "atomic_inc(bins); a[i] = sin(a[i]) + b[32 * i];",
                                                  Target))
                              .Time;
    double Sum = Time.Shares.Overhead;
    for (const auto &Each : {Time.Shares.Accesses, Time.Shares.Arithmetic, Time.Shares.Barriers})
      Sum = std::accumulate(Each.begin(), Each.end(), Sum);
    EXPECT_NEAR(Sum / Time.Seconds, 1, 1e-9) << Target;
    EXPECT_GT(Time.Shares.Accesses[3], Time.Shares.Accesses[2]) << Target;
    EXPECT_LT(Time.Shares.Overhead, Time.Seconds / 2) << Target;
  }
}

} // namespace
} // namespace kernlint
