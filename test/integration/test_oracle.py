"""Oclgrind runs the kernels as they are written, and has to agree on which are at fault."""

import re

import pytest
from conftest import ROOT, lint, run, write

SIZES = {"float": 4, "uint": 4, "uchar": 1}


@pytest.mark.parametrize(
    ("case", "rule", "complaint"),
    [
        ("edge-tile-loaded-whole", "global-out-of-bounds", "Invalid read"),
        ("guard-covers-first-of-four", "global-out-of-bounds", "Invalid read"),
        ("guard-covers-store-not-load", "global-out-of-bounds", "Invalid read"),
        ("vector-cast-at-odd-pitch", "misaligned-access", "not aligned"),
        ("local-slots-past-the-end-left-unset", "uninitialized-local", "Uninitialized value"),
        ("guard-covers-first-of-four-fixed", None, None),
        ("vector-cast-at-odd-pitch-fixed", None, None),
        ("local-slots-past-the-end-left-unset-fixed", None, None),
        ("halving-tree-in-groups-of-128", None, None),
    ],
)
def test_oclgrind_agrees(case, rule, complaint):
    path = ROOT / f"test/data/field/cases/{case}.cl"
    text = path.read_text()
    flags, buffers = (re.search(f"// {key}:(.*)", text)[1].split() for key in ("args", "buffers"))
    given = dict(word.split("=") for word in flags + buffers if "=" in word)
    name, parameters = re.search(r"void (\w+)\((.*)\)", text).groups()
    lines = [str(path), name]
    for flag in ("--global", "--local"):
        lines.append(" ".join([*flags[flags.index(flag) + 1].split(","), "1", "1"][:3]))
    for parameter in parameters.split(","):
        kind, pointer, formal = re.search(r"(\w+) (\*?)(\w+)$", parameter).groups()
        fill = "" if "__local" in parameter else " fill=1"
        lines.append(
            f"<size={int(given[formal]) * SIZES[kind]}{fill}>"
            if pointer
            else f"<size=4> {given[formal]}"
        )
    write({"case.sim": "\n".join(lines) + "\n"})
    seen = run(
        "oclgrind-kernel", "--uninitialized", "--build-options", "-cl-opt-disable", "case.sim"
    ).stderr
    found = lint(path, "--select=correctness", *flags, *(f"--buffer={each}" for each in buffers))
    assert {f["rule"] for f in found["findings"]} == ({rule} if rule else set())
    assert complaint in seen if complaint else not seen
