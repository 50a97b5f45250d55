#include "kernlint/Checkout/Checkout.h"
#include "kernlint/Host/Definitions.h"
#include "kernlint/Host/Launches.h"
#include "kernlint/Host/Types.h"

#include <gmock/gmock.h>

#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace kernlint {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

MaybeInteger valueOf(std::string_view Text) {
  return evaluate(wordsOf(hostTokens(Text, false)), [](std::string_view Name) {
    return Name == "N" ? MaybeInteger(8) : std::nullopt;
  });
}

TEST(Arithmetic, FollowsC) {
  EXPECT_EQ(valueOf("2 + N * 3 << 1"), 52);
  EXPECT_EQ(valueOf("N >= 8 && !(N % 4) ? 0x10u : -1"), 16);
  EXPECT_EQ(valueOf("(size_t)N / static_cast<int>(Sizes::N / 4)"), 4);
  EXPECT_EQ(valueOf("std::to_string(N - 010)"), 0);
}

TEST(Arithmetic, KnowsNothingElse) {
  for (const char *Text : {"", "M", "N / 0", "f(N)", "a.N", "N[0]", "N +", "1 << 40", "2.5", "(N",
                           "N N", "M ? 1 : 2", "4000000000 * 4000000000"})
    EXPECT_EQ(valueOf(Text), std::nullopt) << Text;
}

/// The values of TILE, with "?" for one that is computed.
std::vector<std::string> tiles(std::string_view Host, bool Python = false) {
  HostValues Values(Host, Python);
  std::vector<std::string> Found;
  for (const HostDefinition &Each : definitionsOf("TILE", Values))
    Found.push_back(Each.Parameters + Each.Value.value_or("?"));
  EXPECT_TRUE(Found.empty() || mayDefine(Host, "TILE", Python)) << Host;
  return Found;
}

TEST(Definitions, ComeFromOptionsAndText) {
  EXPECT_THAT(tiles(R"(build("-DOTHER=1 -D TILE=12 -w");)"), ElementsAre("12"));
  EXPECT_THAT(tiles(R"(build("-DTILE");)"), ElementsAre("1"));
  EXPECT_THAT(tiles(R"(s = "#define TILE(a,b) a * b\n" "#define X 1\n";)"),
              ElementsAre("(a,b)a * b"));
  EXPECT_THAT(tiles(R"(s << "typedef float4 TILE;\n";)"), ElementsAre("float4"));
  EXPECT_THAT(
      tiles("s = \"\"\n#if A\n\"\\n#define TILE 2\"\n#else\n\"\\n#define TILE 3\"\n#endif\n;"),
      ElementsAre("2", "3"));
}

TEST(Definitions, FollowConstants) {
  EXPECT_THAT(
      tiles(R"(const int N = 6; void f() { o = "-DTILE=" + std::to_string(2 * N) + "u"; })"),
      ElementsAre("12u"));
  EXPECT_THAT(tiles("#define N 12\nvoid f() { sprintf(o, \"-DA=%s -DTILE=%d\", a, N); }"),
              ElementsAre("12"));
  EXPECT_THAT(tiles(R"(o << "-DTILE=" << (wide ? 32 : 8);)"), ElementsAre("32", "8"));
  EXPECT_THAT(tiles(R"(defines["TILE"] = wide ? "float4" : "float";)"),
              ElementsAre("float4", "float"));
  EXPECT_THAT(tiles("void f() { const int TILE = 12; add(DefineValue(TILE)); }"),
              ElementsAre("12"));
  EXPECT_THAT(tiles("n = 12\np.build(f'-DTILE={n}')", true), ElementsAre("12"));
  EXPECT_THAT(tiles("p.build('-DA=%d -DTILE=%d' % (a, 12))", true), ElementsAre("12"));
  EXPECT_THAT(tiles("compile(source, TILE=12)\nmacros = {'TILE': 4}", true),
              ElementsAre("12", "4"));
}

TEST(Definitions, AreUnknownWhereComputed) {
  EXPECT_THAT(tiles(R"(void f(int n) { o = "-DTILE=" + to_string(n); })"), ElementsAre("?"));
  EXPECT_THAT(
      tiles(R"(void f() { int n = 1; while (n < m) n *= 2; o = "-DTILE=" + to_string(n); })"),
      ElementsAre("?"));
  EXPECT_THAT(tiles(R"(void g() { int n = 4; } void f() { o = "-DTILE=" + to_string(n); })"),
              ElementsAre("?"));
  EXPECT_THAT(tiles("n = 4\ndef f(n):\n  p.build(f'-DTILE={n}')", true), ElementsAre("?"));
}

TEST(Definitions, AreNotLookAlikes) {
  for (const char *Host :
       {R"(// "-DTILE=4")", R"(build("-DTILES=4 -DMY_TILE=2");)", "#define TILE 4\n",
        R"(puts("TILE is wrong");)", R"(names = {"TILE", "BLOCK"};)", R"(if (m["TILE"] == 4) {})",
        R"(s = "#define TILE 4\n" "kernel void other() {}";)"})
    EXPECT_THAT(tiles(Host), IsEmpty()) << Host;
}

TEST(Definitions, OfTypesArePlainC) {
  const auto Declared = [](std::string_view Text) { return typeDeclaration("S", {Text, false}); };
  EXPECT_EQ(Declared("typedef unsigned long long S;"), "typedef unsigned long S;");
  EXPECT_EQ(Declared("typedef struct { cl_float4 p; } S;"), "typedef struct { float4 p ; } S;");
  EXPECT_EQ(Declared("struct S { int n[2]; };"), "typedef struct S { int n [ 2 ] ; } S;");
  EXPECT_EQ(Declared("struct S { int size() const; };"), "");
  EXPECT_EQ(Declared("int S; class S;"), "");
}

/// Each launch of `blur` as "GLOBAL/LOCAL POSITION=VALUE...".
std::vector<std::string> launches(std::string_view Host, bool Python = false) {
  HostValues Values(Host, Python);
  std::vector<std::string> Found;
  for (const HostLaunch &Each : launchesIn(Values, "blur")) {
    Found.push_back((Each.Global ? toString(*Each.Global) : "?") + '/' +
                    (Each.Local ? toString(*Each.Local) : "?"));
    for (const auto &[Position, Value] : Each.Arguments)
      Found.back() += ' ' + std::to_string(Position) + '=' + Value;
  }
  return Found;
}

TEST(Launches, InC) {
  EXPECT_THAT(launches(R"(void f() {
    cl_kernel k = clCreateKernel(p, "blur", &e);
    int n = 1000; float gain = 0.5f;
    clSetKernelArg(k, 0, sizeof(cl_mem), &buffer);
    clSetKernelArg(k, 1, sizeof n, (void *)&n);
    clSetKernelArg(k, 2, sizeof gain, &gain);
    size_t all = 1024, some = 64;
    clEnqueueNDRangeKernel(q, k, 1, NULL, &all, &some, 0, NULL, NULL);
    k = clCreateKernel(p, "other", &e);
    some = 32;
    clEnqueueNDRangeKernel(q, k, 1, NULL, &all, &some, 0, NULL, NULL);
  })"),
              ElementsAre("1024/64 1=1000 2=0.5"));
  EXPECT_THAT(launches(R"(void f(int w) {
    cl_kernel k = clCreateKernel(p, "blur", &e);
    size_t g[2] = {w, 8}, l[2];
    l[0] = 16; l[1] = 4;
    clEnqueueNDRangeKernel(q, k, 2, NULL, g, l, 0, NULL, NULL);
  })"),
              ElementsAre("?/16x4"));
}

TEST(Launches, InCpp) {
  EXPECT_THAT(launches(R"(void f() {
    cl::Kernel k(p, "blur");
    k.setArg(1, 7);
    cl::NDRange group(16, 8);
    q.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(640, 480), group);
  })"),
              ElementsAre("640x480/16x8 1=7"));
  EXPECT_THAT(launches(R"(void f() {
    auto op = getKernel("blur", sources);
    op(EnqueueArgs(queue(), global, NDRange(32, 8)), buffer, 3);
  })"),
              ElementsAre("?/32x8 1=3"));
}

TEST(Launches, InPython) {
  EXPECT_THAT(
      launches("n = 4096\nprogram.blur(queue, (n,), (64,), a, np.int32(n), np.float32(0.5))", true),
      ElementsAre("4096/64 1=4096 2=0.5"));
  EXPECT_THAT(launches("k = cl.Kernel(p, 'blur')\nk.set_args(a, np.int32(3))\n"
                       "cl.enqueue_nd_range_kernel(q, k, (64, 64), None)",
                       true),
              ElementsAre("64x64/? 1=3"));
}

TEST(Launches, KeepToTheBranchThatChoseTheKernel) {
  EXPECT_THAT(launches(R"(
    void load() { state->blur = clCreateKernel(p, "blur", &e); state->edge = clCreateKernel(p, "edge", &e); }
    void apply() {
      cl_kernel kernel; int x = 0, y = 0;
      switch (op) {
      case EDGE: kernel = state->edge; x = 8; y = 8; break;
      case BLUR: kernel = state->blur; if (wide) { x = 64; y = 4; } else { x = 16; y = 2; } break;
      default: kernel = state->edge; x = 1; y = 1;
      }
      size_t local_size[] = {(size_t)x, (size_t)y};
      state->enqueue(kernel, 2, global_size, local_size);
    })"),
              ElementsAre("?/64x4", "?/16x2"));
}

TEST(Launches, NeedLiterals) {
  for (
      const char *Host :
      {R"(void f(size_t n) { k = clCreateKernel(p, "blur", 0); clEnqueueNDRangeKernel(q, k, 1, 0, &n, NULL, 0, 0, 0); })",
       R"(void f() { k = clCreateKernel(p, "blur2", 0); size_t n = 8; clEnqueueNDRangeKernel(q, k, 1, 0, &n, &n, 0, 0, 0); })",
       R"(void f() { k = clCreateKernel(p, "blur", 0); size_t n = 0; clEnqueueNDRangeKernel(q, k, 1, 0, &n, &n, 0, 0, 0); })",
       R"(void f() { k = clCreateKernel(p, "blur", 0); size_t n = 1; while (n < m) n *= 2; clEnqueueNDRangeKernel(q, k, 1, 0, &n, &n, 0, 0, 0); })",
       R"(void f() { k = clCreateKernel(p, "blur", 0); int n = 0; read(&n); k.setArg(0, n); k.setArg(1, p ? p->n : 0); run(k); })",
       R"(puts("blur");)", R"(k = f("blur")", R"("blur")"})
    EXPECT_THAT(launches(Host), IsEmpty()) << Host;
}

class InProject : public testing::Test {
protected:
  void SetUp() override { std::filesystem::create_directories(Top / ".git"); }
  void TearDown() override { std::filesystem::remove_all(Top); }

  std::string write(const std::string &Name, const std::string &Text) {
    std::filesystem::create_directories((Top / Name).parent_path());
    std::ofstream(Top / Name) << Text;
    return Top / Name;
  }

  const std::filesystem::path Top =
      std::filesystem::temp_directory_path() / ("kernlint-project-" + std::to_string(getpid()));
};

TEST_F(InProject, LaunchesNameTheirArgumentsAndTheirHost) {
  const std::string Text = "kernel void blur(global float *a, uint n, int step) {}";
  write("src/main.py", "\nprogram.blur(queue, (256,), (64,), 0, np.uint32(200), np.float32(0.5))");
  using enum Parameter::Role;
  const std::vector<ProposedLaunch> Found =
      Checkout({write("kernels/blur.cl", Text), Text})
          .launchesOf(
              {.Name = "blur",
               .Parameters = {{"a", {}, Pointer}, {"n", {}, Unsigned}, {"step", {}, Signed}}});
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(toString(*Found[0].Launch.Local), "64");
  EXPECT_THAT(Found[0].Launch.Arguments, ElementsAre(testing::Pair("n", "200")));
  EXPECT_THAT(Found[0].File, testing::EndsWith("src/main.py"));
  EXPECT_EQ(Found[0].Line, 2U);
}

TEST_F(InProject, OneVendorHasToLead) {
  const std::string Plain = write("plain.cl", "#pragma OPENCL EXTENSION cl_amd_fp64 : enable");
  const std::string Adreno = write("adreno.cl", "#ifdef cl_qcom_reqd_sub_group_size");
  const std::string Intel = write("intel.cl", "x = intel_sub_group_shuffle(x, 0);");
  const std::optional<TargetHint> Hint = targetPointedTo({Plain, Adreno, Adreno, Intel});
  ASSERT_TRUE(Hint);
  EXPECT_EQ(Hint->Target, "adreno");
  EXPECT_EQ(Hint->Sign, "cl_qcom_reqd_sub_group_size");
  EXPECT_EQ(Hint->Files, 2U);
  EXPECT_FALSE(targetPointedTo({Adreno, Intel}));
  EXPECT_FALSE(targetPointedTo({Plain, Plain, Plain, Plain, Adreno}));
  EXPECT_FALSE(targetPointedTo({}));
}

} // namespace
} // namespace kernlint
