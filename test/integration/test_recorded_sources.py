"""From a recording back to the project's files, and to a configuration for them."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from conftest import lint, loud, record_script, run, write

HELPER = "size_t place(int step) {\n  return get_global_id(0) * step;\n}\n"
SPREAD = """// Fills every few elements.
kernel void spread(global TYPE *out, int step) {
  size_t i = place(step);
  out[i] = 1; // NOLINT(narrow-access)
}
"""


def recording(source):
    launch = {"kernel": "spread", "count": 1, "global": [1 << 20], "local": [64], "offset": [0]}
    launch["arguments"] = [{"buffer": 1 << 30}, {"value": [16, 0, 0, 0]}]
    program = {"source": source, "options": "", "folder": ".", "launches": [launch]}
    return json.dumps({"format_version": 2, "command": [], "folders": [], "programs": [program]})


BUILT = HELPER + SPREAD.replace("TYPE", "float")
ONE_LINE = " ".join(line.split("//")[0].strip() for line in BUILT.splitlines())
QUOTED = "".join(f'  "{line}\\n"\n' for line in BUILT.splitlines())
TEMPLATE = SPREAD.replace("{", "{{").replace("}", "}}").replace("TYPE", "{kind}")


@pytest.mark.parametrize(
    ("files", "source", "place"),
    [
        ({"a.cl": HELPER, "b.cl": SPREAD}, BUILT, ("b.cl", 4)),
        ({"a.cl": BUILT}, ONE_LINE, ("a.cl", 7)),
        ({"host.cpp": f"auto text = STRINGIFY(\n{BUILT});"}, ONE_LINE, ("host.cpp", 8)),
        ({"host.c": f"const char *text =\n{QUOTED};"}, BUILT, ("host.c", 8)),
        ({"host.py": f'import os\ntext = f"""\n{TEMPLATE}"""'}, BUILT, ("host.py", 6)),
        ({"k.opencl": f'R"(\n{BUILT})"'}, "#define X\n" + BUILT, ("k.opencl", 8)),
        (
            {"other.cl": "kernel void spread(global float *out, int step) {\n  *out = step;\n}"},
            BUILT,
            ("run.json#1", 7),
        ),
    ],
    ids=["blank", "joined", "stringified", "lines", "template", "raw", "look-alike"],
)
def test_a_finding_points_at_its_source(files, source, place):
    write({**files, "run.json": recording(source)})
    assert [each[2:] for each in loud(lint("--launches=run.json"))] == [place]


def test_a_helper_in_another_host_file_and_a_comment():
    helper = HELPER.replace("size_t place(int step)", "void put(global float *out, int step)")
    helper = helper.replace("return get_global_id(0) * step", "out[get_global_id(0) * step] = 1")
    kernel = "kernel void spread(global float *out, int step) {\n  put(out, step);\n}\n"
    write(
        {
            "common.py": f'PUT = """\n{helper}"""',
            "k.cl": kernel,
            "run.json": recording(helper + kernel),
        }
    )
    assert [each[2:] for each in loud(lint("--launches=run.json"))] == [("common.py", 3)]
    hidden = helper.replace("  out[", "  // NOLINTNEXTLINE\n  out[")
    indented = hidden.replace("\n", "\n        ")
    write({"common.py": f'PUT = """\n{indented}"""', "run.json": recording(hidden + kernel)})
    assert loud(lint("--launches=run.json")) == []


TILED = """#include "sizes.h"
kernel void tiled(global TYPE *out, global const TYPE *bias, float2 gain) {
  local TYPE t[TILE];
  t[get_local_id(0)] = out[place(ONE)] * gain.y;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[place(ONE)] = t[TILE - 1 - get_local_id(0)] + (bias ? bias[0] : 0);
}
"""


@pytest.fixture
def configured():
    write({"cl/helper.cl": HELPER, "cl/spread.cl": SPREAD, "cl/tiled.cl": TILED})
    write({"include/sizes.h": "#define ONE 1\n"})
    script = """
        import os
        def paste(name, options):
            text = "#define TYPE float\\n" + open("cl/helper.cl").read() + open(name).read()
            return cl.Program(context, text).build(f"-I {os.getcwd()}/include {options}")
        paste("cl/spread.cl", "").spread(queue, (1 << 18,), (64,), room(1 << 22), np.int32(16))
        for tile in (32, 128):
            gain = np.array([1, 0.5], np.float32)
            paste("cl/tiled.cl", f"-DTILE={tile}").tiled(queue, (1024,), (tile,), room(1024), None, gain)
        cl.Program(context, "kernel void made" + "(global int *a) { *a = 1; }").build().made(queue, (1,), None, room(1))
    """
    record_script(script, "--contents")
    recorded = loud(lint("--launches=run.json"))
    run("kernlint", "init", "--launches=run.json")
    Path("run.json").unlink()
    return recorded


def test_a_configuration_gives_what_the_recording_gave(configured, tmp_path_factory):
    text = Path(".kernlint.toml").read_text()
    assert str(Path.cwd()) not in text and "site-packages" not in text
    assert "whole launch: made" in text
    launches = tomllib.loads(text)["launch"]
    assert sorted((each["kernel"], each["local"]) for each in launches) == [
        ("spread", [64]),
        ("tiled", [32]),
        ("tiled", [128]),
    ]
    moved = shutil.copytree(".", tmp_path_factory.mktemp("moved") / "copy")
    result = lint("report", "cl", "--no-recover", cwd=moved, status=1)
    assert loud(result) == configured == [("uncoalesced-access", "warning", "cl/spread.cl", 4)]
    assert [(k["launch"]["assumed"], k["assumed_values"]) for k in result["kernels"]] == [
        (False, [])
    ] * 3


def test_it_outlives_edits(configured):
    renamed = SPREAD.replace("int step)", "int gap, int more)").replace("(step)", "(1)")
    write({"cl/spread.cl": renamed, "cl/tiled.cl": TILED.replace("TILE - 1 -", "TILE -")})
    result = lint("cl", "--select=correctness", status=1)
    assert ("local-out-of-bounds", "error", "cl/tiled.cl", 6) in loud(result)
    assert {each[2] for each in loud(result)} == {"cl/tiled.cl"}


def test_a_recording_of_no_file_here_writes_nothing():
    write({"run.json": recording(BUILT)})
    assert "no kernel of" in run("kernlint", "init", "--launches=run.json", status=2).stderr
    assert not Path(".kernlint.toml").exists()


def test_a_launch_for_a_variant_that_no_build_has():
    write({"k.cl": BUILT, ".kernlint.toml": '[[launch]]\nkernel = "spread"\nvariant = "big"\n'})
    assert "no [[build]] has a variant 'big'" in run("kernlint", "k.cl", status=2).stderr
