import tomllib
from pathlib import Path

import pytest
from conftest import GOOD, STRIDED, copy_released, lint, run, write

PROFILES = ["printed.toml", "calibrated.toml", "based.toml"]


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    copy_released("profiles")


def kernel(profile):
    launch = ("--global=16777216", "--local=64")
    (only,) = lint("report", "k.cl", "--target", profile, *launch)["kernels"]
    return only


def figures(profile):
    return profile["measured"] | profile["published"] | profile["guessed"]


@pytest.mark.parametrize("name", PROFILES)
def test_every_key_is_kept(name):
    given = tomllib.loads(Path(name).read_text())
    loaded = tomllib.loads(run("kernlint", "targets", name).stdout)
    for key in given.keys() - {"base", "format_version"}:
        if isinstance(given[key], dict):
            assert given[key].items() <= loaded[key].items()
        else:
            assert given[key] == loaded[key]


@pytest.mark.parametrize("name", PROFILES)
def test_lanes_and_bandwidth_have_their_effect(name):
    text = Path(name).read_text()
    given = tomllib.loads(text)
    write({"k.cl": GOOD.replace("float4", "float")})
    before = kernel(name)
    assert before["target"] == given["name"]
    assert before["accesses"][0]["predicted"]["requests"] == 16777216 / figures(given)["lanes"]
    write({name: text.replace("bandwidth_gb_s = ", "bandwidth_gb_s = 0.01 # ")})
    assert kernel(name)["estimated_seconds"] > 10 * before["estimated_seconds"]


def test_a_base_gives_the_other_figures_as_guesses():
    base = figures(tomllib.loads(run("kernlint", "targets", "amd-rdna").stdout))
    own = figures(tomllib.loads(Path("based.toml").read_text()))
    loaded = tomllib.loads(run("kernlint", "targets", "based.toml").stdout)
    assert figures(loaded) == base | own
    assert base.keys() - own.keys() <= loaded["guessed"].keys()


def test_macros_and_words():
    write(
        {
            "k.cl": "#if BOARD != 7 || defined cl_khr_fp64 || defined cl_khr_fp16\n#error\n#endif\n"
            + STRIDED
        }
    )
    result = lint("k.cl", "--target=based.toml", "--no-recover", status=1)
    (found,) = (f for f in result["findings"] if f["rule"] == "uncoalesced-access")
    assert "bundle" in str(found)
    assert "parcel" in str(found)
