import json
from pathlib import Path

import pytest
from conftest import copy_released, lint, loud, run

GATE = (".", "--baseline", "baseline.jsonl")


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    copy_released("baseline")


def entries(field):
    lines = Path("baseline.jsonl").read_text().splitlines()
    return [entry for entry in map(json.loads, filter(None, lines)) if field in entry]


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def accepted_rules(result):
    """Rules that came later may report what they like."""
    known = {entry["rule"] for entry in entries("rule")}
    return [each for each in loud(result) if each[0] in known]


def test_each_accepted_finding_stays_hidden():
    count = sum(entry["count"] for entry in entries("rule"))
    assert len(accepted_rules(lint(".", status=2))) == count
    result = lint(*GATE, "--fail-on=never", status=0)
    assert accepted_rules(result) == []
    assert result["in_baseline"] == count
    assert not [each for each in result.get("remarks", []) if "stale" in each]


def test_one_more_of_the_same_is_new():
    edit("stall.cl", "}", "  if (get_local_id(0) < 4)\n    barrier(CLK_LOCAL_MEM_FENCE);\n}")
    assert accepted_rules(lint(*GATE, status=1)) == [("barrier-divergence", "error", "stall.cl", 8)]


def test_a_cured_finding_is_stale():
    edit("gather.cl", "i * STEP", "i")
    assert any("stale" in each and "gather.cl" in each for each in lint(*GATE)["remarks"])


@pytest.mark.parametrize("partly_rewritten", [False, True])
def test_costs_from_another_model_give_a_remark_and_no_regression(partly_rewritten):
    if partly_rewritten:
        run("kernlint", "gather.cl", "--write-baseline", "baseline.jsonl")
    edit("square.cl", "k < 16", "k < 16000")
    result = lint(*GATE, "--max-regression=10", "--kernel=square")
    assert "cost-regression" not in {f["rule"] for f in result["findings"]}
    assert any("priced by another model" in each for each in result["remarks"])


def test_rewriting_keeps_the_findings_and_arms_the_gate():
    findings, costs = entries("rule"), entries("seconds")
    run("kernlint", "square.cl", "--write-baseline", "baseline.jsonl")
    for each in findings + [each for each in costs if each["file"] != "square.cl"]:
        assert any(each.items() <= kept.items() for kept in entries("file"))
    run("kernlint", ".", "--write-baseline", "baseline.jsonl")
    for each in findings:
        assert any(each.items() <= kept.items() for kept in entries("rule"))
    assert len(entries("seconds")) == len(costs)
    assert "remarks" not in lint(*GATE, "--max-regression=0", status=0)
    edit("square.cl", "k < 16", "k < 16000")
    result = lint(*GATE, "--max-regression=10", status=1)
    assert ("cost-regression", "error", "square.cl", 5) in loud(result)
