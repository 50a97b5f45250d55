import json
from pathlib import Path

import jsonschema
import pytest
from conftest import GOOD, ROOT, lint, run, write

H100 = ["--isolated", "--target=nvidia-h100"]
LADDERS = ROOT / "test/data/ladders"
SUM = """kernel void k(global const float *a, global float *c, int n) {{
  int i = get_global_id(0);
{}
}}
"""
PLAIN = "  for (int j = 0; j < n; ++j)\n    c[i] += a[j * n + i];"
SQUARE = ["--global=65536", "--local=256", "--arg=n=1024"]


def report(source, *flags):
    if not isinstance(source, Path):
        write({"k.cl": source})
    (kernel,) = lint("report", *H100, *flags, source if isinstance(source, Path) else "k.cl")[
        "kernels"
    ]
    return kernel


def ids(kernel):
    return [step["id"] for step in kernel["steps"]]


@pytest.mark.parametrize(
    ("ladder", "taken"),
    [
        (
            "product",
            ["uncoalesced-access", "register-sum", "register-block", "tile", "register-block"],
        ),
        ("stencil", ["register-block", "group-shape"]),
        ("histogram", ["local-bins", "loads-in-flight"]),
        ("softmax", ["shared-rows"]),
        ("sparse", ["shared-rows"]),
    ],
)
def test_each_rung_is_the_first_step_of_the_one_before(ladder, taken):
    rungs = [report(path) for path in sorted((LADDERS / ladder).glob("[0-9]*.cl"))]
    assert [ids(rung)[:1] for rung in rungs] == [[step] for step in taken] + [[]]
    assert ids(report(LADDERS / ladder / "best.cl")) == []
    for before, after in zip(rungs, rungs[1:], strict=False):
        gains = [step["gain"] for step in before["steps"]]
        assert gains == sorted(gains, reverse=True) and gains[-1] >= 1.2
        if ladder != "sparse":
            written = before["estimated_seconds"] / after["estimated_seconds"]
            assert 1 / 1.3 < gains[0] / written < 1.3


def test_lines_and_roofline():
    result = lint("report", *H100, LADDERS / "product/3-register-sum.cl")
    jsonschema.validate(result, json.loads((ROOT / "docs/output.schema.json").read_text()))
    (kernel,) = result["kernels"]
    shares = {line["location"]["line"]: line["share"] for line in kernel["lines"]}
    assert shares[6] > 0.9 and 0.99 < sum(shares.values()) <= 1
    roof = kernel["roofline"]
    assert (roof["bound"], roof["near"]) == ("arithmetic", False)
    assert roof["operations"] == pytest.approx(2048**3, rel=0.01)
    assert roof["bytes"] == pytest.approx(4 * 4 * 2048**2, rel=0.01)
    assert roof["seconds"] == pytest.approx(2048**3 / (132 * 128 * 1.98e9) + 4.5e-6, rel=0.01)


def test_a_kernel_at_its_roofline_is_told_so():
    kernel = report(GOOD, "--global=67108864")
    assert kernel["roofline"]["near"] and kernel["roofline"]["bytes"] == 1 << 30
    assert kernel["steps"] == []
    assert (
        "near its roofline" in run("kernlint", "report", *H100, "--global=67108864", "k.cl").stdout
    )


def test_no_step_promises_more_than_the_roofline_leaves():
    kernel = report(ROOT / "examples/blur.cl")
    assert kernel["steps"][0]["gain"] == kernel["roofline"]["distance"]


def test_steps_fail_no_gate():
    assert ids(report(SUM.format(PLAIN), *SQUARE))[0] == "register-sum"
    assert (
        lint(
            "report", *H100, *SQUARE, "--ignore=low-occupancy", "--fail-on=note", "k.cl", status=0
        )["findings"]
        == []
    )


def test_the_compiler_keeps_the_sum_where_nothing_can_overlap():
    assert "register-sum" not in ids(
        report(SUM.format(PLAIN).replace("*", "*restrict ", 2), *SQUARE)
    )


@pytest.mark.parametrize(
    ("trip", "shared"),
    [
        ("s += a[i * n + j];", True),
        ("s = fmax(s, a[i * n + j]);", True),
        ("if (a[i * n + j] > s) s = a[i * n + j];", True),
        ("s = 0.5f * s + a[i * n + j];", False),
        ("c[i * n + j] = s += a[i * n + j];", False),
        ("c[i * n + j + 1] = c[i * n + j] + a[i * n + j];", False),
        ("if ((s += a[i * n + j]) > 9) break;", False),
        ("s += a[j * n + i];", False),
    ],
)
def test_only_independent_trips_are_shared_out(trip, shared):
    body = f"  float s = 0;\n  for (int j = 0; j < n; ++j) {{ {trip} }}\n  c[i * n] = s;"
    assert ("shared-rows" in ids(report(SUM.format(body), *SQUARE))) == shared


def test_a_shared_parameter_is_no_reason_to_block():
    source = """kernel void k(global const int *shape, global float *c) {
      c[(get_global_id(1) + shape[1]) * shape[2] + get_global_id(0) + shape[0]] = shape[3];
    }"""
    assert not {"register-block", "tile"} & set(ids(report(source, "--global=1024,1024")))


LISTS = ROOT / "test/data/wild/cases/sparse-row-per-item.cl"


def test_the_length_of_lists_is_supposed_only_if_nothing_tells_it():
    launch = ["--global=1048576", "--local=128", "--arg=nodes=1048576"]
    assert "if rows hold 32 elements" in report(LISTS, *launch)["steps"][0]["title"]
    assert ", if" not in report(LISTS, *launch, "--buffer=length=64*nodes")["steps"][0]["title"]
    short = lint("report", *H100, *launch, "--buffer=length=3*nodes", LISTS)
    assert short["findings"] == [] and short["kernels"][0]["steps"] == []


@pytest.mark.parametrize(
    ("index", "flags", "bins"),
    [
        ("(uchar)v", [], 256),
        ("v & 1023", [], 1024),
        ("v % 100", [], 100),
        ("clamp(v, 0, 63)", [], 64),
        ("v", ["--buffer=c=512"], 512),
        ("v", [], None),
        ("v & 0xfffff", [], None),
    ],
)
def test_bins_are_local_only_if_they_are_known_to_fit(index, flags, bins):
    source = f"""kernel void k(global const int *a, global int *c) {{
      int v = a[get_global_id(0)];
      atomic_inc(&c[{index}]);
    }}"""
    sketches = [s["sketch"][0] for s in report(source, "--global=16777216", *flags)["steps"]]
    assert [line.split(";")[0] for line in sketches] == (
        [f"local uint bins[{bins}]"] if bins else []
    )
    assert bool(lint(*H100, "--global=16777216", *flags, "k.cl", status=0)["findings"]) == bool(
        bins
    )


def test_fewer_registers_where_one_more_group_would_fit():
    def chain(values):
        names = [f"v{k}" for k in range(values)]
        return f"""kernel void k(global const int *a, global float *c, int n) {{
          int i = get_group_id(0) * get_local_size(0) + get_local_id(0), at = i;
          float {", ".join(f"{name} = {k}" for k, name in enumerate(names))};
          for (int j = 0; j < 64; ++j) at = a[at];
          for (int j = 0; j < n; ++j) {{ {" ".join(f"{name} = {name} * {name} + at;" for name in names)} }}
          c[i] = {" + ".join(names)};
        }}"""

    launch = ["--global=4194304", "--local=1024", "--arg=n=2"]
    (step,) = report(chain(18), *launch)["steps"]
    assert step["id"] == "fewer-registers" and "with 32 in place of" in step["title"]
    assert ids(report(chain(8), *launch)) == ids(report(chain(54), *launch)) == []


def fix(body, *flags):
    write({"k.cl": SUM.format(body)})
    return run("kernlint", "fix", *H100, *SQUARE, *flags, "k.cl", status=None).stderr


def test_the_register_sum_is_fixed_and_verified():
    assert "verified: the same results" in fix(PLAIN, "--unsafe", "--verify")
    assert Path("k.cl").read_text() == SUM.format(
        "  float sum = c[i];\n  for (int j = 0; j < n; ++j)\n    sum += a[j * n + i];\n  c[i] = sum;"
    )


@pytest.mark.parametrize("flags", [[], ["--unsafe", "--select=correctness"]])
def test_a_step_is_taken_only_when_asked(flags):
    assert fix(PLAIN, *flags) == "" and Path("k.cl").read_text() == SUM.format(PLAIN)


@pytest.mark.parametrize(
    "trip",
    [
        "c[i] += a[j * n + i]; if (j == n - 2) return;",
        "c[i] += a[j * n + i] + c[0 + i];",
        "if (j != 3) c[i] += a[j * n + i];",
        "int at = i; c[at] += a[j * n + i];",
        "c[i] += a[j * n + i]; prefetch(c, 1);",
    ],
)
def test_no_fix_where_a_variable_would_mean_something_else(trip):
    body = f"  for (int j = 0; j < n; ++j) {{ {trip} }}"
    assert "register-sum" not in fix(body, "--unsafe")


def test_the_group_shape_is_fixed_and_verified():
    source = """kernel void k(global const float *a, global float *c) {
      int i = get_global_id(1) * 4096 + get_global_id(0);
      c[i] = a[i];
    }"""
    launch = ["--global=4096,4096", "--local=8,4"]
    step = report(source, *launch)["steps"][0]
    assert step["id"] == "group-shape" and step["fixes"]
    assert "group-shape" not in ids(report(source))
    done = run(
        "kernlint",
        "fix",
        *H100,
        *launch,
        "--ignore=dispatch-bound",
        "--unsafe",
        "--verify",
        "k.cl",
        status=None,
    )
    assert "verified" in done.stderr and "reqd_work_group_size" in Path("k.cl").read_text()
