"""Faults beside a compile error, in builds that only the host makes, and those that it avoids."""

import pytest
from conftest import lint, loud, write

RACE = "kernel void sum(global int *total) {\n  *total += STEP * get_global_id(0);\n}\n"
PRECISIONS = """void build(bool precise) {
  if (precise) source << "typedef double4 real4;\\n";
  else source << "typedef float4 real4;\\n";
  compile(source, "k.cl");
}
"""


def correctness(*arguments):
    return lint("k.cl", "--select=correctness", *arguments)


@pytest.mark.parametrize("flags", [[], ["-DSTEP=2", "--no-recover"]])
def test_an_error_leaves_the_other_kernels_analysed(flags):
    broken = "void wait(void) {\n  __syncthreads();\n}\n"
    caller = "kernel void waits(global int *a) { *a += get_global_id(0); wait(); }\n"
    write({"k.cl": broken + caller + RACE})
    result = correctness(*flags)
    assert result["files"][0]["status"] == "failed"
    assert [(f[0], f[3]) for f in loud(result)] == [("compile-error", 2), ("write-race", 6)]


def test_an_error_outside_any_function_leaves_none():
    write({"k.cl": "constant int size = ;\n" + RACE})
    assert {f[0] for f in loud(correctness("-DSTEP=2"))} == {"compile-error"}


def test_an_error_far_from_every_guess_is_the_one_reported():
    helper = "int twice(int a) { return 2 * a; }\n"
    write({"k.cl": helper + "kernel void k(global REAL *a) {\n  *a = 0;\n  twice(1, 2);\n}\n"})
    assert loud(correctness()) == [("compile-error", "error", "k.cl", 4)]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        (", int *global more", [("compile-error", "warning", "k.cl", 3)]),
        (", global int *more", []),
        (", global int *a", []),
        (", const LastArgument", []),
    ],
)
def test_an_arm_that_no_macro_could_mend(line, found):
    write({"k.cl": f"kernel void k(global int *a\n#ifdef MORE\n{line}\n#endif\n) {{}}\n"})
    result = correctness()
    assert (loud(result), result["files"][0]["status"]) == (found, "analyzed")


@pytest.mark.parametrize(
    ("parameter", "guard", "found"),
    [
        ("float4", "", [("compile-error", "warning", "k.cl", 2)]),
        ("real4", "", []),
        ("float4", "#ifdef USE_DOUBLE\n#endif\n", []),
    ],
)
def test_the_hosts_build_in_doubles(parameter, guard, found):
    helper = f"float first({parameter} v) {{ return v.x; }}\n"
    kernel = (
        "kernel void k(global real4 *a) { a[get_global_id(0)].x = first(a[get_global_id(0)]); }\n"
    )
    write({"k.cl": helper + kernel + guard, "host.cpp": PRECISIONS})
    assert loud(correctness()) == found


def test_a_value_that_is_appended_later_is_not_empty():
    write(
        {
            "k.cl": "kernel void k(global int *a, View v) {\n  extent_t i = get_global_id(0);\n"
            "  a[i] = v.length;\n}\n",
            "view.h": "typedef long extent_t;\ntypedef struct { extent_t length; } View;\n",
            "host.cpp": 'auto options = std::string(" -D extent_t=") + name(); build("k.cl");',
        }
    )
    reason = correctness()["files"][0]["reason"]
    assert reason.startswith("guessed") and "empty" not in reason


def test_a_size_that_the_host_scales_up_is_not_proposed():
    host = """void run(int n) {
      cl_kernel k = clCreateKernel(program, "k", NULL);
      size_t local = 32;
      while (local < n) local *= 2;
      clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, &local, 0, NULL, NULL);
    }"""
    write({"k.cl": "kernel void k(global int *a) { a[get_global_id(0)] = 0; }", "host.c": host})
    assert lint("report", "k.cl")["kernels"][0]["launch"]["local"] == [256]


@pytest.mark.parametrize(
    ("body", "host", "flags", "rule"),
    [
        (
            "a[i] = intel_sub_group_shuffle(a[i], 0u);",
            'bool fast = has(extensions, "cl_intel_subgroups");',
            ["--target=arm-mali"],
            "non-portable",
        ),
        (
            "for (int k = 0; k < 99; ++k) a[i] = sin(a[i] * M_PI);",
            'void f() { defines["M_PI"] = asFloat(pi); }',
            ["--target=nvidia-ada"],
            "implicit-double",
        ),
    ],
)
def test_what_the_host_takes_care_of_is_a_note(body, host, flags, rule):
    write({"k.cl": f"kernel void k(global float *a) {{ int i = get_global_id(0); {body} }}"})
    assert [f[0] for f in loud(lint("k.cl", f"--select={rule}", *flags))] == [rule]
    write({"host.cpp": host})
    found = lint("k.cl", f"--select={rule}", *flags)["findings"]
    assert [(f["severity"], "host.cpp" in str(f["notes"])) for f in found] == [("note", True)]


def test_speed_is_a_note_where_the_host_would_not_build_the_kernel():
    body = "int i = get_global_id(0); a[64 * i] = intel_sub_group_shuffle(a[64 * i], 0u);"
    write({"k.cl": f"kernel void k(global float *a) {{ {body} }}"})
    assert "uncoalesced-access" in [f[0] for f in loud(lint("k.cl", "--target=arm-mali"))]
    write({"host.cpp": 'bool fast = has(extensions, "cl_intel_subgroups");'})
    assert loud(lint("k.cl", "--target=arm-mali")) == []
