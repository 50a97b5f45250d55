#include "kernlint/Core/Error.h"
#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/System/Glob.h"

#include <gtest/gtest.h>

namespace kernlint {
namespace {

TEST(Extents, AreReadAsPeopleTypeThem) {
  for (const char *Text : {"32,8", "32x8", "32, 8"})
    EXPECT_EQ(parseExtent(Text, 256), (Extent{{32, 8, 1}, 2}));
  for (const char *Text : {"", "0", "-4", "4,", "1.5", "32,9", "99999999999999999999"})
    EXPECT_THROW(parseExtent(Text, 256), Error) << Text;
}

TEST(Words, RoundForReading) {
  EXPECT_EQ(times(7.96), "8x");
  EXPECT_EQ(amount(1048576), "1M");
  EXPECT_EQ(byteSize(1843), "1.8 KiB");
  EXPECT_EQ(duration(999.7e-6), "1 ms");
  EXPECT_EQ(counted(2, "branch"), "2 branches");
  EXPECT_EQ(listed({"a", "b", "c"}), "a, b and c");
  EXPECT_EQ(shortened("aéééé", 7), "aé...");
  EXPECT_EQ(suggestion("zebra", {"global"}), "");
}

TEST(Globs, MatchAsInGitignore) {
  EXPECT_TRUE(matchesGlob("k[[:digit:]]?.*", "k1a.cl"));
  EXPECT_FALSE(matchesGlob("k[!0-9].cl", "k1.cl"));
  EXPECT_TRUE(matchesGlob("{a,b}\\*", "{a,b}*"));
  EXPECT_TRUE(matchesGlob("k[", "k["));
}

TEST(Terminal, ShowsNoControlCharacter) {
  EXPECT_EQ(inert("a\x1b[0m\n\u009b\té"), "a\uFFFD[0m\uFFFD\uFFFD é");
}

TEST(Terminal, AlignsByCodePoints) {
  Table Rows("lr");
  Rows.add({"é", "1"});
  Rows.add({"abc", "10"});
  EXPECT_EQ(Rows.render(""), "é     1\nabc  10\n");
}

} // namespace
} // namespace kernlint
