"""Whatever was not analysed is said, in every format; and nothing is said of a whole analysis."""

import json

import pytest
from conftest import GOOD, lint, loud, run, write

RACE = """
  local int row[256];
  row[get_local_id(0)] = 1;
  out[get_global_id(0)] = row[255 - get_local_id(0)];
}
"""
BODILESS = """void elsewhere(global int *out);
kernel void k(global int *out) {
  elsewhere(out);
  out[get_global_id(0)] = 1;
}
"""


def limits(*arguments):
    return lint(*arguments)["files"][0].get("limits", [])


def test_a_whole_analysis_has_no_limits():
    write({"k.cl": GOOD})
    assert limits("k.cl") == []
    assert "in part" not in run("kernlint", "k.cl", "--fail-on-limits").stdout


@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif", "github", "html"])
def test_a_limit_is_in_every_format_and_fails_only_on_request(form):
    write({"k.cl": BODILESS})
    said = run("kernlint", "k.cl", "--format", form).stdout
    assert "the call at line 3 was not followed" in said
    run("kernlint", "k.cl", "--format", form, "--fail-on-limits", status=1)


def test_the_summary_counts_files_with_limits():
    write({"k.cl": BODILESS})
    assert run("kernlint", "k.cl").stdout.endswith("; 1 file analysed only in part\n")


def test_nothing_past_a_cut_off_is_exact():
    write({"k.cl": BODILESS})
    (kernel,) = lint("report", "k.cl", "--global=256", "--local=64")["kernels"]
    assert [each["basis"] for each in kernel["accesses"]] == ["estimated"]


def test_many_global_stores_do_not_hide_a_local_race():
    stores = "".join(f"  out[{n + 1} * 256 + get_local_id(0)] = 0;\n" for n in range(600))
    write({"k.cl": "kernel void k(global int *out) {\n" + stores + RACE})
    result = lint("k.cl", "--global=256", "--local=256", "--select=correctness")
    assert loud(result) == [("missing-barrier", "error", "k.cl", 605)]
    assert "not fully checked for races" in result["files"][0]["limits"][0]


def test_a_helper_past_the_budget_is_named():
    body = "".join(f"  row[get_local_id(0)] += {n};\n" for n in range(12_000))
    helper = "void grind(local int *row) {\n" + body + "  row[0] = get_local_id(0);\n}\n"
    write({"k.cl": helper + "kernel void k(local int *row) {\n  grind(row);\n}\n"})
    assert "the call at line 12005 was not followed" in limits("k.cl")[0]


def test_a_loop_that_is_cut_short_is_named():
    write(
        {
            "k.cl": """kernel void k(global uint *out) {
  for (uint at = 1; at != 2; at = at * 1664525 + 1013904223)
    out[get_global_id(0)] += at;
}"""
        }
    )
    assert "the loop at line 2 was not followed to the end" in limits("k.cl")[0]


@pytest.mark.parametrize(
    "loop",
    [
        "while (next[at] > 0) at = next[at];",
        "while (atomic_cmpxchg(next, at, at + 1) != at) at = *next;",
    ],
)
def test_a_loop_on_data_makes_the_time_a_lower_bound(loop):
    write(
        {"k.cl": f"kernel void k(global int *next) {{\n  int at = get_global_id(0);\n  {loop}\n}}"}
    )
    assert "lower bound" in lint("report", "k.cl")["kernels"][0]["limits"][0]
    assert limits("k.cl") == []


def coverage(text, *arguments):
    write(
        {
            "k.cl": f"kernel void k(global int *out, int n, int m) {{\n  int i = get_global_id(0);\n{text}\n}}"
        }
    )
    result = lint("report", "k.cl", *arguments)
    found = result["kernels"][0]["coverage"]
    return found["reached"], found["total"], result["files"][0].get("limits", [])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("if (n == 3) out[i] = 1;\nelse if (n < -5 && m == 77) out[i] = 2;\nelse out[i] = 3;", 3),
        (
            "switch (n) {\ncase 1: out[i] = 1; break;\ncase 9: out[i] = 2; break;\ndefault: out[i] = 3; }",
            3,
        ),
        ("if (4 * i + 3 < n) out[4 * i + 3] = 1;\nelse if (4 * i < n) out[4 * i] = 2;", 2),
        ("if (out[0] == -12)\n out[i + 1] = 1;", 2),
        ("for (int k = m; k < n; ++k)\n out[k] = 1;", 1),
    ],
)
def test_stand_ins_are_searched_until_every_access_has_run(text, count):
    assert coverage(text) == (count, count, [])


def test_what_no_stand_in_reaches_is_named():
    reached, total, said = coverage("out[i] = 0;\nif (n * n * 31 + n == 1234567)\n  out[i] = 1;")
    assert (reached, total) == (1, 2)
    assert said == ["the code at line 5 was not reached under any stand-ins that were tried"]


def test_code_that_constants_or_given_values_rule_out_is_no_limit():
    assert coverage("int off = 0;\nout[i] = 0;\nif (off > 1)\n  out[i] = 1;") == (1, 1, [])
    assert coverage("out[i] = 0;\nif (n)\n  out[i] = 1;", "--arg=n=0") == (1, 2, [])


def test_a_stand_in_does_not_make_a_loop_over_a_huge_launch_wrap():
    loop = "for (int k = i; k < n; k += get_global_size(0))\n out[k] = 1;"
    assert coverage(loop, "--global=1024000000", "--local=256") == (1, 1, [])


def test_sarif_has_limits_as_notifications():
    write({"k.cl": BODILESS})
    (one,) = json.loads(run("kernlint", "k.cl", "--format=sarif").stdout)["runs"]
    (said,) = one["invocations"][0]["toolExecutionNotifications"]
    assert said["message"]["text"].startswith("k.cl: the call at line 3")


def test_other_files_results_do_not_count_against_the_limit_on_memory():
    write({f"k{n}.cl": GOOD + "// " + "x" * 2_000_000 for n in range(30)})
    run("kernlint", ".", "-j1", "--format=html", "--output=/dev/null", "--memory-limit=60")
