#include "Fixture.h"

#include <gtest/gtest.h>

namespace kernlint {
namespace {

constexpr double Warps = 16;

std::string strideOf(const std::string &Access) {
  return accessIn(Access + " = 0").Stride.value_or("none");
}

Traffic trafficOf(const std::string &Body, const std::string &Helpers = "") {
  return accessIn(Body, Helpers).Predicted.value_or(Traffic{-1, -1});
}

/// Of the warp's store to `a[Index]`.
double sectors(const std::string &Index) {
  return trafficOf("a[" + Index + "] = 0").Transactions / Warps;
}

BranchSummary branchOn(const std::string &Condition) {
  return analyse("if (" + Condition + ") a[gid] = 0").Branches.at(0);
}

TEST(Strides, AreInTheAuthorsNames) {
  EXPECT_EQ(strideOf("a[gid]"), "4");
  EXPECT_EQ(strideOf("a[2 * gid + 1]"), "8");
  EXPECT_EQ(strideOf("a[n - gid]"), "-4");
  EXPECT_EQ(strideOf("a[gid * n]"), "4 * n");
  EXPECT_EQ(strideOf("a[mad24(gid, n, 3)]"), "4 * n");
  EXPECT_EQ(strideOf("a[gid << 3]"), "32");
  EXPECT_EQ(strideOf("a[get_group_id(0)]"), "0");
  EXPECT_EQ(strideOf("a[index[gid]]"), "none");
}

TEST(Addresses, FollowIntegerFunctions) {
  EXPECT_EQ(sectors("gid"), 4);
  EXPECT_EQ(sectors("gid + 1"), 5);
  EXPECT_EQ(sectors("gid / 4"), 1);
  EXPECT_EQ(sectors("gid % 8 * 8"), 8);
  EXPECT_EQ(sectors("gid ^ 7"), 4);
  EXPECT_EQ(sectors("clamp(lid % 32, 8, 23)"), 2);
  EXPECT_EQ(sectors("8 * min(lid % 32, 4)"), 5);
  EXPECT_EQ(sectors("8 * abs(lid % 32 - 16)"), 17);
  EXPECT_EQ(sectors("8 * abs_diff(lid % 32, 1)"), 31);
  EXPECT_EQ(sectors("8 * popcount(lid % 32)"), 6);
  EXPECT_EQ(sectors("8 * clz(lid % 32)"), 6);
  EXPECT_EQ(sectors("rotate((uint)gid, 3u)"), 32);
  EXPECT_EQ(sectors("mul24(gid, 2)"), 8);
  EXPECT_EQ(sectors("mul_hi((uint)gid, 0x80000000u)"), 2);
  EXPECT_EQ(sectors("hadd(gid, gid)"), 4);
  EXPECT_EQ(sectors("8 * add_sat((uchar)(lid % 32), (uchar)250)"), 6);
  EXPECT_EQ(sectors("upsample((ushort)gid, (ushort)0)"), 32);
  EXPECT_EQ(sectors("bitselect(0, gid, 7)"), 1);
}

TEST(Addresses, FollowConversionsVectorsAndSelection) {
  EXPECT_EQ(sectors("convert_int(gid * 0.5f)"), 2);
  EXPECT_EQ(sectors("(int)floor(gid / 4.0f)"), 1);
  EXPECT_EQ(sectors("8 * convert_uchar_sat(lid % 32 - 28)"), 4);
  EXPECT_EQ(sectors("select(0, 64, gid & 1)"), 2);
  EXPECT_EQ(sectors("((int2)(gid, 8 * gid) + 8).y"), 32);
  EXPECT_EQ(sectors("shuffle((int2)(0, gid), (uint2)(1, 0)).x"), 4);
  EXPECT_EQ(sectors("as_int(as_uchar4(gid).xyzw)"), 4);
}

TEST(Addresses, FollowGroupFunctions) {
  EXPECT_EQ(sectors("get_global_linear_id()"), 4);
  EXPECT_EQ(sectors("8 * get_sub_group_local_id()"), 32);
  EXPECT_EQ(sectors("get_sub_group_id()"), 1);
  EXPECT_EQ(sectors("work_group_scan_exclusive_add(2)"), 8);
  EXPECT_EQ(sectors("8 * work_group_reduce_max(lid)"), 1);
  EXPECT_EQ(sectors("sub_group_broadcast(gid, 0) + lid % 8"), 1);
}

TEST(Addresses, FollowHelpersMacrosAndTables) {
  EXPECT_EQ(trafficOf("put(a, gid)", "inline void put(global float *p, int i) { p[2 * i] = 0; }")
                .Transactions,
            8 * Warps);
  EXPECT_EQ(trafficOf("AT(gid) = 0", "#define AT(i) a[4 * (i)]").Transactions, 16 * Warps);
  EXPECT_EQ(trafficOf("int far[2] = {0, 800}; a[far[lid & 1]] = 0").Transactions, 2 * Warps);
}

TEST(Accesses, HaveTheWidthThatIsMoved) {
  EXPECT_EQ(accessIn("((global float4 *)a)[gid].y = 0").Bytes, 4);
  EXPECT_EQ(accessIn("vstore3((float3)0, gid, a)").Bytes, 12);
  EXPECT_EQ(accessIn("vstore_half(0.0f, gid, (global half *)a)").Bytes, 2);
  EXPECT_EQ(trafficOf("vstore4((float4)0, gid, a)").Requests, 4 * Warps);
  EXPECT_EQ(accessIn("atomic_inc((global int *)a)").Kind, AccessKind::Atomic);
}

TEST(Accesses, IncludeAsyncCopies) {
  const KernelSummary Kernel = analyse(
      "event_t e = async_work_group_strided_copy(tile, a, 64, 8, 0); wait_group_events(1, &e)");
  ASSERT_EQ(Kernel.Accesses.size(), 2);
  for (const AccessSummary &Each : Kernel.Accesses)
    EXPECT_EQ(Each.Predicted.value_or(Traffic{}).Transactions,
              Each.Memory == Space::Local ? Warps : 32 * Warps);
}

TEST(Accesses, SayWhatTheyRestOn) {
  EXPECT_EQ(accessIn("a[gid] = 0").RestsOn, Basis::Exact);
  EXPECT_EQ(accessIn("for (int i = 0; i < 1000000; ++i) a[gid] = i").RestsOn, Basis::Estimated);
  EXPECT_EQ(accessIn("a[index[0] + gid] = 0").RestsOn, Basis::Assumed);
  EXPECT_EQ(accessIn("a[index[gid]] = 0").RestsOn, Basis::DataDependent);
  EXPECT_FALSE(accessIn("a[index[gid]] = 0").Predicted);
}

TEST(Loops, AreCountedWithoutBeingRun) {
  EXPECT_DOUBLE_EQ(trafficOf("for (long i = 0; i < 1000000000000; ++i) a[gid] = 0").Requests,
                   1e12 * Warps);
  EXPECT_EQ(trafficOf("for (int i = n; i > 0; i >>= 1) a[gid] = 0").Requests, 7 * Warps);
  EXPECT_EQ(trafficOf("for (int i = gid; i < n; i += get_global_size(0)) a[i] = 0").Requests, 4);
  EXPECT_NEAR(
      trafficOf("for (int i = 0; i < n; ++i) for (int j = 0; j < i; ++j) a[gid] = 0").Requests,
      4950 * Warps, 100 * Warps);
}

TEST(Branches, CountTheWarpsThatSplit) {
  EXPECT_EQ(branchOn("gid & 1").Predicted.Splits, Warps);
  EXPECT_EQ(branchOn("lid < 32").Predicted.Splits, 0);
  EXPECT_EQ(branchOn("gid < n").Predicted.Splits, 1);
  EXPECT_EQ(branchOn("gid < n").Predicted.Executions, Warps);
  EXPECT_TRUE(branchOn("index[gid]").OnData);
}

TEST(Branches, KnowWhereTheyAreUniform) {
  EXPECT_EQ(branchOn("n > 3").UniformIn, Scope::Launch);
  EXPECT_EQ(branchOn("get_group_id(0)").UniformIn, Scope::Group);
  EXPECT_EQ(branchOn("work_group_any(lid)").UniformIn, Scope::Group);
  EXPECT_EQ(branchOn("get_sub_group_id()").UniformIn, Scope::Warp);
  EXPECT_EQ(branchOn("atomic_inc(index)").UniformIn, Scope::Item);
}

TEST(Barriers, SayWhoReachesThem) {
  using Reach = BarrierSummary::Reach;
  const auto Under = [](const std::string &Code) {
    return analyse(Code + " barrier(CLK_LOCAL_MEM_FENCE)").Barriers.at(0);
  };
  EXPECT_EQ(Under("").ReachedBy, Reach::All);
  EXPECT_EQ(Under("if (lid < n)").ReachedBy, Reach::AllSampled);
  EXPECT_EQ(Under("if (lid < 3)").ReachedBy, Reach::Some);
  EXPECT_EQ(Under("if (n < 3)").ReachedBy, Reach::None);
  EXPECT_DOUBLE_EQ(Under("for (int i = 0; i < n; ++i)").PerGroup, 100);
}

TEST(Work, IsCountedPerItem) {
  const KernelSummary Kernel = analyse("float4 v = ((global float4 *)a)[gid]; for (int i = 0; i < "
                                       "n; ++i) v = v * v; ((global float4 *)a)[gid] = v");
  EXPECT_DOUBLE_EQ(Kernel.OperationsPerItem.Float, 400);
  EXPECT_EQ(Kernel.BytesPerItem, 32);
  EXPECT_EQ(Kernel.MemoryWidth, 16);
  EXPECT_EQ(Kernel.ArithmeticWidth, 4);
  EXPECT_NEAR(
      analyse("if (lid % 4 == 0) for (int i = 0; i < n; ++i) a[gid] = sin(a[gid])").ActiveLanes, 8,
      0.5);
}

TEST(Work, LeavesALoopOnlyIfItsValuesStayTheSame) {
  const auto Floats = [](const std::string &Body) {
    return analyse("for (int i = 0; i < n; ++i) " + Body).OperationsPerItem.Float;
  };
  EXPECT_DOUBLE_EQ(Floats("tile[i] = 3 * a[gid]"), 1);
  EXPECT_DOUBLE_EQ(Floats("a[gid] = 3 * a[gid]"), 100);
}

TEST(Work, OfWideIntegersIsInWords) {
  const auto PerTrip = [](const std::string &Type, const std::string &Step) {
    const auto Integer = [&](const std::string &Body) {
      return analyse(Type +
                     " z = index[gid]; __attribute__((opencl_unroll_hint(1))) for (int i = 0; i < "
                     "n; ++i) " +
                     Body + "; index[gid] = z")
          .OperationsPerItem.Integer;
    };
    return (Integer("{ " + Step + "; " + Step + "; }") - Integer(Step)) / 100;
  };
  EXPECT_NEAR(PerTrip("uint", "z *= z"), 1, 0.2);
  EXPECT_NEAR(PerTrip("ulong", "z *= z"), 4, 0.2);
  EXPECT_NEAR(PerTrip("ulong", "z += z >> 3"), 4, 0.2);
}

TEST(Time, ComponentsOfAVectorAreFetchedTogether) {
  const auto Passes = [](const std::string &Value) {
    for (const auto &[Name, Seconds] :
         analyse("local float4 *v = (local float4 *)tile; a[gid] = " + Value).Terms)
      if (Name == "local-memory")
        return Seconds;
    return 0.0;
  };
  EXPECT_DOUBLE_EQ(Passes("v[lid].x - v[lid].y"), Passes("v[lid].x"));
  EXPECT_DOUBLE_EQ(Passes("v[lid].x - v[lid + 1].y"), 2 * Passes("v[lid].x"));
}

} // namespace
} // namespace kernlint
