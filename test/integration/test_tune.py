import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import jsonschema
import pytest
from conftest import GOOD, ROOT, lint, run, write
from kernel_tuner import file_utils, tune_kernel_T1
from kernel_tuner.backends.opencl import OpenCLFunctions

TRANSPOSE = [ROOT / "examples/transpose.cl", "--isolated", "--target=nvidia-h100"]
SCALE = """#define WIDE (block_size_x * EACH)
kernel void scale(global const float *in, global float *out, float by, int n) {
  for (int k = 0; k < EACH; ++k) {
    int i = get_group_id(0) * WIDE + k * block_size_x + get_local_id(0);
    if (i < n)
      out[i] = by * in[i];
  }
}
"""
SCALED = ["k.cl", "--arg=n=65536", "--global=n/EACH", "--local=block_size_x"]


def tune(*words, status=0):
    return lint("tune", *words, status=status)


def values(entries):
    return [tuple(each["values"].values()) for each in entries]


def test_it_ranks_and_says_why_it_rejects():
    space = ["--space=TILE=16,32,128", "--space=ROWS=4,32", "--space=PAD=0,1,oops"]
    result = tune(*TRANSPOSE, *space)
    ranked = values(result["configurations"])
    seconds = [each["estimated_seconds"] for each in result["configurations"]]
    assert seconds == sorted(seconds) and result["exhaustive"] and result["points"] == 18
    assert ranked.index((32, 4, 1)) < ranked.index((32, 4, 0))
    rejected = dict(zip(values(result["rejected"]), result["rejected"], strict=True))
    assert len(ranked) == 6 and len(rejected) == 12
    for point, kind, reason in [
        ((16, 4, "oops"), "compile", "undeclared identifier 'oops'"),
        ((128, 4, 0), "device", "[local-memory-limit]"),
        ((16, 32, 0), "defect", "[local-out-of-bounds]"),
    ]:
        assert rejected[point]["kind"] == kind and reason in rejected[point]["reason"]
    best = result["configurations"][0]
    macros = [f"-D{name}={value}" for name, value in best["values"].items()]
    (alone,) = lint("report", *TRANSPOSE, *macros)["kernels"]
    assert best["estimated_seconds"] == pytest.approx(alone["estimated_seconds"], rel=0.02)
    assert best["launch"] == alone["launch"]


def test_local_sizes():
    write({"k.cl": GOOD})
    result = tune(
        "k.cl", "--global=1048576", "--space=local=4..256*8,48,2048", "--target=nvidia-h100"
    )
    assert values(result["configurations"]) == [(256,), (32,), (4,)]
    assert [each["reason"].split(": ")[1].split(" (")[0] for each in result["rejected"]] == [
        "groups of 48 do not divide the global size of 1048576",
        "groups of 2048 are more than the 1024 work-items that nvidia-h100 allows",
    ]


@pytest.mark.parametrize("where", ["block_size_x * EACH <= n / 512", "WIDE <= 128"])
def test_conditions_over_macros_and_arguments(where):
    write({"k.cl": SCALE})
    result = tune(*SCALED, "--space=block_size_x=32,64", "--space=EACH=1..4*2", "--where", where)
    assert sorted(values(result["configurations"])) == [(32, 1), (32, 2), (32, 4), (64, 1), (64, 2)]
    assert result["rejected"] == []


def test_a_large_space_is_searched_reproducibly():
    write({"k.cl": SCALE})
    space = ["--space=block_size_x=8..512*2", "--space=EACH=1..32*2"]
    every = tune(*SCALED, *space)["configurations"]
    words = [*SCALED, *space, "--budget=20"]
    some = tune(*words, "-j1")
    assert some == tune(*words, "-j2") != tune(*words, "--seed=2")
    assert len(some["configurations"]) == 20 and not some["exhaustive"]
    assert some["configurations"][0]["estimated_seconds"] == every[0]["estimated_seconds"]
    huge = [f"--space=OTHER{k}=1..1000" for k in range(5)]
    assert len(tune(*words, *huge)["configurations"]) == 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "the space is empty"),
        (["--space=EACH="], "'EACH' has no value"),
        (["--space=EACH"], "not of the form"),
        (["--space=EACH=1.."], "unbounded"),
        (["--space=EACH=1..8*1"], "never reaches its end"),
        (["--space=EACH=8..1"], "is empty"),
        (["--space=EACH=1..9999999999"], "limit of 4096 values"),
        (["--space=EACH=1", "--space=EACH=2"], "names 'EACH' twice"),
        (["--space=A B=1"], "not the name of a macro"),
        (["--space=local=big"], "not a size"),
        (["--space=EACH=1,2", "--where=EACH > 2"], "none of its 2 points meets"),
        (["--space=EACH=1,2", "--where=WIDE > 999"], "the space is empty"),
        (["--space=EACH=1,2", "--where=EACH >"], "'EACH >' has no value"),
        (["--space=EACH=1,2", "--where=8 / (EACH - 2)"], "no value for EACH = 2"),
        (["--space=EACH=1,2", "--where=EAHC > 1"], "undeclared identifier 'EAHC'"),
        (["--space=EACH=1,2", "--space=WIDE=1,2"], "defines 'WIDE' itself"),
        (["--space=EACH=1", "--kernel=scal"], "did you mean 'scale'"),
        (["--space=EACH=1", "--target=cpu", "--target=adreno"], "one device"),
    ],
)
def test_bad_input(words, message):
    write({"k.cl": SCALE})
    done = run("kernlint", "tune", *SCALED, "-Dblock_size_x=64", *words, status=2)
    assert message in done.stderr and done.stdout == ""


def test_a_launch_with_no_value_leaves_nothing():
    write({"k.cl": SCALE})
    words = [*SCALED, "-Dblock_size_x=64", "--space=EACH=1,2", "--global=n/EAHC"]
    assert "undeclared identifier 'EAHC'" in run("kernlint", "tune", *words, status=2).stderr


def test_measuring_rejects_what_most_outvote():
    write({"k.cl": SCALE.replace("by * in", "(EACH == 4 ? 0.5f : 1) * by * in")})
    words = [*SCALED, "--arg=by=3", "-Dblock_size_x=64"]
    result = tune(*words, "--space=EACH=1,2,4,8", "--measure=4", status=1)
    times = [each["measured_seconds"] for each in result["configurations"]]
    assert len(times) == 3 and times == sorted(times)
    assert values(result["rejected"]) == [(4,)] and "out[" in result["rejected"][0]["reason"]
    tie = tune(*words, "--space=EACH=2,4", "--measure=2", status=1)
    assert tie["rejected"] == [] and "no majority" in tie["remarks"][-1]
    some = tune(*words, "--space=EACH=1,2,8", "--measure=2")["configurations"]
    assert [each["measured_seconds"] is None for each in some] == [False, False, True]


def test_a_progress_bar_and_an_interrupt():
    write({"k.cl": SCALE})
    ours, theirs = pty.openpty()
    space = ["-Dblock_size_x=64", "-DEACH=1", "--space=OTHER=1..4000", "--budget=4000"]
    command = ["kernlint", "tune", *SCALED, *space, "--format=json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as tuner:
        shown = b""
        while b"] 5 of 4000" not in shown:
            shown += os.read(ours, 4096)
        tuner.send_signal(signal.SIGINT)
        result = json.load(tuner.stdout)
    assert tuner.returncode == 2 and 5 <= len(result["configurations"]) < 4000
    assert result["rejected"] == [] and "interrupted" in result["remarks"][-1]


def t1(parameters=None, conditions=()):
    def vector(name):
        return {
            "Name": name,
            "Type": "float",
            "MemoryType": "Vector",
            "FillType": "Random",
            "Size": "ProblemSize[0]",
        }

    parameters = parameters or {
        "block_size_x": "[16] + list(range(32, 65, 32))",
        "EACH": "[2**i for i in range(3)]",
    }
    problem = {
        "ConfigurationSpace": {
            "TuningParameters": [
                {"Name": k, "Type": "int", "Values": v} for k, v in parameters.items()
            ],
            "Conditions": [
                {"Expression": each, "Parameters": list(parameters)} for each in conditions
            ],
        },
        "KernelSpecification": {
            "Language": "OpenCL",
            "KernelName": "scale",
            "KernelFile": "k.cl",
            "GlobalSize": {"X": "1"},
            "LocalSize": {"X": "block_size_x"},
            "ProblemSize": [10000],
            "GridDivX": ["block_size_x", "EACH"],
            "Arguments": [
                vector("source"),
                vector("result"),
                {"Name": "factor", "Type": "float", "MemoryType": "Scalar", "FillValue": 0.5},
                {"Name": "count", "Type": "int32", "MemoryType": "Scalar", "FillValue": 10000},
            ],
        },
    }
    write({"case/k.cl": SCALE, "case/t1.json": json.dumps(problem)})
    return Path("case/t1.json")


def test_kernel_tuner_sees_the_same_space_and_takes_the_results(monkeypatch):
    # From a T1 file it always passes a list of constant memories, which its OpenCL part refuses.
    monkeypatch.setattr(OpenCLFunctions, "copy_constant_memory_args", lambda *_: None)
    path = t1(
        conditions=[
            "16 < block_size_x * EACH <= 128",
            "not (EACH == 2 and block_size_x // 32 == 1)",
        ]
    )
    _, theirs = tune_kernel_T1(path, device=0, strategy="brute_force", iterations=1)
    ours = json.loads(run("kernlint", "tune", path, "--format=t4", "--measure=9").stdout)
    jsonschema.validate(ours, file_utils.output_file_schema("results")[1])

    def correct(t4):
        return sorted(
            tuple(r["configuration"].items()) for r in t4["results"] if r["invalidity"] == "correct"
        )

    assert correct(ours) == correct(theirs) and len(correct(ours)) == 6
    assert ours["schema_version"] == theirs["schema_version"]
    assert ours["metadata"]["timeunit"] == theirs["metadata"]["timeunit"]
    for result in ours["results"]:
        assert (
            result["objectives"]
            == theirs["results"][0]["objectives"]
            == [result["measurements"][0]["name"]]
        )
    launches = {tuple(c["values"].values()): c["launch"] for c in tune(path)["configurations"]}
    assert launches[64, 2] == {"global": [79 * 64, 1, 1], "local": [64, 1, 1], "assumed": False}


def test_the_sizes_of_t1_buffers_are_checked():
    path = t1()
    path.write_text(path.read_text().replace("ProblemSize[0]", "ProblemSize[0] - max(EACH)"))
    t4 = json.loads(run("kernlint", "tune", path, "--format=t4", status=2).stdout)
    assert {result["invalidity"] for result in t4["results"]} == {"correctness"}


@pytest.mark.parametrize(
    "condition",
    [
        "A // B == -2 or A % B == 2",
        "A / B > 1.4 and not B == 2",
        "A % (6 / B) == 0",
        "-3 < A * B <= 6 != A",
        "(A if A > 0 else -A) ** 2 > max(B, 3, A) + abs(A)",
        "2**B & -A == 4 or min(A, B) * -1 > 3",
        "int(A / 2) == A // 2",
    ],
)
def test_conditions_mean_what_they_do_in_python(condition):
    lists = {
        "block_size_x": "[64]",
        "EACH": "[1]",
        "A": "range(7, -8, -2)",
        "B": "[b for b in (1, 2, 3, 4) if b != 1]",
    }
    found = values(tune(t1(lists, [condition]))["configurations"])
    points = [(a, b) for a in eval(lists["A"]) for b in eval(lists["B"])]
    wanted = [(a, b) for a, b in points if eval(condition, {"A": a, "B": b})]
    assert sorted(each[2:] for each in found) == sorted(wanted) and 0 < len(wanted) < len(points)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[16] +", "[__import__('os')] +", "cannot be read"),
        ("range(3)", "range(10**9)", "limit of 4096 values"),
        ("[16]", "[" + "(" * 500 + "16" + ")" * 500 + "]", "nested too deeply"),
        ('"OpenCL"', '"CUDA"', "only OpenCL"),
        ('"k.cl"', '"other.cl"', "no kernel file 'other.cl'"),
        ('"LocalSize"', '"Other"', "not a T1 file"),
        ("}}", "}", "not a T1 file"),
        ('"Scalar"', '"Vector"', "passes 0 scalars and 4 buffers, and 'scale' takes 2 and 2"),
    ],
)
def test_bad_t1(old, new, message):
    path = t1()
    path.write_text(path.read_text().replace(old, new))
    assert message in run("kernlint", "tune", path, status=2).stderr
