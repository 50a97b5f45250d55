import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from conftest import ROOT, lint, loud, run, write

HERE = Path(__file__).parent
HELPER = "// What both kernels share, long enough to be told from any other file's first lines.\nsize_t place(int step) {\n  return get_global_id(0) * step;\n}\n"
KERNELS = """kernel void rare(global float4 *out, int step) {
  out[place(step * STEP)] = 1;
}
kernel void often(global float4 *out, int step) {
  out[place(step) * 2] = 2;
}
"""


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    program = tmp_path_factory.mktemp("host") / "host"
    run("clang++-19", "-std=c++20", HERE / "host.cpp", "-lOpenCL", "-o", program)
    return program


@pytest.fixture(autouse=True)
def sources(in_empty_folder):
    write({"cl/helper.cl": HELPER, "cl/kernels.cl": KERNELS})


def record(host, *arguments, status=0):
    return run("kernlint", "record", "--output", "run.json", "--", host, *arguments, status=status)


def counts():
    totals = {}
    for program in json.loads(Path("run.json").read_text())["programs"]:
        for launch in program["launches"]:
            totals[launch["kernel"]] = totals.get(launch["kernel"], 0) + launch["count"]
    return totals


def test_findings_map_back_and_rank_by_share(host):
    assert record(host, "plain", status=7).stdout == "done\n"
    result = lint("report", "--launches", "run.json")
    assert [
        (f["kernel"], f["location"]["file"], f["location"]["line"]) for f in result["findings"]
    ] == [
        ("often", "cl/kernels.cl", 5),
        ("rare", "cl/kernels.cl", 2),
    ]
    assert result["findings"][0]["share"] > 0.8
    assert [(k["launch"], k["assumed_values"]) for k in result["kernels"]] == [
        ({"global": [262144], "local": [64], "assumed": False}, [])
    ] * 2
    confirmed = lint("confirm", "--device", "pocl", "--launches", "run.json")
    assert {f["confirmation"]["verdict"] for f in confirmed["findings"]} == {"confirmed"}


def test_a_recording_outlives_edits_and_moves(host, tmp_path_factory):
    record(host, "plain", status=7)
    write({"cl/kernels.cl": "\n\n" + KERNELS})
    moved = shutil.copytree(".", tmp_path_factory.mktemp("moved") / "copy")
    assert [f[2:] for f in loud(lint("--launches", "run.json", cwd=moved))] == [
        ("cl/kernels.cl", 4),
        ("cl/kernels.cl", 7),
    ]
    write({"cl/kernels.cl": KERNELS.replace("step * STEP", "1").replace("(step) * 2", "(1)")})
    today = lint("report", "cl/kernels.cl", "--launches", "run.json", status=0)
    assert not any(k["launch"]["assumed"] for k in today["kernels"])
    shutil.rmtree("cl")
    assert {f[2] for f in loud(lint("--launches", "run.json"))} == {"run.json#1"}


def test_threads_child_processes_and_a_crash(host):
    record(host, "threads")
    assert counts() == {"rare": 4000}
    record("sh", "-c", f"{host} threads & {host} crash; wait; kill -TERM $$", status=143)
    assert counts() == {"rare": 4001}


def test_many_launches_are_merged(host):
    record(host, "flood")
    assert counts() == {"rare": 100_000}
    assert Path("run.json").stat().st_size < 10_000


def test_a_binary_is_matched_to_its_source_or_listed(host):
    record("sh", "-c", f"{host} save && {host} load")
    assert counts() == {"rare": 1}
    assert len(lint("report", "--launches", "run.json")["kernels"]) == 1
    assert "no source passed by for rare" in record(host, "load").stderr
    assert "no source, so not analysed: rare" in run("kernlint", "--launches", "run.json").stdout


def test_command_buffers_and_a_pointer_with_no_value(host):
    optional = "kernel void optional(global float *a) { if (a) a[get_global_id(0)] = 1; }"
    write({"cl/kernels.cl": optional})
    record(host, "replay")
    assert counts() == {"optional": 3}
    assert loud(lint("--launches", "run.json", "--select", "correctness", status=0)) == []


LAYER = b"""
#include <CL/cl_layer.h>
cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *needed) {
  if (value) *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}
cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *below, cl_uint *own, const cl_icd_dispatch **table) {
  *own = count, *table = below;
  return CL_SUCCESS;
}
"""


def shared_library(name, source):
    run("clang-19", "-w", "-shared", "-x", "c", "-", "-o", name, input=source)
    return os.path.abspath(name)


def test_a_child_is_followed_behind_another_layer(host, monkeypatch):
    monkeypatch.setenv("OPENCL_LAYERS", shared_library("other.so", LAYER))
    record(host, "parent", f"{host} once")
    assert counts() == {"rare": 1}


def test_a_loader_that_rejects_the_layer_is_named():
    opens = "import ctypes, os; ctypes.CDLL(os.environ['OPENCL_LAYERS'])"
    assert "layer and rejected it" in record(sys.executable, "-c", opens, status=2).stderr


@pytest.mark.parametrize("python", ["/usr/bin/python3", sys.executable], ids=["debian", "pypi"])
def test_pyopencl_with_a_warm_cache(python, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    shutil.copy(ROOT / "examples/host.py", ".")
    run(python, "host.py")
    record(python, "host.py")
    result = lint("report", "--launches", "run.json")
    assert not any(k["launch"]["assumed"] for k in result["kernels"])
    ((rule, _, file, line),) = loud(result)
    assert (rule, file) == ("uncoalesced-access", "host.py")
    assert "image[" in Path("host.py").read_text().splitlines()[line - 1]


def test_what_cannot_be_recorded_is_said(monkeypatch):
    assert "launched no kernel" in record("true").stderr
    assert "cannot run 'no-such-program'" in record("no-such-program", status=2).stderr
    assert (
        "cannot write"
        in run("kernlint", "record", "-o", "no/such.json", "--", "true", status=2).stderr
    )
    old = shared_library("old.so", b"int clGetPlatformIDs(void) { return -1001; }")
    monkeypatch.setenv("LD_PRELOAD", old)
    assert "no layer support" in record("true", status=2).stderr
    assert not Path("run.json").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "parse error"),
        ('{"format_version": 3}', "format_version is 3"),
        ("[]", "not a recording"),
    ],
)
def test_a_bad_recording_is_an_error(text, message):
    write({"run.json": text})
    assert message in run("kernlint", "--launches", "run.json", status=2).stderr


def test_one_buffer_for_two_arguments():
    host = """
import pyopencl as cl
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
one, other = (cl.Buffer(queue.context, 0, 1 << 16) for _ in range(2))
program = cl.Program(queue.context, open("k.cl").read()).build()
for kernel in program.all_kernels():
    kernel(queue, (1024,), (64,), one, other if kernel.function_name == "apart" else one)
queue.finish()
"""
    bad, good = re.findall(
        r"```c\n(.*?)```", run("kernlint", "explain", "aliased-restrict").stdout, re.S
    )
    shift = good.replace("twice", "shift").replace(
        "in[get_global_id(0)]", "in[get_global_id(0) + 1]"
    )
    write({"k.cl": bad + good.replace("twice", "plain") + bad.replace("twice", "apart") + shift})
    record("/usr/bin/python3", "-c", host)
    found = lint("--launches", "run.json", "--select", "correctness")["findings"]
    assert [(f["kernel"], f["rule"]) for f in found] in (
        [("twice", "aliased-restrict"), ("shift", "missing-barrier")],
        [("shift", "missing-barrier"), ("twice", "aliased-restrict")],
    )
    assert "'in' and 'out' were given the same buffer" in str(found)
