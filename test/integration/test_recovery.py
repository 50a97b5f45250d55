import pytest
from conftest import DIVERGENT, GOOD, lint, loud, run, write

JOIN = "#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n"


def kernel(body, parameters="global float *a"):
    return f"kernel void k({parameters}) {{\n  int i = get_global_id(0), l = get_local_id(0);\n  {body}\n}}\n"


@pytest.mark.parametrize(
    ("source", "guess"),
    [
        (kernel("local float t[TILE][TILE]; t[0][l] = 1;"), "'TILE' is 16"),
        (kernel("a[i] *= 2;", "global real *a"), "'real' is float"),
        (kernel("a[b[i]] = 0;", "global float *a, global T *b"), "'T' is int"),
        (kernel("a[i] = 1;", "global uint8_t *a"), "'uint8_t' is uchar"),
        (kernel("a[i] = 1;", "global int64_t *a"), "'int64_t' is long"),
        (kernel("a[i] = 1;", "global s16 *a"), "'s16' is short"),
        (kernel("a[i] = 1;", "global Float64 *a"), "'Float64' is double"),
        (kernel("a[0] = 1;", "global FLOAT8 *a"), "'FLOAT8' is float8"),
        (kernel("a[i].x = a[i].w;", "global pixel *a"), "'pixel' is float4"),
        (kernel("a[p->count] = p->mass;", "global float *a, global body *p"), "'body' is a struct"),
        (kernel("a[i] = shade(a[i], 2);"), "'shade' is a function"),
        (kernel("a[place(i, l)] = i;"), "'place' is a function"),
        (kernel("float4 v = blend(a[i]); a[i] = blend(v).z;"), "'blend' is a function"),
        (kernel("a[i] = WEIGHTS[l];"), "'WEIGHTS' is a constant table"),
        (
            kernel("a[i] = read_imagef(in, EDGE, (int2)i).x;", "global float *a, image2d_t in"),
            "a sampler",
        ),
        (kernel("a[i] = 0;", "GLOBAL_MEM float *RESTRICT a"), "'GLOBAL_MEM' is __global"),
        (kernel("IF_DEBUG(a[i] = 0; a[i] += 1;)"), "passes its argument on"),
        (kernel("a[i] = work_group_reduce_add(a[i]);"), "the language is CL2.0"),
        ("KERNEL_FQ void k(global int *a) { a[get_global_id(0)] = 0; }", "is __kernel"),
        ("INLINE float f(float x) { return x; }\n" + GOOD, "'INLINE' is empty"),
        ("template <class T> T f(T x) { return x; }\n" + GOOD, "CLC++2021"),
        ('#include "gone.h"\n' + GOOD, "'gone.h' is empty"),
        ("#ifndef WIDTH\n#error say how wide\n#endif\n" + GOOD, "'WIDTH' is 1"),
        (
            "#if TAPS == 3 && STEP == 2\n"
            + kernel("a[i * STEP] = 0;")
            + "#else\n#error no\n#endif\n",
            "'STEP' is 2 and 'TAPS' is 3",
        ),
        ("#if LANES < 8 || LANES % 8\n#error no\n#endif\n" + GOOD, "'LANES' is 8"),
        ("#ifndef TILE\n#error no\n#endif\n" + kernel("a[i] = TILE;"), "'TILE' is 16"),
        ("#ifdef WIDE\n#define STEP 2\n#endif\n" + kernel("a[i] = STEP;"), "'WIDE' is 1"),
        (kernel("a[i] = 0;", "global float *a MORE"), "'MORE' is empty"),
        (JOIN + kernel("JOIN(VALUE, 4) v = a[i]; a[i] = v.w;"), "'VALUE' is float"),
        (
            JOIN + kernel("a[i] = JOIN(vload, LANES)(i, b).w;", "global float *a, global float *b"),
            "'LANES' is 4",
        ),
        (kernel("ADJUST\n  a[i] += 1;\n  FINISH(i)"), "'ADJUST' is empty"),
        ("struct s {\n  int n;\n  MORE_MEMBERS\n};\n" + GOOD, "'MORE_MEMBERS' is empty"),
        (kernel("a += v.skip; a[i] = 0;", "global float *a, View v"), "'View' is a struct"),
        (kernel("a[i] = mix3(v) + v.gain;", "global float *a, View v"), "'mix3' is a function"),
        (
            kernel("switch (l) { case ADD: a[i] = 1; case SUB: a[i] = 2; }"),
            "'SUB' is 2 and 'ADD' is 1",
        ),
        (kernel("float scaled = a[i] * scale; a[i] = scaled;"), "'scale' is 0.5f"),
        (kernel("int row = i; if (row < rows) a[row] = 0;"), "'rows' is 1024"),
    ],
)
def test_what_is_missing_is_inferred(source, guess):
    write({"k.cl": source})
    result = lint("report", "k.cl", status=0)
    assert result["files"][0]["status"] == "assumed"
    assert guess in result["files"][0]["reason"]
    assert len(result["kernels"]) == 1
    assert lint("--no-recover", "k.cl", status=2)["findings"][0]["rule"] == "compile-error"


def test_the_output_says_how_to_supply_it():
    write({"k.cl": kernel("a[i] = LEVEL;")})
    output = run("kernlint", "k.cl").stdout
    assert "guessed that 'LEVEL' is 4; to be exact, pass -DLEVEL=VALUE" in output
    assert "1 kernel guessed at" in output
    assert lint("-DLEVEL=1", "k.cl")["files"] == [{"path": "k.cl", "status": "analyzed"}]


def test_neighbours_are_used_before_guesses():
    write(
        {
            "src/k.cl": "#include <lib/step.h>\n" + kernel("a[twice(i) * STEP] = 0;"),
            "src/helpers.cl": "int twice(int x) { return 2 * x; }\n" + DIVERGENT,
            "include/lib/step.h": "#define STEP 3\n",
        }
    )
    result = lint("report", "src/k.cl")
    assert [g["option"] for g in result["files"][0]["guesses"]] == [
        "-Iinclude",
        "-include src/helpers.cl",
    ]
    assert [(k["name"], k["accesses"][0]["stride"]) for k in result["kernels"]] == [("k", "24")]


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("a[i] = SCALE; if (l < 32) barrier(CLK_LOCAL_MEM_FENCE);", "error"),
        ("if (l % STEP == 0) barrier(CLK_LOCAL_MEM_FENCE);", "warning"),
        ("if (MODE != 7 && l < 32) barrier(CLK_LOCAL_MEM_FENCE);", "warning"),
        ("local float t[SLOTS]; t[l + 1] = 0;", "note"),
        ("constant float w[] = {WEIGHTS}; a[i] = w[2];", "note"),
        ("local float t[64]; t[l] = 0; WAIT; a[i] = t[l ^ 1];", "warning"),
    ],
)
def test_only_what_rests_on_a_guess_loses_rank(body, severity):
    write({"k.cl": kernel(body)})
    found = lint("k.cl", "--local", 64, "--global", 256, "--select", "correctness")["findings"]
    assert [f["severity"] for f in found] == [severity]
    assert ("rests on the guess" in str(found)) == (severity != "error")


@pytest.mark.parametrize(
    "body", ["a[i] = SCALE", "a[i] = (SCALE;", "{ int j = SCALE; } a[j] = 0;", "count = SCALE;"]
)
def test_a_real_error_stays_one(body):
    write({"k.cl": '#include "gone.h"\n' + kernel(body)})
    found = lint("k.cl", status=2)["findings"]
    assert {f["rule"] for f in found} == {"compile-error"}
    assert found[0]["location"]["line"] in (4, 5), found


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("int index = i; a[indx] = SCALE;", "indx"),
        ("int gidx = i; a[gid] = a[gid] + 1;", "gid"),
        ("int count = i; a[count] = cuont;", "cuont"),
        ("a[get_globl_id(0)] = 0;", "get_globl_id"),
        ("a[i] = 0; __syncthreads();", "__syncthreads"),
        ("a[threadIdx.x] = 0;", "threadIdx"),
    ],
)
def test_a_slip_is_not_guessed_away(body, name):
    write({"k.cl": kernel(body)})
    found = lint("k.cl", status=2)["findings"]
    assert {(f["rule"], f["location"]["line"]) for f in found} == {("compile-error", 3)}
    assert f"'{name}'" in found[0]["message"]


def test_a_struct_can_be_passed_to_printf():
    source = kernel('a[i] = 0; printf("%d", p);', "global float *a, struct pair p")
    write({"k.cl": "struct pair { int x, y; };\n" + source})
    assert len(lint("report", "k.cl")["kernels"]) == 1


def test_qualcomms_wide_vectors():
    body = "float32 sum = (float32)(0); sum.hi += a[i]; a[i] = sum.sv + sum.s0;"
    write({"k.cl": "#pragma OPENCL EXTENSION cl_qcom_extra_vector_types : enable\n" + kernel(body)})
    result = lint("report", "k.cl", "--no-recover", "--target", "adreno", status=0)
    assert len(result["kernels"][0]["accesses"]) == 2


def test_silence_is_not_a_clean_result():
    write({"k.cl": f"#ifdef cl_khr_nothing\n{GOOD}#endif\n"})
    assert run("kernlint", ".").stdout.startswith("no kernel was analysed in 1 file")
    assert "1 kernel compiled out by an #if" in run("kernlint", ".").stdout
    write({"k.cl": f"#ifdef FAST\n{GOOD}#else\n{GOOD}#endif\n"})
    assert "compiled out" not in run("kernlint", ".").stdout


@pytest.mark.parametrize(
    ("target", "macro", "body"),
    [
        (
            "amd-rdna",
            "cl_amd_media_ops",
            "a[i] = amd_bitalign(a[i], 1u, 2u) + amd_bfe(a[i], 1u, 2u);",
        ),
        (
            "amd-cdna",
            "__AMD__",
            'a[i] = __builtin_amdgcn_readfirstlane(l); __asm__("v_mov_b32 %0, %1" : "=v"(l) : "s"(i) : "vcc");',
        ),
        (
            "nvidia-h100",
            "__NV_CL_C_VERSION",
            'ulong x; asm volatile("mov.u64 %0, %clock64;" : "=l"(x) :: "memory"); a[i] = x;',
        ),
        (
            "intel-arc",
            "cl_intel_subgroups",
            "a[i] = intel_sub_group_shuffle(intel_sub_group_block_read(a), get_sub_group_id());",
        ),
        (
            "arm-mali",
            "cl_arm_integer_dot_product_int8",
            "a[i] = arm_dot((uchar4)(1), as_uchar4(a[i]));",
        ),
        (
            "adreno",
            "cl_qcom_subgroup_shuffle",
            "a[i] = qcom_sub_group_shuffle_xor(a[i], 1, CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM, 0u);",
        ),
    ],
)
def test_vendor_dialects(target, macro, body):
    write({"k.cl": f"#ifdef {macro}\n{kernel(body, 'global uint *a')}#endif\n"})
    assert len(lint("report", "k.cl", "--no-recover", "--target", target, status=0)["kernels"]) == 1
    assert lint("k.cl")["files"][0]["compiled_out"] == ["k"]


def test_features_come_from_the_target():
    write(
        {
            "k.cl": "#ifdef cl_khr_fp64\n#define real double\n#else\n#define real float\n#endif\n"
            + kernel("a[i] = sqrt(a[i]);", "global real *a")
        }
    )
    result = lint("report", "k.cl", "--target", "generic", "--target", "apple-m1", status=0)
    assert [k["accesses"][0]["bytes"] for k in result["kernels"]] == [8, 4]


@pytest.mark.parametrize("name", ["cl_khr_fp16", "all"])
def test_an_extension_holds_between_its_pragmas(name):
    copy = "kernel void {}(global half *p) {{ p[get_global_id(0)] = p[0]; }}"
    lines = [
        copy.format("before"),
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
        copy.format("within"),
        f"#pragma OPENCL EXTENSION {name} : disable",
        copy.format("after"),
    ]
    write({"k.cl": "\n".join(lines)})
    found = loud(lint("k.cl", "--no-recover", status=2))
    assert {line for rule, _, _, line in found if rule == "compile-error"} == {1, 5}


def test_an_error_from_clangs_checks_of_cpp_expressions():
    write({"k.clcpp": "kernel void k(global float *a) { _Complex float z = a[0]; a[1] = z; }"})
    assert loud(lint("k.clcpp", status=2)) == [("compile-error", "error", "k.clcpp", 1)]


def test_cpp_for_opencl():
    write(
        {
            "k.clcpp": "template <typename T, int Step> struct View {\n  global T *data;\n"
            "  void set(size_t i) { data[i * Step] = 0; }\n};\n"
            "kernel void k(global float *a) { View<float, 16>{a}.set(get_global_id(0)); }\n"
        }
    )
    assert loud(lint(".")) == [("uncoalesced-access", "warning", "k.clcpp", 3)]


def test_guesses_of_other_kernels_cast_no_doubt():
    numbers = " + ".join(f"LEVEL{n}" for n in range(12))
    helper = f"int level(void) {{ return {numbers}; }}\n"
    write({"k.cl": helper + kernel("a[i] = level();") + DIVERGENT})
    assert [found[1] for found in loud(lint("k.cl"))] == ["error"]
    write({"k.cl": helper + DIVERGENT.replace("32", "level()")})
    assert "error" not in [found[1] for found in loud(lint("k.cl"))]
