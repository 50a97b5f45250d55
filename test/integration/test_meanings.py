"""Fixes that make a kernel compute what its author meant, and so something else than before."""

from pathlib import Path

import pytest
from conftest import lint, run, write

HEAD = "kernel void k(global float2 *out, global int2 *key, global uchar2 *low, uint n) {\n"


def fixed(statement, *flags):
    write({"k.cl": f"{HEAD}  uint i = get_global_id(0);\n  {statement}\n}}\n"})
    done = run("kernlint", "fix", "k.cl", "--select=correctness", *flags, status=None)
    return Path("k.cl").read_text().splitlines()[2].strip(), done.stderr


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("out[i] = (1.0f, n);", "out[i] = (float2)(1.0f, n);"),
        ("low[i] = (1, 2);", "low[i] = (uchar2)(1, 2);"),
        ("out[i] = key[i] & 1 ? out[i] : 0;", "out[i] = (key[i] & 1) != 0 ? out[i] : 0;"),
        ("out[i] = any(key[i] & 2);", "out[i] = any((key[i] & 2) != 0);"),
        (
            "low[i] = select(low[i], ~low[i], low[i] >> 7);",
            "low[i] = select(low[i], ~low[i], (low[i] >> 7) != (char)0);",
        ),
        ("out[i].x = (i - 4) * 0.5f;", "out[i].x = (int)(i - 4) * 0.5f;"),
        ("out[i].x = get_local_id(0) - 4;", "out[i].x = (ptrdiff_t)(get_local_id(0) - 4);"),
    ],
)
def test_the_one_right_edit_is_made_on_request(before, after):
    assert fixed(before)[0] == before
    assert fixed(before, "--unsafe")[0] == after
    assert lint("k.cl", "--select=correctness")["findings"] == []


@pytest.mark.parametrize(
    "statement",
    [
        "out[i] = (1.0f, 2.0f, n);",
        "out[i] = select(out[i], -out[i], (int2)(n > i));",
        "key[i].x = max(i - 1, 0u);",
    ],
)
def test_a_doubtful_edit_is_not(statement):
    assert fixed(statement, "--unsafe")[0] == statement
    assert len(lint("k.cl", "--select=correctness")["findings"]) == 1


def test_no_run_can_verify_one():
    text, told = fixed("out[i] = (1.0f, n);", "--unsafe", "--verify")
    assert (text, "it is meant to change the results" in told) == ("out[i] = (1.0f, n);", True)
