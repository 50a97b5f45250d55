#include "kernlint/Confirm/Confirm.h"
#include "kernlint/System/Files.h"
#include "kernlint/Trace/Jobs.h"
#include "kernlint/Trace/Timing.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace kernlint {
namespace {

using Kind = Claim::Kind;

const Device &pocl() {
  static const Device Found = pickDevice("pocl");
  return Found;
}

void inspect(const SourceFile &File, const LaunchOptions &Launch,
             const std::function<void(Engine &, JudgedKernel &)> &Look) {
  Engine Analyser;
  const LintOptions Options{
      .Launch = Launch, .Targets = {loadProfile("nvidia-h100")}, .Summarize = true};
  FileReview Review(Analyser, File, Options, true);
  std::vector<JudgedKernel> *Kernels = Review.next();
  ASSERT_TRUE(Kernels && Kernels->size() == 1);
  Look(Analyser, Kernels->front());
}

TEST(Traces, BuildWhereUnqualifiedPointersAreGeneric) {
  const SourceFile File{"k.cl", R"(
    void set(float *row, int at) { row[at] = 1; }
    kernel void k(global float *out, int at) { float v[4] = {0}; set(v, at); *out = v[1]; })"};
  const FileResult Rebuilt =
      reviewFile({"traced.cl", instrument(File, {}, "k").Traced},
                 {.Build = {.Standard = "CL2.0"}, .Targets = {loadProfile("nvidia-h100")}});
  for (const Finding &Each : Rebuilt.Findings)
    EXPECT_NE(Each.Rule, "compile-error") << Each.Message;
  EXPECT_EQ(Rebuilt.Status, FileStatus::Analyzed);
}

constexpr const char *Blameless = R"(
kernel void k(global float4 *data, global int *count, int stride) {
  local float tile[64];
  int lid = get_local_id(0), gid = get_global_id(0);
  float4 v = data[gid * stride];
  tile[lid] = v.x * 0.3;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 40; ++i)
    v += tile[lid ^ 1];
  if (lid < 32)
    atomic_inc(count + gid);
  for (int j = 0; j < 16; ++j)
    data[(j + 1) * 4096 + gid] = v;
})";

TEST(Verdicts, RefuteEveryKindOfWrongPrediction) {
  const LaunchOptions Launch{
      .Global = Extent{{256, 1, 1}}, .Local = Extent{{64, 1, 1}}, .Arguments = {{"stride", "1"}}};
  inspect({"k.cl", Blameless}, Launch, [](Engine &Analyser, JudgedKernel &Subject) {
    const KernelFacts Facts = Analyser.analyse(Subject.Asked).Facts;
    const auto At = [&](const char *Text) {
      return std::ranges::find_if(Facts.Accesses,
                                  [&](auto &Each) { return Each.Where.Text.starts_with(Text); })
          ->Where.Range;
    };
    const SourceRange Guard = std::ranges::find_if(Facts.Branches, [](auto &Each) {
                                return Each.Where.Text == "lid < 32";
                              })->Where.Range;
    const SourceRange Wait = Facts.Barriers.at(0).Where.Range;
    const SourceRange Loop = Facts.Loops.at(0).Where.Range;
    Subject.Findings.clear();
    for (const Claim &Wrong :
         std::initializer_list<Claim>{{Kind::Waste, 2, At("data[gid")},
                                      {Kind::Waste, 32, At("tile[lid]")},
                                      {Kind::SplitWaste, 4, At("data[gid")},
                                      {Kind::PartOfGroup, 0, Wait},
                                      {Kind::Unordered, 0, At("tile[lid ^"), At("tile[lid]")},
                                      {Kind::Unfenced, 0, At("tile[lid ^"), At("tile[lid]")},
                                      {Kind::DifferentValues, 0, At("tile[lid]"), At("tile[lid]")},
                                      {Kind::LostUpdate, 0, At("tile[lid]"), At("tile[lid]")},
                                      {Kind::Overrun, 0, At("tile[lid ^")},
                                      {Kind::Beyond, 4096, At("data[gid")},
                                      {Kind::Misaligned, 16, At("data[gid")},
                                      {Kind::Unset, 0, At("tile[lid ^")},
                                      {Kind::Unread, 0, At("tile[lid]")},
                                      {Kind::Repeats, 16, At("data[gid")},
                                      {Kind::Endless, 0, Loop},
                                      {Kind::Splits, 1, Guard},
                                      {Kind::UnevenTrips, 0.5, Loop},
                                      {Kind::FewPass, 0.1, Guard},
                                      {Kind::OneItem, 0, Loop},
                                      {Kind::PartialWarps, 0.25},
                                      {Kind::Contention, 0, At("atomic")},
                                      {Kind::NeedlessBarrier, 0, Wait},
                                      {Kind::LittleWork, 0.5},
                                      {Kind::FewGroups, 1000}})
      Subject.Findings.push_back({.Rule = "write-race", .Claimed = Wrong});
    confirm(Analyser, Subject, {pocl()});
    for (const Finding &Each : Subject.Findings)
      EXPECT_EQ(Each.Confirmed->Is, Verdict::Refuted)
          << static_cast<int>(Each.Claimed.Is) << ": " << Each.Confirmed->Evidence;
  });
}

TEST(Verdicts, RefuteAnAssumedStrideThatTheRealArgumentMakesHarmless) {
  inspect(
      {"k.cl", "kernel void k(global float *a, int stride) { a[get_global_id(0) * stride] = 0; }"},
      {}, [](Engine &Analyser, JudgedKernel &Subject) {
        ASSERT_EQ(Subject.Findings.size(), 1);
        Subject.Findings.push_back(Subject.Findings.front());
        Subject.Findings.back().Claimed.Values = {{"stride", int64_t{1}}};
        confirm(Analyser, Subject, {pocl()});
        EXPECT_EQ(Subject.Findings.front().Confirmed->Is, Verdict::Confirmed);
        EXPECT_EQ(Subject.Findings.back().Confirmed->Is, Verdict::Refuted);
      });
}

TEST(Verdicts, FollowTheClock) {
  const Claim Little{Kind::LittleWork, 0.5};
  EXPECT_EQ(judgeAgainstEmpty(Little, {{200e-6}}, {{160e-6}}).Is, Verdict::Confirmed);
  EXPECT_EQ(judgeAgainstEmpty(Little, {{200e-6}}, {{20e-6}}).Is, Verdict::Refuted);
  EXPECT_EQ(judgeAgainstLarger({{1.0}}, {{1.1}}, 4).Is, Verdict::Confirmed);
  EXPECT_EQ(judgeAgainstLarger({{1.0}}, {{3.9}}, 4).Is, Verdict::Refuted);
  EXPECT_EQ(judgeAgainstLarger({{1.0}}, {{0.3}}, 1).Is, Verdict::Confirmed);
  EXPECT_EQ(judgeAgainstLarger({{1.0}}, {{1.0}}, 1).Is, Verdict::Refuted);
}

TEST(Verdicts, TimeFewerGroupsWhereMoreWouldFindNoWork) {
  EXPECT_EQ(judgeAgainstSmaller({{1.1}}, {{1.0}}).Is, Verdict::Confirmed);
  EXPECT_EQ(judgeAgainstSmaller({{2.0}}, {{1.0}}).Is, Verdict::Inconclusive);
  EXPECT_EQ(judgeAgainstSmaller({{3.9}}, {{1.0}}).Is, Verdict::Refuted);
  const auto Busy = [](const char *Loop, int64_t Items) {
    double Groups = 0;
    inspect({"k.cl",
             fmt::format(
                 "kernel void k(global float *a) {{ int x = get_global_id(0); {} a[i] *= a[i]; }}",
                 Loop)},
            {.Global = Extent{{Items, 1, 1}}, .Local = Extent{{64, 1, 1}}},
            [&](Engine &Analyser, JudgedKernel &Subject) {
              Groups = busyGroups(Analyser.analyse(Subject.Asked).Facts.Work);
            });
    return Groups;
  };
  EXPECT_NEAR(Busy("if (x < 512) for (int i = x; i < 65536; i += 512)", 2048), 8, 0.1);
  EXPECT_NEAR(Busy("for (int i = x; i < 65536; i += get_global_size(0))", 2048), 32, 0.1);
}

/// From a kernel's "// args:" and "// buffers:" lines.
LaunchOptions launchIn(const std::string &Text) {
  LaunchOptions Launch;
  std::istringstream Words(Text.substr(0, Text.find('\n', Text.find("// buffers:"))));
  for (std::string Before, Word; Words >> Word; Before = Word) {
    const size_t Equals = Word.find('=');
    if (Before == "--global" || Before == "--local")
      (Before == "--global" ? Launch.Global : Launch.Local) = parseExtent(Word, MaxLaunchItems);
    else if (Before == "--arg")
      Launch.Arguments[Word.substr(0, Equals)] = Word.substr(Equals + 1);
    else if (Equals != std::string::npos)
      Launch.Buffers[Word.substr(0, Equals)] = std::stoll(Word.substr(Equals + 1));
  }
  return Launch;
}

std::vector<std::string> kernelsIn(std::initializer_list<const char *> Folders) {
  std::vector<std::string> Paths;
  for (const char *Folder : Folders)
    for (const auto &Entry : std::filesystem::directory_iterator(Folder))
      Paths.push_back(Entry.path());
  std::ranges::sort(Paths);
  return Paths;
}

class Instrumenting : public testing::TestWithParam<std::string> {};

TEST_P(Instrumenting, LeavesTheSameBytes) {
  const SourceFile File{GetParam(), readFile(GetParam())};
  inspect(File, launchIn(File.Text), [&](Engine &Analyser, JudgedKernel &Subject) {
    const KernelFacts Facts = Analyser.analyse(Subject.Asked).Facts;
    const Instrumented Code = instrument(File, {}, Facts.Declared.Name);
    const Runnable Runs{Code, Facts.Declared.Name, Subject.Asked.Of->Options, pocl().Info};
    Staging Staged = stage(Code, Facts, {});
    for (MemorySpec &Each : Staged.Memory)
      Each.Back = MemorySpec::Fetch::Whole;
    Job Original = plainJob(Runs, Staged);
    Original.Source = File.Text;
    JobResult Before = runJob(pocl(), Original, 60);
    const JobResult After = runJob(pocl(), tracedJob(Runs, Staged, {.Quota = 4}), 60);
    EXPECT_GT(After.Memory.back().size(), sizeof(Record));
    // PoCL 3.1 miscompiles the original of reduce_interleaved, so the slower oracle has the last
    // word.
    if (!std::equal(Before.Memory.begin(), Before.Memory.end(), After.Memory.begin()))
      Before = runJob(pickDevice("oclgrind"), Original, 60);
    for (size_t I = 0; I < Before.Memory.size(); ++I)
      EXPECT_TRUE(Before.Memory[I] == After.Memory[I]) << "buffer " << I;
  });
}

INSTANTIATE_TEST_SUITE_P(
    Kernels, Instrumenting,
    testing::ValuesIn(kernelsIn({DATA_FOLDER "/truth/kernels", DATA_FOLDER "/syntax"})),
    [](const auto &Info) { return std::filesystem::path(Info.param).stem().string(); });

} // namespace
} // namespace kernlint
