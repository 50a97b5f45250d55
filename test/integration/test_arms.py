"""Each #if arm that a host could select is compiled and judged."""

import pytest
from conftest import DIVERGENT, GOOD, lint, loud, run, write

SPLIT = "if (get_local_id(0) < 32) barrier(CLK_LOCAL_MEM_FENCE);"


def kernel(*lines):
    head = "kernel __attribute__((reqd_work_group_size(64, 1, 1))) void k(global float4 *a) {"
    return "\n".join([head, "a[get_global_id(0)] = 1;", *lines, "}\n"])


def notes(result):
    return [note["message"] for found in result["findings"] for note in found["notes"]]


@pytest.mark.parametrize(
    ("before", "after", "selection"),
    [
        ("#ifdef STAGED", "#endif", "-DSTAGED"),
        ("#ifndef PLAIN\n#else", "#endif", "-DPLAIN"),
        ("#if MODE == 1\n#elif MODE == 5", "#endif", "-DMODE=5"),
        ("#if LANES > 32", "#endif", "-DLANES=64"),
        ("#define WARPS (GROUP / 32)\n#if WARPS == 2", "#endif", "-DGROUP=64"),
        ("#if defined(AAA) && !defined(BBB) && CCC", "#endif", "-DAAA -DCCC=1"),
        ("#ifdef OUTER\n#ifdef INNER", "#endif\n#endif", "-DOUTER -DINNER"),
        ("#ifdef FAST\n#define STAGED\n#endif\n#ifdef STAGED", "#endif", "-DFAST"),
        (
            "#if " + " && ".join(f"defined(X{n})" for n in range(6)),
            "#endif",
            " ".join(f"-DX{n}" for n in range(6)),
        ),
    ],
)
def test_a_finding_says_what_selects_its_arm(before, after, selection):
    write({"k.cl": kernel(before, SPLIT, after)})
    result = lint("report", "k.cl", status=1)
    assert loud(result) == [("barrier-divergence", "warning", "k.cl", 4 + before.count("\n"))]
    assert f"when built with {selection}" in notes(result)
    assert result["files"] == [{"path": "k.cl", "status": "analyzed"}]
    assert len(result["kernels"]) == 1


@pytest.mark.parametrize(
    ("opening", "flags"),
    [
        ("#if 0", []),
        ("#ifdef __CUDACC__", []),
        ("#ifdef cl_intel_subgroups", []),
        ("#define MODE 1\n#if MODE == 2", []),
        ("#ifdef cl_amd_media_ops\n#define AMD\n#endif\n#ifdef AMD", []),
        ("#if MODE == 1 && MODE == 2", []),
        ("#if MODE == 2", ["-DMODE=1"]),
        ("#ifdef STAGED", ["-USTAGED"]),
        ("#ifdef STAGED", ["--no-recover"]),
        ("#ifdef STAGED\n#error not yet", []),
    ],
)
def test_an_arm_that_no_host_selects_is_left_alone(opening, flags):
    write({"k.cl": kernel(opening, SPLIT, "#endif")})
    result = lint("k.cl", *flags, status=0)
    assert (result["findings"], result["files"]) == ([], [{"path": "k.cl", "status": "analyzed"}])


def test_the_host_rules_out_other_values():
    source = kernel("a[0] = GROUP;", "#if GROUP > 64", SPLIT, "#endif")
    write({"k.cl": source, "main.c": 'build("k.cl", "-DGROUP=64");'})
    assert "barrier-divergence" not in str(lint("k.cl")["findings"])


def test_an_arm_calls_a_helper_that_the_first_build_does_not():
    write(
        {
            "helpers.h": f"void inner(void) {{ {SPLIT} }}\nvoid outer(void) {{ inner(); }}\n",
            "k.cl": '#include "helpers.h"\n' + kernel("#ifdef STAGED", "outer();", "#endif"),
        }
    )
    assert loud(lint("k.cl", status=1)) == [("barrier-divergence", "warning", "helpers.h", 1)]


def test_an_arm_is_judged_whatever_it_does_to_helpers_that_nobody_calls():
    write(
        {
            "helpers.h": "void idle(void) {\n#ifdef STAGED\n1 = 2;\n#endif\n}\n",
            "k.cl": '#include "helpers.h"\n' + kernel("#ifdef STAGED", SPLIT, "#endif"),
        }
    )
    assert loud(lint("k.cl", status=1)) == [("barrier-divergence", "warning", "k.cl", 5)]
    assert loud(lint("k.cl", "-DSTAGED", status=2)) == [
        ("barrier-divergence", "error", "k.cl", 5),
        ("compile-error", "error", "helpers.h", 3),
    ]


def test_an_extension_that_an_uncalled_helper_enables_holds_in_an_arm():
    helper = "void idle(void) {\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n}\n"
    body = kernel("half h = a[0].x;", "#ifdef STAGED", SPLIT, "#endif")
    write({"helpers.h": helper, "k.cl": '#include "helpers.h"\n' + body})
    assert ("barrier-divergence", "warning", "k.cl", 6) in loud(lint("k.cl", status=1))


def test_choices_are_not_multiplied():
    arms = ["int limit = 64;", "#ifdef HALF", "limit = 32;", "#endif", "#ifdef WAIT"]
    write({"k.cl": kernel(*arms, SPLIT.replace("32", "limit"), "#endif")})
    assert loud(lint("k.cl", status=0)) == []


def test_a_finding_is_not_repeated():
    write({"k.cl": kernel(SPLIT, "#ifdef MORE", "a[get_global_id(0)] += 2;", "#endif")})
    result = lint("k.cl")
    assert loud(result) == [("barrier-divergence", "error", "k.cl", 3)]
    assert "-DMORE" not in str(result)


def test_a_kernel_that_only_an_arm_defines():
    write({"k.cl": f"#ifdef FILL\n{GOOD}#elif defined(WAIT)\n{DIVERGENT}#else\n#endif\n"})
    result = lint("report", "k.cl")
    assert [k["name"] for k in result["kernels"]] == ["fill", "wait"]
    assert loud(result) == [("barrier-divergence", "warning", "k.cl", 8)]
    assert "compiled_out" not in result["files"][0]
    assert len(lint("report", "k.cl", "--kernel", "fill", status=0)["kernels"]) == 1


def test_a_switch_that_is_also_a_value_is_guessed():
    write({"k.cl": kernel("#ifdef SLOTS", "local int t[SLOTS]; t[get_local_id(0)] = 0;", "#endif")})
    result = lint("k.cl", "--select", "correctness", status=0)
    assert (result["findings"], result["files"]) == ([], [{"path": "k.cl", "status": "analyzed"}])


def test_an_arm_that_does_not_compile_is_a_limit():
    write({"k.cl": kernel("#ifdef OLD", "a[0] = (1;", "#endif")})
    result = lint("k.cl", status=0)
    assert result["files"][0]["limits"] == [
        "1 #if arm not analysed, for want of a guess that compiles: line 3 (-DOLD)"
    ]
    assert "line 3 (-DOLD)" in run("kernlint", "k.cl").stdout


def test_arms_past_the_budget_are_a_limit():
    write(
        {"k.cl": kernel(*(f"#ifdef X{n}\na[get_global_id(0)] += {n};\n#endif" for n in range(100)))}
    )
    (limit,) = lint("k.cl", status=0)["files"][0]["limits"]
    assert "#if arms not analysed, past the budget" in limit


def test_an_arm_gets_no_fix_and_can_be_suppressed():
    race = ["local float t[64];", "t[get_local_id(0)] = 1;", "a[get_global_id(0)] = t[63];"]
    source = kernel("#ifdef STAGED", *race, "#endif")
    write({"k.cl": source})
    assert [found[0] for found in loud(lint("k.cl"))] == ["missing-barrier"]
    assert run("kernlint", "fix", "--diff", "k.cl", status=None).stdout.count("+") == 0
    write({"k.cl": source.replace("t[63];", "t[63]; // NOLINT(missing-barrier)")})
    assert lint("k.cl", status=0)["findings"] == []


def test_a_tuning_value_draws_no_warning_on_speed():
    slow = "a[get_global_id(0) * 16 + (1 << 28)] = WIDTH;"
    write({"k.cl": kernel("#if WIDTH == 16", slow, "#endif")})
    found = lint("k.cl", status=0)["findings"]
    assert ("uncoalesced-access", "note") in [(f["rule"], f["severity"]) for f in found]
    write({"k.cl": kernel("#ifdef SPREAD", slow.replace("WIDTH", "0"), "#endif")})
    assert ("uncoalesced-access", "warning", "k.cl", 4) in loud(lint("k.cl"))


def test_an_arms_guesses_are_the_files_only_if_it_has_no_other_kernel():
    guessed = f"#ifdef MORE\n{GOOD.replace('= 1', '= LEVEL')}#endif\n"
    write({"only.cl": guessed, "more.cl": guessed + kernel()})
    assert [file["status"] for file in lint("only.cl", "more.cl")["files"]] == [
        "assumed",
        "analyzed",
    ]
