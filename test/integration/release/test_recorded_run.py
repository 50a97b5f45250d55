import shutil

import pytest
from conftest import copy_released, lint, loud

LAUNCHES = {
    "spread": ([262144], [128]),
    "overrun": ([1000], [50]),
    "stage": ([4096], [64]),
    "twice": ([8192], [32]),
}


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    copy_released("recording")


def report(*paths):
    return lint("report", *paths, "--launches=run.json", "--no-recover", status=1)


@pytest.mark.parametrize("paths", [[], ["cl"]])
def test_options_sizes_and_arguments_are_used(paths):
    result = report(*paths)
    kernels = {k["name"]: k for k in result["kernels"]}
    assert set(kernels) == {*LAUNCHES, "shifted", *(["never"] if paths else [])}
    for name, (items, group) in LAUNCHES.items():
        assert kernels[name]["launch"] == {"global": items, "local": group, "assumed": False}
        assert kernels[name]["assumed_values"] == []
    assert kernels["shifted"]["launch"]["global"] == [64, 32]
    assert kernels["spread"]["accesses"][0]["stride"] == "32 * step"
    found = {(rule, line) for rule, _, file, line in loud(result) if file == "cl/kernels.cl"}
    assert {
        ("uncoalesced-access", 3),
        ("global-out-of-bounds", 6),
        ("local-out-of-bounds", 9),
        ("aliased-restrict", 12),
    } <= found
    # Only its global offset keeps `shifted` inside its buffer.
    assert ("global-out-of-bounds", "error", "cl/kernels.cl", 16) not in loud(result)


def test_shares_weigh_by_the_count_of_launches():
    result = report()
    seconds = {k["name"]: k["estimated_seconds"] for k in result["kernels"]}
    shares = {f["kernel"]: f["share"] for f in result["findings"] if "share" in f}
    once = seconds["spread"] / seconds["overrun"]
    assert shares["spread"] / shares["overrun"] == pytest.approx(20 * once, rel=0.05)


def test_the_source_inside_serves_when_the_files_are_gone():
    shutil.rmtree("cl")
    assert ("global-out-of-bounds", "error", "run.json#1", 6) in loud(report())


def test_a_value_is_read_from_its_bytes():
    result = lint("confirm", "--launches=run.json", "--kernel=spread", "--all", "--device=pocl")
    assert "step=8" in "".join(result["kernels"][0]["run"]["arguments"]).replace(" ", "")
