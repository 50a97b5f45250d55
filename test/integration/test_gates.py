import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from conftest import DIVERGENT, GOOD, ROOT, STRIDED, git, lint, loud, run, write

NASTY = "::error <script>%0A`{0}`\x1b[31m,\n.cl"


def output(format_name, *arguments):
    return run("kernlint", ".", "--format", format_name, *arguments, status=None).stdout


def closed(schema):
    """The published schema allows later fields; this copy shows any that it does not describe."""
    if isinstance(schema, dict):
        extra = {"additionalProperties": False} if "properties" in schema else {}
        return {key: closed(value) for key, value in schema.items()} | extra
    return schema


@pytest.mark.parametrize("command", ["check", "report", "confirm"])
def test_json_fits_its_schema(command):
    write(
        {
            "a.cl": STRIDED + DIVERGENT,
            "b.cl": GOOD.replace("1;", "X;"),
            "c.cl": "kernel void k( {",
            "d.cl": f"#if 0\n{GOOD}#endif",
        }
    )
    result = lint(command, ".", ROOT / "examples/blur.cl", "missing.cl", status=2)
    assert {f["status"] for f in result["files"]} == {"analyzed", "assumed", "failed", "skipped"}
    jsonschema.validate(result, closed(json.loads((ROOT / "docs/output.schema.json").read_text())))


def test_sarif_meets_the_schema_and_github():
    git("init")
    write({"src/a b.cl": DIVERGENT, "src/blur.cl": (ROOT / "examples/blur.cl").read_text()})
    log = json.loads(run("kernlint", ".", "gone.cl", "--format=sarif", cwd="src", status=2).stdout)
    jsonschema.validate(
        log, json.loads((ROOT / "test/data/sarif/sarif-schema-2.1.0.json").read_text())
    )
    (only,) = log["runs"]
    rules = {rule["id"]: rule for rule in only["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert all(
            0 < len(rule[key]["text"]) <= 1024
            for key in ("shortDescription", "fullDescription", "help")
        )
    error, warning = only["results"]
    assert "## Why" in rules[error["ruleId"]]["help"]["markdown"]
    assert error["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/a%20b.cl"
    assert f"]({error['relatedLocations'][0]['id']})" in error["message"]["text"]
    assert warning["fixes"][0]["artifactChanges"][0]["replacements"]
    assert only["columnKind"] == "unicodeCodePoints"
    assert not only["invocations"][0]["executionSuccessful"]


def test_fingerprints_are_stable_and_distinct():
    def fingerprints():
        return [each["fingerprint"] for each in json.loads(output("gitlab"))]

    twice = DIVERGENT.replace("}", "  if (get_local_id(0) < 8) barrier(CLK_LOCAL_MEM_FENCE);\n}")
    write({"k.cl": twice})
    before = fingerprints()
    write({"k.cl": "\n\n" + twice.replace("barrier(", "barrier (\n")})
    assert fingerprints() == before
    assert len(set(before)) == 2


def test_github_and_gitlab():
    write({"k.cl": STRIDED})
    assert output("github").startswith(
        "::warning file=k.cl,line=2,endLine=2,col=3,endColumn=29,title=kernlint (uncoalesced-access)::'out["
    )
    (entry,) = json.loads(output("gitlab"))
    assert (entry["severity"], entry["check_name"], entry["location"]) == (
        "major",
        "uncoalesced-access",
        {"path": "k.cl", "lines": {"begin": 2}},
    )


@pytest.mark.parametrize("name", ["text", "concise", "json", "sarif", "github", "gitlab", "html"])
def test_text_stays_text(name):
    write(
        {
            NASTY: STRIDED.replace("* 16", "/* <script>%0A ::error `{0}` \x1b[31m */ * 16").replace(
                "1;", "X;"
            )
        }
    )
    text = output(name)
    assert "uncoalesced-access" in text
    assert "\x1b" not in text
    commands = re.findall(r"^\s*::.*", text, re.M)
    if name == "github":
        assert [each.split(",")[0] for each in commands] == [
            f"::{level} file=%3A%3Aerror <script>%250A`{{0}}`\ufffd[31m%2C%0A.cl"
            for level in ("warning", "notice")
        ]
        assert "<script>%250A ::error" in text
    else:
        assert not commands
    if name == "html":
        assert "<script" not in text
    if name == "sarif":
        assert "`{{0}}`" in json.loads(text)["runs"][0]["results"][0]["message"]["text"]
    if name in ("json", "gitlab"):
        assert "`{0}`" in str(json.loads(text))


def test_output_replaces_a_file_whole():
    write({"k.cl": STRIDED, "real.json": "old"})
    os.symlink("real.json", "link.json")
    os.link("real.json", "reader.json")
    assert output("json", "--output", "link.json") == ""
    assert json.loads(Path("real.json").read_text())["findings"]
    assert Path("reader.json").read_text() == "old"
    assert "cannot write" in run("kernlint", ".", "--output", "no/such", status=2).stderr
    assert sorted(os.listdir()) == ["k.cl", "link.json", "reader.json", "real.json"]


def test_a_baseline_gates_on_new_findings_only():
    write({"a.cl": STRIDED, "broken.cl": "kernel void k( {"})
    run("kernlint", ".", "--write-baseline", "base")
    write({"a.cl": "\n\n" + STRIDED.replace(" * ", "\n*"), "broken.cl": "\nkernel void k( {"})
    assert "in the baseline" in run("kernlint", ".", "--baseline", "base").stdout
    os.mkdir("sub")
    run("kernlint", "..", "--baseline", "../base", cwd="sub")
    write({"a.cl": STRIDED + DIVERGENT})
    assert [f[0] for f in loud(lint(".", "--baseline", "base", status=1))] == ["barrier-divergence"]
    write({"new.cl": "kernel void k( {"})
    run("kernlint", ".", "--baseline", "base", status=2)


def test_stale_entries_are_judged_only_for_files_that_were_checked():
    write({"a.cl": STRIDED, "b.cl": DIVERGENT})
    run("kernlint", ".", "--write-baseline", "base")
    write({"a.cl": GOOD})
    assert "remarks" not in lint("b.cl", "--baseline", "base", status=0)
    assert "remarks" not in lint("b.cl", "--baseline", "base", "--select", "performance", status=0)
    (remark,) = lint(".", "--baseline", "base", status=0)["remarks"]
    assert remark.startswith("stale in the baseline: uncoalesced-access")
    run("kernlint", "a.cl", "--write-baseline", "base")
    assert "remarks" not in lint(".", "--baseline", "base", status=0)


def test_baselines_merge_in_git():
    def commit(files):
        write(files)
        run("kernlint", ".", "--write-baseline", "base")
        git("add", ".")
        git("commit", "-m", "change")

    git("init", "-b", "main")
    commit({"a.cl": STRIDED, "b.cl": STRIDED})
    git("checkout", "-b", "side")
    commit({"a.cl": GOOD})
    git("checkout", "main")
    commit({"b.cl": STRIDED.replace("16", "32")})
    git("merge", "side", "--no-edit")
    assert "remarks" not in lint(".", "--baseline", "base", "--max-regression", 0, status=0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"kernlint_baseline":2}', "its version is 2"),
        ("<<<<<<< HEAD", "merge conflict"),
        (GOOD, "base:1:"),
    ],
)
def test_a_bad_baseline_is_an_error_and_is_kept(text, message):
    write({"a.cl": GOOD, "base": text})
    for flag in ("--baseline", "--write-baseline"):
        assert message in run("kernlint", ".", flag, "base", status=2).stderr
    assert Path("base").read_text() == text


SHADE = """kernel void shade(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  float v = in[i];
  for (int k = 0; k < 64; ++k)
    v = v * v + 1;
  out[i] = v;
}
"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("in[i]", "in[i * 8]", 3), ("v * v", "sin(v) * cos(v)", 5), ("k < 64", "k < 640", 5)],
)
def test_the_cost_gate_names_the_line(old, new, line):
    gate = (".", "--baseline", "base", "--ignore", "uncoalesced-access", "--max-regression")
    write({"k.cl": SHADE})
    run("kernlint", ".", "--write-baseline", "base")
    write({"k.cl": SHADE.replace("v", "value").replace("valueoid", "void")})
    lint(*gate, "0", status=0)
    write({"k.cl": SHADE.replace(old, new)})
    assert loud(lint(*gate, "10%", status=1)) == [("cost-regression", "error", "k.cl", line)]
    lint(*gate, "5000", status=0)


TALLY = """// The guard says that a group is larger than the array.
kernel void tally(global const float *samples, global float *scaled) {
  local int seen[4];
  int item = get_global_id(0), lane = get_local_id(0);
  if (lane < 4) seen[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  float sample = samples[item];
  // count
  barrier(CLK_LOCAL_MEM_FENCE);
  scaled[item] = sample * seen[lane & 3];
}
"""


def test_the_cost_gate_blames_the_strided_load_and_not_the_local_atomic():
    write({"k.cl": TALLY})
    run("kernlint", ".", "--write-baseline", "base")
    strided = TALLY.replace("samples[item]", "samples[item * 16]")
    write({"k.cl": strided.replace("// count", "atomic_inc(&seen[lane & 3]);")})
    found = loud(lint(".", "--baseline", "base", "--max-regression", 10, status=1))
    assert [line for rule, _, _, line in found if rule == "cost-regression"] == [7]


def test_the_example_on_the_cost_gates_page():
    page = run("kernlint", "explain", "cost-regression").stdout
    bad, good = re.findall(r"```c\n(.*?)```", page, re.S)
    write({"k.cl": good})
    run("kernlint", ".", "--write-baseline", "base")
    write({"k.cl": bad})
    assert (
        "cost-regression"
        in run("kernlint", ".", "--baseline", "base", "--max-regression", 20, status=1).stdout
    )


def test_the_action_and_the_gitlab_job():
    write({"a b/k.cl": STRIDED})
    inputs = {"ARGS": ". --target\namd-rdna", "SARIF": "out $(touch ran).sarif"}
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    for step, status in zip(steps, (0, 1), strict=True):
        done = run(
            "bash", "-eo", "pipefail", "-c", step["run"], env=os.environ | inputs, status=status
        )
    assert done.stdout.startswith("::warning file=a b/k.cl")
    assert "amd-rdna" in Path(inputs["SARIF"]).read_text()

    snippet = re.search(
        r"```yaml\n(kernlint:.*?)```", (ROOT / "docs/integrations.md").read_text(), re.S
    )
    job = yaml.safe_load(snippet[1])["kernlint"]
    run("sh", "-ec", "\n".join(job["script"]), status=1)
    assert json.loads(Path(job["artifacts"]["reports"]["codequality"]).read_text())
