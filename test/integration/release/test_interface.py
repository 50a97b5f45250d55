import re
import tomllib

import pytest
from conftest import DIVERGENT, GOOD, RELEASED, lint, run, write

PROMISED = tomllib.loads((RELEASED / "interface.toml").read_text())


@pytest.fixture(autouse=True)
def kernels(in_empty_folder):
    write({"clean.cl": GOOD, "faulty.cl": DIVERGENT, "broken.cl": "kernel void k( {"})


def rows(command):
    return [line.split() for line in run("kernlint", command).stdout.splitlines()[1:]]


def flags_of(*command):
    """Each flag in the help, as `--name`, or as `--name=` if it takes a value."""
    text = run("kernlint", *command, "--help").stdout
    return {
        name + "=" * bool(value)
        for names, value in re.findall(r"^ +(-[\w,-]+)( [A-Z])?", text, re.M)
        for name in names.split(",")
    }


def test_the_tools_own_flags():
    assert set(PROMISED["flags"]) <= flags_of()
    assert re.match(r"kernlint \d", run("kernlint", "--version").stdout)


@pytest.mark.parametrize("command", PROMISED["commands"])
def test_commands_keep_their_flags(command):
    assert f"kernlint {command}" in run("kernlint", command, "--help").stdout
    assert set(PROMISED["commands"][command]) <= flags_of(command)


def test_build_options():
    options = " ".join(PROMISED["build_options"])
    write(
        {
            "k.cl": "#include <b.h>\n#if A + B + C != 3 || defined GONE || __OPENCL_C_VERSION__ != 200\n#error\n#endif\n"
            + GOOD
        }
    )
    write({"headers/b.h": "#define B 1", "c.h": "#define C 1"})
    for words in (options.split(), ["--build-options", options]):
        result = lint("k.cl", "--no-recover", "--fail-on=never", *words, status=0)
        assert result["files"][0]["status"] == "analyzed"


@pytest.mark.parametrize("group", PROMISED["rules"])
def test_rules_keep_their_ids_and_groups(group):
    ids = PROMISED["rules"][group]
    assert set(ids) <= {row[0] for row in rows("rules") if row[1] == group}
    run("kernlint", "clean.cl", "--fail-on=never", "--select", group, "--ignore", ",".join(ids))
    for each in ids:
        assert each in run("kernlint", "explain", each).stdout


def test_targets_keep_their_names():
    names = PROMISED["targets"]
    assert set(names) <= {row[0] for row in rows("targets")}
    assert lint("clean.cl", *(f"--target={each}" for each in names))["targets"] == names


@pytest.mark.parametrize(("name", "mark"), PROMISED["formats"].items())
def test_formats(name, mark):
    text = run("kernlint", "faulty.cl", "--format", name, status=1).stdout
    assert "barrier-divergence" in text
    assert mark in text


@pytest.mark.parametrize(("words", "status"), PROMISED["exits"].items())
def test_exit_status(words, status):
    run("kernlint", *words.split(), status=status)
