#include "kernlint/Core/Error.h"
#include "kernlint/Model/Estimate.h"
#include "kernlint/Model/Transactions.h"
#include "kernlint/System/Files.h"

#include <gmock/gmock.h>

#include <sstream>

namespace kernlint {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> split(const std::string &Text, char Separator) {
  std::vector<std::string> Parts;
  std::istringstream Stream(Text);
  for (std::string Part; std::getline(Stream, Part, Separator);)
    Parts.push_back(Part);
  return Parts;
}

TEST(Transactions, MatchTheProbesOfAnH100) {
  const Profile H100 = loadProfile("nvidia-h100");
  const std::map<std::string, AccessShape> Shapes = {{"uchar", {.ElementBytes = 1}},
                                                     {"float", {}},
                                                     {"float2", {.Components = 2}},
                                                     {"float4", {.Components = 4}}};
  int Probes = 0;
  for (const std::string &Line : split(readFile(DATA_FOLDER "/truth/probes.tsv"), '\n')) {
    const std::vector<std::string> Cells = split(Line, '\t');
    if (!Shapes.contains(Cells[0]))
      continue;
    const AccessShape &Shape = Shapes.at(Cells[0]);
    std::vector<int64_t> Addresses;
    uint64_t Lanes = 0;
    for (const std::string &Element : split(Cells[10], ',')) {
      Lanes |= uint64_t{Element != "-1"} << Addresses.size();
      Addresses.push_back(std::stoll(Element) * Shape.bytes());
    }
    size_t Column = 3;
    for (const Space Memory : {Space::Global, Space::Local}) {
      for (const AccessKind Kind : {AccessKind::Load, AccessKind::Store}) {
        EXPECT_EQ(
            countTraffic({Addresses, Lanes, Memory, Kind}, splitAccess(Shape, Kind, H100), H100)
                .Transactions,
            std::stod(Cells[Column]))
            << Line;
        Column += 2;
      }
    }
    ++Probes;
  }
  EXPECT_EQ(Probes, 252);
}

TEST(Transactions, ShareAPassWhereLinesUseOtherBanks) {
  const Profile H100 = loadProfile("nvidia-h100");
  const auto Passes = [&](int64_t Stride) {
    std::vector<int64_t> Addresses(H100.Lanes);
    for (size_t Lane = 0; Lane < Addresses.size(); ++Lane)
      Addresses[Lane] = 4 * (1 + Stride * static_cast<int64_t>(Lane));
    return countTraffic({Addresses, UINT32_MAX, Space::Global, AccessKind::Load}, wholeAccess({}),
                        H100)
        .Passes;
  };
  EXPECT_EQ(Passes(1), 1);
  EXPECT_EQ(Passes(32), 32);
  EXPECT_EQ(Passes(33), 16);
}

TEST(Estimates, OverlapOnlySeparatePipes) {
  const Operations Cost{.Float = 10, .Special = 1};
  EXPECT_EQ(issueSlots(Cost, loadProfile("nvidia-h100")), 11);
  EXPECT_EQ(issueSlots(Cost, loadProfile("amd-cdna")), 14);
  EXPECT_EQ(issueSlots({.Float = 1, .Special = 1}, loadProfile("nvidia-h100")), 8);
}

TEST(Profiles, SurviveBeingPrinted) {
  EXPECT_EQ(builtinTargets().size(), 14);
  for (const std::string &Name : builtinTargets()) {
    const std::string Text = toToml(loadProfile(Name));
    EXPECT_EQ(toToml(parseProfile(Text, Name)), Text);
  }
}

TEST(Profiles, CallInheritedFiguresGuesses) {
  const Profile Mine =
      parseProfile("format_version = 1\nbase = 'nvidia-h100'\n[measured]\nlanes = 16", "mine.toml");
  EXPECT_EQ(Mine.Name, "mine");
  EXPECT_EQ(Mine.Sources.at("lanes"), Provenance::Measured);
  EXPECT_EQ(Mine.Sources.at("bandwidth_gb_s"), Provenance::Guessed);
}

TEST(Profiles, KnowTheirSubGroupSizes) {
  using Sizes = std::vector<unsigned>;
  EXPECT_EQ(loadProfile("intel-arc").SubGroupSizes, (Sizes{8, 16, 32}));
  EXPECT_EQ(loadProfile("adreno").SubGroupSizes, (Sizes{64, 128}));
  EXPECT_EQ(loadProfile("amd-cdna").SubGroupSizes, Sizes{64});
  EXPECT_EQ(loadProfile("nvidia-ada").SubGroupSizes, Sizes{32});
  const std::string Head = "format_version = 1\nbase = 'amd-rdna'\n";
  EXPECT_EQ(parseProfile(Head, "p").SubGroupSizes, (Sizes{32, 64}));
  EXPECT_EQ(parseProfile(Head + "[guessed]\nlanes = 16", "p").SubGroupSizes, Sizes{16});
}

TEST(Profiles, DefineNoMacroOfWhatTheyLack) {
  const Profile Mine =
      parseProfile("format_version = 1\nbase = 'nvidia-h100'\n[guessed]\ndouble_cost = 0", "p");
  EXPECT_EQ(std::ranges::count(Mine.definedMacros(), "cl_khr_fp64"), 0);
  EXPECT_EQ(std::ranges::count(Mine.definedMacros(), "__OPENCL_VERSION__=300"), 1);
}

TEST(Profiles, NameWhatIsWrong) {
  const auto Refuses = [](const std::string &Text, const char *Message) {
    EXPECT_THAT([&] { parseProfile(Text, "p"); }, ThrowsMessage<Error>(HasSubstr(Message)));
  };
  const std::string Head = "format_version = 1\nbase = 'generic'\n[guessed]\n";
  Refuses("base = 'generic'", "format_version = 1");
  Refuses("format_version = 1", "'lanes' is missing");
  Refuses(Head + "lane = 4", "p:4: unknown figure 'lane'; did you mean 'lanes'?");
  Refuses(Head + "lanes = 24", "power of two");
  Refuses(Head + "clock_ghz = -1", "positive number");
  Refuses(Head + "lanes = ", "p:4");
  Refuses(Head + "[fitted]\nlanes = 4", "need 'fitted_on'");
  Refuses(Head + "[accuracy]\nmemroy = [0.5, 2]", "did you mean 'memory'");
  Refuses(Head + "[accuracy]\nmemory = [2, 3]", "two factors around 1");
  Refuses(Head + "[accuracy]\nranking = 90", "from -1 to 1");
  Refuses("sub_group_sizes = []\n" + Head, "at least one");
  Refuses("sub_group_sizes = [256]\n" + Head, "at most 128");
  Refuses("max_group_dimensions = [64]\n" + Head, "three sizes");
}

TEST(Estimates, PriceAnEmptyLaunchByItsGroups) {
  const Estimate Time = estimate({.Groups = 1e6, .GroupSize = 256}, loadProfile("nvidia-h100"));
  EXPECT_EQ(Time.Bound, Limit::Dispatch);
  EXPECT_NEAR(Time.Seconds, 604.5e-6, 1e-6);
}

TEST(Estimates, FitFewerGroupsWithMoreLocalMemory) {
  const Profile H100 = loadProfile("nvidia-h100");
  EXPECT_EQ(estimate({.GroupSize = 256}, H100).Resident.GroupsPerUnit, 8);
  EXPECT_EQ(estimate({.GroupSize = 256, .LocalBytes = 49152}, H100).Resident.GroupsPerUnit, 4);
}

TEST(Estimates, HoldAsManyGroupsAsTheVendorSays) {
  const auto Held = [](const char *Target, double Size, double LocalBytes, double Barriers) {
    const Workload Work{
        .GroupSize = Size, .LocalBytes = LocalBytes, .Blocks = {{.Barriers = Barriers}}};
    return occupancy(Work, loadProfile(Target)).GroupsPerUnit;
  };
  EXPECT_EQ(Held("amd-cdna", 64, 0, 1), 40);
  EXPECT_EQ(Held("amd-cdna", 128, 0, 1), 16);
  EXPECT_EQ(Held("amd-cdna", 256, 0, 1), 10);
  EXPECT_EQ(Held("amd-rdna", 32, 0, 1), 32);
  EXPECT_EQ(Held("intel-gen9", 32, 0, 0), 56);
  EXPECT_EQ(Held("intel-gen9", 32, 1024, 1), 32);
  EXPECT_EQ(Held("intel-gen9", 32, 9216, 1), 4);
  EXPECT_EQ(Held("intel-gen7.5", 32, 128, 0), 16);
  EXPECT_EQ(Held("intel-gen7.5", 32, 8200, 1), 7);
  EXPECT_EQ(Held("nvidia-h100", 32, 32768, 1), 6);
  EXPECT_EQ(Held("nvidia-h100", 32, 0, 0), 32);
  EXPECT_EQ(Held("nvidia-ada", 32, 25600, 1), 3);
  EXPECT_EQ(Held("generic", 32, 32768, 1), 7);
}

TEST(Estimates, ServeWideLoadsAPartOfTheWarpAtATime) {
  const auto Passes = [](unsigned Bytes, int64_t Step) {
    std::vector<int64_t> Addresses(32);
    for (int64_t Lane = 0; Lane < 32; ++Lane)
      Addresses[Lane] = Lane % 8 * Step * Bytes;
    const Piece Whole{0, Bytes};
    return countTraffic({Addresses, UINT32_MAX}, {&Whole, 1}, loadProfile("nvidia-h100")).Passes;
  };
  // The clocks that an H100 takes for each.
  EXPECT_EQ(Passes(4, 4), 1);
  EXPECT_EQ(Passes(8, 1), 2);
  EXPECT_EQ(Passes(8, 4), 4);
  EXPECT_EQ(Passes(16, 0), 4);
  EXPECT_EQ(Passes(16, 2), 8);
  EXPECT_EQ(Passes(16, 4), 16);
}

TEST(Drivers, PickADivisor) {
  const Profile H100 = loadProfile("nvidia-h100");
  EXPECT_EQ(toString(driverLocalSize({{1000, 64, 1}, 2}, H100)), "250x1");
  EXPECT_EQ(toString(driverLocalSize({{67108859, 1, 1}}, H100)), "1");
}

} // namespace
} // namespace kernlint
