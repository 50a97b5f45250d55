import csv
import shutil
from pathlib import Path

import pytest
from conftest import DIVERGENT, GOOD, ROOT, STRIDED, lint, loud, run, write

STEPPED = GOOD.replace("(0)]", "(0) * STEP]")
COUNTED = "kernel void fill(global float4 *out, int step) { out[get_global_id(0) * step] = 1; }\n"


def test_the_nearest_file_wins_and_flags_outrank_it():
    write(
        {
            ".kernlint.toml": 'targets = ["amd-rdna"]\n[[build]]\noptions = "-DSTEP=16"\n',
            "a/pyproject.toml": '[tool.kernlint]\n[[tool.kernlint.build]]\noptions = "-DSTEP=1"\n',
            "b/pyproject.toml": "[tool.other]\nbroken = \n",
            "a/k.cl": STEPPED,
            "b/k.cl": STEPPED,
        }
    )
    result = lint(".")
    assert [f[2] for f in loud(result)] == ["b/k.cl"]
    assert result["targets"] == ["generic", "amd-rdna"]
    assert loud(lint(".", "-DSTEP=1")) == []
    assert loud(lint("k.cl", cwd="b"))[0][2] == "k.cl"
    assert len(loud(lint(".", "--config", ".kernlint.toml"))) == 2
    assert lint("b", "--isolated")["files"][0]["status"] == "assumed"


def test_rules_severities_and_excludes():
    config = 'exclude = ["vendor/", "*.gen.cl"]\nignore = ["barrier-divergence"]\n[severity]\nuncoalesced-access = "error"\n'
    write(
        {
            ".kernlint.toml": config,
            "a.cl": STRIDED + DIVERGENT,
            "vendor/b.cl": STRIDED,
            "x/c.gen.cl": STRIDED,
        }
    )
    assert loud(lint(".")) == [("uncoalesced-access", "error", "a.cl", 2)]
    assert [f[0] for f in loud(lint(".", "--select", "barrier-divergence"))] == [
        "barrier-divergence"
    ]
    assert len(lint("vendor/b.cl")["files"]) == 1
    assert lint("vendor/b.cl", "x/c.gen.cl", "--force-exclude", status=0)["files"] == []


def test_variants_preludes_and_launches():
    config = """
[[build]]
files = "stepped.cl"
preludes = ["inc/first.h"]
variants = { dense = "-DN=1", sparse = "-DN=16" }
[[launch]]
kernel = "*"
local = 64
[[launch]]
kernel = "fill"
files = ["counted.cl"]
global = [65536]
args = { step = 1 }
[[launch]]
kernel = "fill"
files = ["counted.cl"]
global = "1048576"
args = { step = 8 }
"""
    write(
        {
            ".kernlint.toml": config,
            "inc/first.h": "#define STEP N\n",
            "stepped.cl": STEPPED,
            "counted.cl": COUNTED,
        }
    )
    result = lint("report", ".")
    assert [
        (k["case"], k["launch"]["local"], k["launch"]["assumed"]) for k in result["kernels"]
    ] == [
        ("launch 1", [64], False),
        ("launch 2", [64], False),
        ("dense", [64], True),
        ("sparse", [64], True),
    ]
    assert len(loud(result)) == 2
    assert "in variant sparse" in run("kernlint", "stepped.cl", status=1).stdout


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("\ntarget = 'cpu'", ".kernlint.toml:2: unknown key 'target'; did you mean 'targets'?"),
        ("[[build]]\nprelude = 'a.h'", "did you mean 'preludes'?"),
        ("format_version = 2", "reads only 'format_version = 1'"),
        ("ignore = ['bank-conflicts']", "did you mean 'bank-conflict'?"),
        ("targets = [3]", "must be a string or a list of strings"),
        ("[severity]\nwrite-race = 'off'", "'ignore' switches a rule off"),
        ("[[launch]]\nkernel = 'fill'\nglobal = [0]", ":3: --global: '0' is not a size"),
        ("[[launch]]\nkernel = 'fill'\nargs = { stpe = 1 }", "did you mean 'step'?"),
        ("[[build]]\noptions = '--fast'", "'--fast' is not a build option"),
        ("exclude = [", ".kernlint.toml:1: "),
        ("exclude = []".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_bad_configuration_is_an_error(config, message):
    write({".kernlint.toml": config, "k.cl": COUNTED})
    assert message in run("kernlint", ".", status=2).stderr


def test_a_configuration_may_have_a_bom_and_crlf():
    write({".kernlint.toml": "\ufeffignore = ['performance']\r\n\r\n", "k.cl": STRIDED})
    run("kernlint", ".", status=0)


def test_a_comment_states_the_launch():
    write(
        {
            "k.cl": f"/* Fills.\n * kernlint: --global 4096 --local=64 --arg step=1 */\n{COUNTED}{DIVERGENT}"
        }
    )
    launches = [k["launch"] for k in lint("report", "k.cl")["kernels"]]
    assert launches[0] == {"global": [4096], "local": [64], "assumed": False}
    assert launches[1]["assumed"]
    assert lint("report", "k.cl", "--global", 128)["kernels"][0]["launch"]["global"] == [128]
    write({"k.cl": f"// kernlint: is prose\n{GOOD}// kernlint: --global 64\n"})
    assert loud(lint("k.cl")) == [("bad-directive", "error", "k.cl", 5)]


@pytest.mark.parametrize("size", ["128", "64*2"])
def test_a_comment_cannot_size_a_buffer_that_the_kernel_lacks(size):
    write({"k.cl": f"// kernlint: --global 64 --buffer out={size}\n{GOOD}"})
    assert loud(lint("k.cl")) == []
    write({"k.cl": f"// kernlint: --global 64 --buffer otu={size}\n{GOOD}"})
    assert loud(lint("k.cl")) == [("bad-directive", "error", "k.cl", 1)]


@pytest.mark.parametrize(
    ("before", "after", "rules"),
    [
        ("", "// NOLINT", []),
        ("", "// NOLINT(bank-conflict, uncoalesced-*)", ["unused-suppression"]),
        ("", "// NOLINT (bank-conflict)", []),
        ("", "// NOLINT()", ["uncoalesced-access"]),
        ("", "// NOLINT(bugprone-other)", ["uncoalesced-access"]),
        ("// NOLINTNEXTLINE(uncoalesced-access)", "", []),
        ("// NOLINT(uncoalesced-access)", "", ["uncoalesced-access", "unused-suppression"]),
        ("// NOLINT", "", ["uncoalesced-access"]),
        ("// NOLINTBEGIN(uncoalesced-access)", "\n// NOLINTEND(uncoalesced-access)", []),
        ("// NOLINTBEGIN(uncoalesced-access)", "", ["bad-directive", "uncoalesced-access"]),
        ("// NOLINTBEGIN(bugprone-other)", "", ["uncoalesced-access"]),
        ('constant char *s = "NOLINTNEXTLINE";', "", ["uncoalesced-access"]),
    ],
)
def test_suppressions(before, after, rules):
    write(
        {
            "k.cl": f"kernel void k(global float4 *a) {{\n{before}\na[get_global_id(0) * 16] = 0; {after}\n}}\n"
        }
    )
    assert [f["rule"] for f in lint("k.cl")["findings"]] == rules


def test_a_suppression_holds_in_a_macro_and_never_hides_a_compile_error():
    write(
        {
            "k.cl": "#define AT(i) a[(i) * 16] // NOLINT\nkernel void k(global float4 *a) {\nAT(get_global_id(0)) = 0;\n}"
        }
    )
    run("kernlint", "k.cl", status=0)
    write({"k.cl": "kernel void k( { // NOLINT\n"})
    run("kernlint", "k.cl", status=2)


def test_init_writes_a_configuration_that_loads_and_states_no_guess():
    write(
        {
            "src/a [1].cl": "#include <step.h>\n" + STEPPED.replace("= 1", "= LEVEL"),
            "inc/step.h": "#define STEP 16\n",
            "bad.cl": "kernel void k( {",
        }
    )
    run("kernlint", "init", "--target", "intel-arc")
    text = Path(".kernlint.toml").read_text()
    result = lint(".", status=1)
    assert result["target"] == "intel-arc"
    assert [g["message"] for f in result["files"] for g in f["guesses"]] == ["'LEVEL' is 4"]
    assert "already" in run("kernlint", "init", status=2).stderr
    assert Path(".kernlint.toml").read_text() == text
    head, launches = text.replace('# "-D', '"-D').split("# [[launch]]")
    write({".kernlint.toml": head + "[[launch]]" + launches.replace("# ", "")})
    result = lint("report", ".")
    assert (result["files"][0]["status"], result["kernels"][0]["launch"]["assumed"]) == (
        "analyzed",
        False,
    )


@pytest.mark.parametrize("project", ["pyfai", "hashcat"])
def test_the_example_configurations_replace_the_hosts_flags(project, corpus):
    shutil.copytree(corpus / project, project)
    shutil.copy(ROOT / f"examples/{project}.toml", f"{project}/.kernlint.toml")
    with (ROOT / "test/data/corpus/manifest.tsv").open() as file:
        rows = [
            r
            for r in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if r["project"] == project
        ]
    for row in rows:
        assert lint(row["file"]) == lint("--isolated", *row["flags"].split(), row["file"]), row[
            "file"
        ]
