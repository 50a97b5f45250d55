#include "kernlint/Language/Builtins.h"

#include <gtest/gtest.h>

namespace kernlint {
namespace {

TEST(Builtins, TakeTheLongestFamilyThatFits) {
  EXPECT_FALSE(builtinNamed("vload4").has(Builtin::Halves));
  EXPECT_TRUE(builtinNamed("vloada_half4").has(Builtin::Aligned));
  EXPECT_EQ(builtinNamed("vloada_half4").Suffix, "4");
  EXPECT_EQ(builtinNamed("native_sin").Operation, "sin");
  EXPECT_EQ(builtinNamed("my_function").Is, Builtin::Kind::Unknown);
}

TEST(Builtins, SayWhoTakesPartInACollective) {
  EXPECT_EQ(builtinNamed("work_group_barrier").Is, Builtin::Kind::Barrier);
  EXPECT_EQ(builtinNamed("work_group_scan_inclusive_min").Among, Scope::Group);
  EXPECT_TRUE(builtinNamed("sub_group_reduce_add").has(Builtin::Convergent));
  EXPECT_FALSE(builtinNamed("sub_group_non_uniform_reduce_add").has(Builtin::Convergent));
  EXPECT_TRUE(builtinNamed("sub_group_ballot").has(Builtin::OneResult));
  EXPECT_FALSE(builtinNamed("sub_group_inverse_ballot").has(Builtin::OneResult));
}

} // namespace
} // namespace kernlint
