from pathlib import Path

import pytest
from conftest import copy_released, lint, loud, write


@pytest.fixture(autouse=True, params=[".kernlint.toml", "pyproject.toml"])
def config(request, in_empty_folder):
    copy_released("config")
    (other,) = {".kernlint.toml", "pyproject.toml"} - {request.param}
    Path(other).unlink()
    return Path(request.param)


def rules(result):
    return {f["rule"] for f in result["findings"]}


def test_targets_and_excludes():
    result = lint(".", status=1)
    assert result["targets"] == ["amd-cdna", "board"]
    assert sorted(f["path"] for f in result["files"] if f["path"].endswith(".cl")) == [
        "faults.cl",
        "scale.cl",
    ]


def test_select_ignore_and_severity():
    configured = lint(".", status=1)
    assert ("barrier-divergence", "warning", "faults.cl", 6) in loud(configured)
    assert "uncoalesced-access" in rules(configured)
    assert not {"write-race", "implicit-double"} & rules(configured)
    bare = lint("faults.cl", "--isolated", "--global=512,256", "--local=64,2")
    assert ("barrier-divergence", "error", "faults.cl", 6) in loud(bare)
    assert {"write-race", "implicit-double"} <= rules(bare)


def test_build_options_and_variants():
    # Each file has an #error for options that are missing, or that are the other's.
    result = lint("report", "scale.cl", "faults.cl", "--no-recover", status=1)
    assert [f["status"] for f in result["files"]] == ["analyzed"] * 2
    loads = {
        k["case"]: a["predicted"]
        for k in result["kernels"]
        for a in k["accesses"]
        if (k["name"], k["target"], a["kind"]) == ("scale", "board", "load")
    }
    assert {case: n["transactions"] / n["ideal"] for case, n in loads.items()} == {
        "near": 1,
        "far": 2,
    }


def test_launches():
    write({"other.cl": "kernel void other(global int *out) { out[get_global_id(0)] = 0; }"})
    kernels = {k["name"]: k for k in lint("report", ".")["kernels"]}
    assert kernels["scale"]["launch"] == {"global": [65536], "local": [128], "assumed": False}
    assert kernels["halve"]["launch"] == {"global": [512, 256], "local": [64, 2], "assumed": False}
    assert kernels["other"]["launch"]["assumed"]


def test_arguments_and_buffers(config):
    overrun = ("global-out-of-bounds", "error", "scale.cl", 8)
    assert overrun in loud(lint("scale.cl"))
    config.write_text(config.read_text().replace("out = 65536", "out = 65541"))
    assert overrun not in loud(lint("scale.cl"))
    run = lint("confirm", "scale.cl", "--all", "--device=pocl", "--target=generic")["kernels"][0][
        "run"
    ]
    assert "gains=0.5,0.25,2,1" in "".join(run["arguments"]).replace(" ", "")
