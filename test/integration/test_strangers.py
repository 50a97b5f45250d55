"""A checkout that somebody else wrote, beside files that are none of its business."""

import json
import os
import re
from pathlib import Path

import pytest
from conftest import GOOD, ROOT, STRIDED, git, lint, loud, run, write
from test_fix import TILE

FORMATS = ["text", "concise", "json", "sarif", "github", "gitlab", "html"]
HEADER = """typedef float4 secret_type;
#define STEP (secret_step * 16)
constant int secret_step = 1;
void put(global secret_type *secret_buffer) {
  secret_buffer[get_global_id(0) * 16] = 1; // secret comment
}
kernel void secret_kernel(global float4 *secret_out, int secret_pitch) {
  local int secret_tile[64];
  secret_tile[get_local_id(0)] = 1;
  if (get_global_id(0) < secret_pitch)
    secret_out[get_global_id(0) * secret_pitch] = secret_tile[get_local_id(0) ^ 1];
}
"""
SCALAR = """kernel void k(global int *out) {
  local int secret;
  secret = get_local_id(0);
  out[get_global_id(0)] = secret;
}
"""


@pytest.fixture(autouse=True)
def checkout(in_empty_folder, monkeypatch):
    os.mkdir("checkout")
    monkeypatch.chdir("checkout")


def shown(*arguments, formats=FORMATS, **options):
    runs = [
        run("kernlint", "report", "--notes", *arguments, "--format", f, status=None, **options)
        for f in formats
    ]
    return "".join(done.stdout + done.stderr for done in runs)


@pytest.mark.parametrize(
    "outside",
    [
        "secret_token=secret_value\n",
        "#error secret words\n",
        "#include <secret.h>\nconstant secret_type x = secret_size;\n",
        "// kernlint: --secret 1\n// NOLINTBEGIN(secret, write-race)\n",
        "#define fill secret_name\n#define float4 secret_type\n",
        HEADER,
        "#ifdef secret_switch\n" + HEADER + "#endif\n",
        "void f(global int *a) { a[secret_size] = secret_call(secret_table[1]); }\n",
    ],
    ids=range(8),
)
@pytest.mark.parametrize("way", ["include", "prelude", "options", "link"])
def test_outside_text_is_never_quoted(outside, way):
    write({"../outside.txt": outside, "k.cl": STRIDED})
    if way == "include":
        write({"k.cl": '#include "../outside.txt"\n' + STRIDED})
    elif way == "prelude":
        write({".kernlint.toml": "[[build]]\npreludes = '../outside.txt'"})
    elif way == "options":
        write({".kernlint.toml": "[[build]]\noptions = '-I ..'"})
        write({"k.cl": "#include <outside.txt>\n" + STRIDED})
    else:
        write({"../outside.txt": outside + STRIDED})
        os.symlink("../outside.txt", "link.cl")
    text = shown(".", formats=FORMATS if way == "include" else ["json", "html"])
    assert "k.cl" in text and "secret" not in text


def test_a_git_checkout_reaches_to_its_top_and_not_through_its_links():
    git("init")
    write({"top.h": HEADER, "sub/k.cl": '#include "../top.h"\n', "../theirs/k.cl": HEADER})
    os.symlink("../theirs", "linked")
    assert "secret_tile" in shown("k.cl", formats=["text"], cwd="sub")
    for path in ("linked", "linked/k.cl"):
        text = shown(path, "-I", "linked", formats=["text"])
        assert "missing-barrier" in text and "secret" not in text
    run("kernlint", "sub", "--output", "linked/k.cl", status=2)
    assert Path("../theirs/k.cl").read_text() == HEADER


def test_a_configuration_from_outside_is_the_users_own():
    config = "[[build]]\noptions = '-I lib'"
    write({"../ours.toml": config, "../lib/lib.h": HEADER, "k.cl": "#include <lib.h>\n"})
    assert "secret_tile" in shown(".", "--config", "../ours.toml", formats=["text"])


def test_the_environment_and_gits_own_files_are_outside():
    write(
        {
            ".git/token": "secret_token\n",
            "a.cl": '#include "/proc/self/environ"\n' + GOOD,
            "b.cl": '#include ".git/token"\n' + GOOD,
        }
    )
    text = shown(".", env={"secret_name": "secret_value", "PATH": os.environ["PATH"]})
    assert "outside the checkout" in text and "secret" not in text


def test_an_outside_header_works_and_is_quoted_once_it_is_named():
    user = "kernel void user(global float4 *a) { put(a); }\n"
    write({"../lib/lib.h": HEADER, "k.cl": '#include "../lib/lib.h"\n' + user + STRIDED})
    hidden, named = lint("k.cl"), lint("k.cl", "-I", "../lib")
    assert loud(hidden) == loud(named) and len(loud(named)) >= 3
    assert "out[get_global_id(0) * 16] = 1;" in shown("k.cl", formats=["text"])
    assert "secret comment" in shown("k.cl", "-I", "../lib", formats=["text"])
    assert "secret comment" in shown("k.cl", "../lib", formats=["text"])


def test_no_rule_lets_an_outside_name_through():
    for page in ROOT.glob("rules/*/README.md"):
        code = re.search(r"```c\n(.*?)```", page.read_text(), re.S)[1]
        for name in set(re.findall(r"(?:int|float|void)\d* \*?(\w+)", code)) - {"restrict"}:
            code = re.sub(rf"(?<![.\w]){name}\b", f"secret{name}", code)
        rule = page.parent.name
        write({f"../{rule}.h": code, f"{rule}.cl": f'#include "../{rule}.h"\n'})
    write({"../scalar.h": SCALAR, "scalar.cl": '#include "../scalar.h"\n'})
    assert "secret" in shown(".", "-I", "..", formats=["concise"])
    assert not re.findall(".*secret.*", shown(".", formats=["text", "json", "html"]))


@pytest.mark.parametrize("name", ["../outside.toml", "../outside"])
def test_an_outside_profile_gives_only_its_figures(name):
    write({".kernlint.toml": f"targets = ['{name}']", "k.cl": STRIDED, name: "secret_key = 1"})
    text = shown(".")
    assert "no valid profile" in text and "secret" not in text
    write({name: "format_version = 1\nbase = 'generic'\nname = 'secret'\nwarp_name = 'secret'"})
    assert "secret" not in shown(".")
    assert lint(".", status=1)["target"] == "outside"


@pytest.mark.parametrize(
    ("link", "arguments"),
    [
        (".kernlint.toml", []),
        ("file", ["--config", "file"]),
        ("file", ["--target", "file"]),
        ("file", ["--baseline", "file"]),
        ("file", ["--write-baseline", "file"]),
        ("file", ["--launches", "file"]),
        ("file", ["--output", "file"]),
    ],
)
def test_a_link_out_is_neither_quoted_nor_overwritten(link, arguments):
    write({"../outside": "secret_key = 1", "k.cl": GOOD})
    os.symlink("../outside", link)
    done = run("kernlint", ".", *arguments, status=2)
    assert "outside the checkout" in done.stderr and "secret" not in done.stdout + done.stderr
    assert Path("../outside").read_text() == "secret_key = 1"


def test_an_output_that_the_user_names_may_be_anywhere():
    write({"k.cl": GOOD, "../victim": "kept"})
    # The shell's process becomes kernlint's, so the link has the name that a draft might.
    run("sh", "-c", "ln -s ../victim .kernlint-$$ && exec kernlint . --output out")
    run("kernlint", ".", "--output", "../out")
    assert Path("../out").read_text() == Path("out").read_text() != ""
    assert Path("../victim").read_text() == "kept"


@pytest.mark.parametrize("arguments", [["."], ["link.cl"], [".", "--diff"]])
def test_fix_leaves_a_link_out_alone(arguments):
    write({"../theirs.cl": TILE})
    os.symlink("../theirs.cl", "link.cl")
    done = run("kernlint", "fix", *arguments, "--select=bank-conflict", status=None)
    assert "link.cl: it leads outside the checkout, and is left alone" in done.stderr
    assert "tile" not in done.stdout + done.stderr
    assert Path("../theirs.cl").read_text() == TILE
    run("kernlint", "fix", "../theirs.cl", "--select=bank-conflict")
    assert Path("../theirs.cl").read_text() != TILE


@pytest.mark.parametrize("hidden", ["\u202e", "\u2066", "\u200b", "\u2028", "\x9b", "\U000e0041"])
def test_characters_that_hide_or_reorder_text_are_escaped(hidden):
    name = f"é{hidden}.cl"
    write(
        {
            name: STRIDED.replace("* 16", f"/* {hidden} */ * 16"),
            "bad.cl": f"#error {hidden}\n{GOOD}",
        }
    )
    text = shown(".")
    assert hidden not in text and "é" in text
    assert name in [f["path"] for f in lint(".")["files"]]
    json.loads(run("kernlint", ".", "--format=sarif", status=2).stdout)
    write({name: TILE})
    done = run("kernlint", "fix", "--diff", name, "--select=bank-conflict", status=1)
    assert hidden not in done.stdout + done.stderr


def test_the_caret_follows_an_escape():
    write({"k.cl": STRIDED.replace("  out", "/*\u202e*/ out")})
    _, line, marks, *_ = run("kernlint", "k.cl", status=1).stdout.splitlines()
    assert "<U+202E>" in line and line.index("out") == marks.index("^")


@pytest.mark.parametrize(
    "arguments", [["."], ["--includers", "--force-exclude", "a/k.cl", "b/k.cl"]]
)
def test_a_broken_configuration_fails_only_its_own_files(arguments):
    write({"a/.kernlint.toml": "exclude = [", "a/k.cl": GOOD, "a/sub/x.txt": "", "b/k.cl": STRIDED})
    result = lint(*arguments, status=2)
    assert [(f["path"], f["status"]) for f in result["files"]] == [
        ("a/k.cl", "failed"),
        ("b/k.cl", "analyzed"),
    ]
    assert "a/.kernlint.toml:1" in result["files"][0]["reason"]
    assert [f[2] for f in loud(result)] == ["b/k.cl"]
