import os
from pathlib import Path

import pytest
from conftest import GOOD, STRIDED, git, lint, run, write

LAUNCH = ["--global=1048576", "--local=256"]
SCALE = """#include "step.h"
kernel void scale(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  float value = in[i * STEP];
  out[i] = 2 * value;
}
"""


def compare(*words, status=0):
    return lint("compare", *words, status=status)["kernels"]


def commit(files):
    write(files)
    git("init", "-q", ".")
    git("add", "-A")
    git("commit", "-qm", "first")


def test_kernels_and_lines_on_each_target():
    write(
        {
            "old.cl": GOOD + GOOD.replace("fill", "same"),
            "new.cl": GOOD.replace("fill", "same") + STRIDED,
        }
    )
    changes = compare("old.cl", "new.cl", *LAUNCH, "--target=nvidia-h100", "--target=amd-rdna")
    assert [(c["name"], c["target"]) for c in changes] == [
        (name, target) for name in ("same", "fill") for target in ("nvidia-h100", "amd-rdna")
    ]
    assert [c["gain"] for c in changes[:2]] == [1, 1]
    for change in changes[2:]:
        assert (
            change["gain"]
            == change["old"]["estimated_seconds"] / change["new"]["estimated_seconds"]
            < 0.7
        )
        assert [
            [side and side["location"]["line"] for side in (line["old"], line["new"])]
            for line in change["lines"]
        ] == [[2, None], [None, 5]]
    assert changes[2]["new_findings"][0]["rule"] == "uncoalesced-access"
    compare("old.cl", "new.cl", *LAUNCH, "--max-regression=10", status=1)
    compare("new.cl", "old.cl", *LAUNCH, "--max-regression=10")


def test_one_kernel_may_be_renamed_and_others_are_new():
    write({"a.cl": GOOD, "b.cl": GOOD.replace("fill", "one")})
    (renamed,) = compare("a.cl", "b.cl")
    assert (renamed["old"]["name"], renamed["new"]["name"]) == ("fill", "one")
    write({"b.cl": GOOD.replace("fill", "one") + GOOD.replace("fill", "two")})
    assert [(bool(c["old"]), bool(c["new"]), c["gain"]) for c in compare("a.cl", "b.cl")] == [
        (False, True, None),
        (False, True, None),
        (True, False, None),
    ]


def test_guessed_launches_that_differ_give_no_ratio():
    write(
        {
            "a.cl": GOOD,
            "b.cl": GOOD.replace("(0)]", "(0) + 1024 * get_global_id(1)]").replace(
                "out[", "out[get_global_id(2) + "
            ),
        }
    )
    (change,) = compare("a.cl", "b.cl")
    assert change["gain"] is None and "guessed" in change["doubt"]
    compare("a.cl", "b.cl", "--max-regression=5", status=2)


def test_a_revision_has_its_own_headers():
    commit(
        {"src/k.cl": SCALE, "src/step.h": '#include "gone.h"\n', "src/gone.h": "#define STEP 1\n"}
    )
    os.remove("src/gone.h")
    write({"src/step.h": "#define STEP 32\n"})
    result = lint("compare", "HEAD:src/k.cl", "src/k.cl", *LAUNCH, status=0)
    assert result["remarks"] == []
    (change,) = result["kernels"]
    worst = max(change["lines"], key=lambda line: line["new"]["seconds"] - line["old"]["seconds"])
    assert change["gain"] < 0.5 and worst["text"].strip() == "float value = in[i * STEP];"
    os.chdir("src")
    for old in ("HEAD:k.cl", "HEAD:src/k.cl"):
        assert compare(old, "k.cl", *LAUNCH)[0]["gain"] == change["gain"]
    os.remove("k.cl")
    assert compare("HEAD:k.cl", "HEAD:k.cl", *LAUNCH)[0]["gain"] == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["k.cl"], "takes two files"),
        ([".", "k.cl"], "is a folder"),
        (["absent.cl", "k.cl"], "absent.cl"),
        (["nowhere:k.cl", "k.cl"], "git knows no revision 'nowhere'"),
        (["--", "--output=x:k.cl", "k.cl"], "git knows no revision"),
        (["HEAD:other.cl", "k.cl"], "has no file 'other.cl'"),
        (["k.cl", "broken.cl"], "broken.cl: it does not compile: line 2"),
        (["k.cl", "k.cl", "--kernel=fil"], "did you mean 'fill'"),
        (["k.cl", "k.cl", "--format=sarif"], "text, json, markdown"),
    ],
)
def test_bad_input(words, message):
    commit({"k.cl": GOOD, "broken.cl": GOOD.replace("= 1", "= ")})
    done = run("kernlint", "compare", *words, status=2)
    assert message in done.stderr and done.stdout == ""


def test_text_stays_text_in_markdown():
    write({"a|`b.cl": GOOD, "new.cl": STRIDED.replace("= 1;", "= 1; // ``` <b>")})
    text = run("kernlint", "compare", "a|`b.cl", "new.cl", *LAUNCH, "--format=markdown").stdout
    assert text.startswith("### kernlint: `` a|`b.cl `` to `new.cl`\n")
    assert "| `fill` | `generic` |" in text and "as slow** |" in text
    assert "// ``` <b>" in text.split("\n````diff\n")[1].split("\n````\n")[0]


def test_measuring_compares_outputs():
    wide = SCALE.replace("float ", "float4 ").replace(
        "global const float4 *in, global float4 *out", "global float4 *out, global const float4 *in"
    )
    write(
        {
            "step.h": "#define STEP 1\n",
            "old.cl": SCALE.replace("kernel", "// kernlint: --global 262144 --local 64\nkernel"),
            "new.cl": wide.replace("kernel", "// kernlint: --global 65536 --local 64\nkernel"),
        }
    )
    (same,) = compare("old.cl", "new.cl", "--measure")
    assert same["outputs_agree"] is True
    assert (
        same["measured_gain"] == same["old"]["measured_seconds"] / same["new"]["measured_seconds"]
    )
    write({"new.cl": Path("new.cl").read_text().replace("2 * value", "(i == 5 ? 3 : 2) * value")})
    (other,) = compare("old.cl", "new.cl", "--measure", status=1)
    assert (other["outputs_agree"], other["differs_at"]) == (False, "out[20]")
