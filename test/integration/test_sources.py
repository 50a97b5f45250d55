import os
from pathlib import Path

import pytest
from conftest import GOOD, STRIDED, git, lint, loud, run, write

ACCESS = "out[get_global_id(0) * 16]"
HEAD = "kernel void k(global float4 *out)"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("raw.cpp", f'auto s = R"cl(\n// "é"\n{HEAD} {{ {ACCESS} = 1; }})cl";'),
        (
            "adjacent.c",
            f'char q = \'"\'; char *s = "#define ONE " /* é */\n"1\\n\\t{HEAD}"\n  "{{\\n /* \\"é\\" */ {ACCESS} = ONE;\\n" "}}";',
        ),
        ("continued.c", f'char *s = "{HEAD} {{ \\\n  {ACCESS} = 1; \\\n}}";'),
        ("lines.c", f'char *s[] = {{\n"{HEAD} {{\\n",\n"{ACCESS} = 1;\\n",\n"}}\\n"}};'),
        (
            "macro.h",
            f"#define STR(...) #__VA_ARGS__\nchar *s = STR(\n\\n#define ONE 1\\n\n{HEAD} {{\n  {ACCESS} = ONE;\n}});",
        ),
        (
            "printf.c",
            f'sprintf(s, "kernel void k(global %s *out) {{ {ACCESS} = 7 %% %d; }}", type, n);',
        ),
        ("spliced.cpp", f's = "kernel void k(global " + name(t) + " *out) {{ {ACCESS} = 1; }}";'),
        ("plain.h", f"__{HEAD} {{ {ACCESS} = 1; }}"),
        (
            "triple.py",
            f'"""{HEAD} {{ in a docstring }}"""\n# it\'s\ns = """\n{HEAD} {{\n  {ACCESS} = 1;\n}}"""',
        ),
        ("joined.py", f"s = ('{HEAD} {{'\n  '{ACCESS} = 1;}}')"),
        (
            "percent.py",
            f's = """kernel void k(global %(type)s *out) {{ {ACCESS} = 7 %% %(n)d; }}""" % values',
        ),
        (
            "format.py",
            f's = """kernel void k(global {{type}} *out) {{{{ {ACCESS} = {{0}}; }}}}""".format(1, type=t)',
        ),
        (
            "f.py",
            f's = f"""kernel void {{name}}(global {{t.name}} *out) {{{{ {ACCESS} = {{n + 1}}; }}}}"""',
        ),
        (
            "template.py",
            f's = Template("""kernel void k(global ${{type}} *out) {{ {ACCESS} = $n; }}""")',
        ),
        ("wrapped.opencl", f'// a note\nR"(\n{HEAD} {{\n)"\nR"(  {ACCESS} = 1; }}\n)"\n'),
        ("quoted.cl", f"MSTRINGIFY(\n{HEAD} {{ {ACCESS} = 1; }}\n);"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_finding_points_into_the_host_file(name, text, line_end):
    write({name: text.replace("\n", line_end)})
    (found,) = lint(".", status=1)["findings"]
    at = found["location"]
    assert (found["rule"], at["file"]) == ("uncoalesced-access", name)
    assert text.splitlines()[at["line"] - 1][at["column"] - 1 : at["end_column"] - 1] == ACCESS


def test_a_remainder_is_no_placeholder():
    write(
        {
            "k.c": 'char *s = "kernel void k(global int *a, int d) { a[get_global_id(0)] = 7 %d + 9%2; }";'
        }
    )
    assert lint("k.c")["files"][0]["status"] == "analyzed"


def test_only_a_finished_string_can_have_a_compile_error():
    write({"piece.c": f's = "{HEAD} {{"; s += body;', "whole.c": f's = "{HEAD} {{ ) }}";'})
    assert "1 kernel left unfinished" in run("kernlint", "piece.c").stdout
    run("kernlint", "whole.c", status=2)


def test_a_wrapped_file_can_be_a_prelude():
    write(
        {"common.opencl": 'R"(\n#define STEP 16\n)"', "k.cl": GOOD.replace("(0)]", "(0) * STEP]")}
    )
    run("kernlint", "--no-recover", "-include", "common.opencl", "k.cl", status=1)


def test_what_a_search_leaves_out():
    git("init")
    write(
        {
            ".gitignore": "\ufeffout/\r\n*.tmp.cl\n!keep.tmp.cl\n/src/top.cl\nsrc/**/deep.cl\n",
            "src/sub/.gitignore": "own.cl",
            "src/lisp.cl": ";; a kernel of truth\n(defun f (x) x)\n",
            "src/main.c": "int main(void) { /* the kernel */ return 0; }",
            "src/needs.cl": "u32 helper(u32 x) { return x @ }",
            "src/env/pyvenv.cfg": "",
        }
    )
    for name in "out/a x.tmp keep.tmp top sub/top sub/own own sub/a/deep deep env/a".split():
        write({f"src/{name}.cl": GOOD})
    os.symlink("..", "src/sub/loop")
    os.symlink("self.cl", "src/self.cl")
    assert [(f["path"], f["status"]) for f in lint("src", status=0)["files"]] == [
        ("src/keep.tmp.cl", "analyzed"),
        ("src/needs.cl", "skipped"),
        ("src/own.cl", "analyzed"),
        ("src/sub/top.cl", "analyzed"),
    ]
    assert [f["status"] for f in lint("src/lisp.cl", "src/main.c", status=0)["files"]] == [
        "skipped"
    ] * 2


CLEAN = "// café\n// kernlint: --global 1048576\n" + STRIDED


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("k.cl", CLEAN.replace("\n", "\r\n").encode()),
        ("k.cl", CLEAN.encode("utf-8-sig")),
        ("k.cl", CLEAN.replace("  out", "\t\tout").encode()),
        ("k.cl", CLEAN.encode("latin-1")),
        ("k.cl", CLEAN.rstrip().encode()),
        ("K.CL", CLEAN.encode()),
        ("mes noyaux/é è.cl", CLEAN.encode()),
        (os.fsdecode(b"caf\xe9.cl"), CLEAN.encode()),
    ],
)
def test_saved_forms_give_the_same_findings(name, saved):
    write({"clean/k.cl": CLEAN, f"saved/{name}": saved})
    clean, other = lint("clean")["findings"], lint("saved")["findings"]
    for finding in clean + other:
        del finding["location"]["file"]
    assert clean == other != []


def test_utf_16_is_named():
    write({"k.cl": CLEAN.encode("utf-16")})
    assert "UTF-16" in run("kernlint", ".", status=2).stdout


BOMB = "#define A0 1 +\n" + "".join(f"#define A{i + 1} A{i} A{i}\n" for i in range(60))


def storing(value):
    return f"kernel void k(global int *a, int x) {{ *a = {value}; }}\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        pytest.param(BOMB + storing("A60 1"), "limit of 10000 operators", id="expression bomb"),
        pytest.param(
            BOMB.replace("1 +", "x++;") + storing("0; A60"), "tokens", id="statement bomb"
        ),
        pytest.param(BOMB.replace("1 +", "") + storing("A60 1"), "macros expand", id="empty bomb"),
        pytest.param(
            "#define D(x) x x\n" + storing("D(" * 60 + "x++;" + ")" * 60),
            "limit of",
            id="argument bomb",
        ),
        pytest.param(storing("!" * 200_000 + "x"), "operators", id="unary"),
        pytest.param(storing("x+" * 200_000 + "x"), "operators", id="binary"),
        pytest.param(
            storing("(" * 200_000 + "x" + ")" * 200_000), "compile|operators", id="brackets"
        ),
        pytest.param('#include "bad.cl"\n' * 2 + GOOD, "compile|include itself", id="self"),
        pytest.param('#include "pipe"\n' + GOOD, "not a regular file", id="fifo"),
        pytest.param('#include "/dev/zero"\n' + GOOD, "not a regular file", id="device"),
        pytest.param(GOOD + " " * (33 << 20), "limit of 32 MiB", id="size"),
        pytest.param("#pragma clang __debug crash\n" + GOOD, "crashed", id="crash"),
    ],
)
def test_input_past_a_limit_costs_only_its_own_result(text, reason):
    write({"bad.cl": text, "good.cl": STRIDED})
    os.mkfifo("pipe")
    result = lint(".", status=2)
    assert any(each in result["files"][0]["reason"] for each in reason.split("|"))
    assert ("uncoalesced-access", "warning", "good.cl", 2) in loud(result)


def test_input_just_below_the_limit_is_analysed():
    Path("k.cl").write_text(storing("x+" * 9000 + "!" * 900 + "x"))
    assert lint("k.cl")["files"][0]["status"] == "analyzed"


def test_directives_between_stringified_pieces():
    write(
        {
            "host.cpp": """string source() { return TEXT(
)+TEXT(kernel void scale(global float *v) {
  v[get_global_id(0) * 16] *= 2.0f;
}
)+"#ifndef PLAIN"+TEXT(
)+TEXT(kernel void shift)+"("+TEXT(global float *v
)+"\\n#ifdef TWO\\n"+TEXT(
  , global float *w
)+"\\n#endif\\n"+TEXT(
)+") {"+TEXT(
  if (v) {
)+TEXT(v[get_global_id(0)] += 1.0f; }
}
)+"#endif"+TEXT(
);}
"""
        }
    )
    result = lint("report", "host.cpp")
    assert [k["name"] for k in result["kernels"]] == ["scale", "shift"]
    assert loud(result) == [("uncoalesced-access", "warning", "host.cpp", 3)]
