"""What `fix` must leave alone, and what it must give back. Each refusal has a twin that is fixed."""

import os
from pathlib import Path

import pytest
from conftest import GOOD, lint, run, write
from test_fix import ALL, TILE, fix, kernel, shared

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
FLAT = "((local float *)tile)[y * N + x]"
IDLE = shared(f"t[me] = in[i];\n  {BARRIER}\n  out[i] = t[AT];")
RACY = shared("t[me] = in[i];\n  HERE\n  out[i] = t[63 - me];")
SWAPPED = kernel(
    "int i = get_global_id(0) * 2048 + get_global_id(1);\n  out[i] = in[i];\n  HERE",
    launch="--global 2048,2048 --local 16,16",
)
JOINED = kernel("int j = 2 * get_global_id(0);\n  BEFORE\n  out[j] = 1;\n  HERE\n  out[j + 1] = 2;")


def arms(other, usual=""):
    return f"\n#ifdef OTHER\n{other}\n#else\n{usual}\n#endif\n"


def tile(code, head=""):
    return head + TILE.replace("tile[x][y];", f"tile[x][y];\n{code}")


def idle(head, at="me"):
    return head + IDLE.replace("AT", at)


def joined(before="", here=""):
    return JOINED.replace("BEFORE", before).replace("HERE", here)


def scaled(expression, head=""):
    return head + kernel(
        f"float x = in[get_global_id(0)];\n  out[get_global_id(0)] = {expression};"
    )


def is_offered(text, rule):
    write({"k.cl": text})
    found = [f for f in lint("k.cl", "--select", rule)["findings"] if f["rule"] == rule]
    assert found
    return any(f["fixes"] for f in found)


@pytest.mark.parametrize(
    ("rule", "harmful", "harmless"),
    [
        ("bank-conflict", tile("out[i] += tile[0][y * N + x];"), tile("out[i] += tile[0][x];")),
        ("bank-conflict", tile(arms(f"out[i] += {FLAT};")), tile(arms("out[i] += x;"))),
        (
            "bank-conflict",
            tile(arms("out[i] += FLAT;"), f"#define FLAT {FLAT}\n"),
            tile(arms("out[i] += FLAT;"), "#define FLAT 1\n"),
        ),
        (
            "bank-conflict",
            tile("out[i] += MORE;", arms(f"#define MORE {FLAT}", "#define MORE 1")),
            tile("out[i] += MORE;", arms("#define MORE 2", "#define MORE 1")),
        ),
        (
            "missing-barrier",
            RACY.replace("HERE", arms("if (i >= 100) return;")),
            arms("#define UNUSED") + RACY.replace("HERE", ""),
        ),
        (
            "missing-barrier",
            RACY.replace("HERE", "int barrier = 0;"),
            RACY.replace("HERE", "int fence = 0;"),
        ),
        (
            "redundant-barrier",
            idle("", arms("63 - me", "me")),
            "#ifndef OTHER\n" + idle("") + "#endif\n",
        ),
        (
            "redundant-barrier",
            idle(arms("#define M 1", "#define M 0"), "me ^ M"),
            idle("#ifndef M\n#define M 0\n#endif\n", "me ^ M"),
        ),
        (
            "redundant-barrier",
            idle("#define M 1\n" + arms("", "#undef M\n#define M 0"), "me ^ M"),
            idle("#define M 1\n#undef M\n#define M 0\n", "me ^ M"),
        ),
        (
            "redundant-barrier",
            idle(arms("int f(int a) { return a ^ 1; }", "int f(int a) { return a; }"), "f(me)"),
            idle("int f(int a) { return a; }" + arms("int g(int a) { return f(a); }"), "f(me)"),
        ),
        (
            "redundant-barrier",
            idle(arms("enum { M = 1 };", "enum { M = 0 };"), "me ^ M"),
            idle("enum { M = 0 };" + arms("enum { K = 1 };"), "me ^ M"),
        ),
        (
            "redundant-barrier",
            idle("") + arms("kernel void twice(global float *a) { k(a, a); }"),
            idle("") + arms("kernel void other(global float *a) { a[0] = 1; }"),
        ),
        (
            "redundant-barrier",
            idle(arms('#include "other.h"')),
            idle(arms("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")),
        ),
        (
            "uncoalesced-access",
            SWAPPED.replace("HERE", arms("out[i] += get_global_id(0);")),
            SWAPPED.replace("HERE", "// #ifdef OTHER"),
        ),
        (
            "uncoalesced-access",
            arms("__attribute__((reqd_work_group_size(32, 8, 1)))") + SWAPPED.replace("HERE", ""),
            arms("constant int unused = 1;") + SWAPPED.replace("HERE", ""),
        ),
        (
            "narrow-access",
            joined("global float *p = out + j;", "p[0] += 1;"),
            joined("float a[1] = {0}, *p = a;", "p[0] += 1;"),
        ),
        (
            "narrow-access",
            joined("int *p = &j;", "*p += 0;"),
            joined("int other = 0, *p = &other;", "*p += 0;"),
        ),
        ("narrow-access", joined("int float2 = 0;"), joined("int out_stored = 0;")),
        (
            "narrow-access",
            kernel("int g = get_global_id(0), j = 0;\n  { int j = 2 * g; }").replace(
                "2 * g;", "2 * g, a = in[j], b = in[j + 1]; out[g] = a - b;"
            ),
            kernel("int g = get_global_id(0), j = 0;\n  { int j = 2 * g; }").replace(
                "2 * g;", "2 * g; int a = in[j], b = in[j + 1]; out[g] = a - b;"
            ),
        ),
        ("implicit-double", scaled("x * 1e-60 * 1e60"), scaled("x * 1e-6 * 1e6")),
        ("implicit-double", scaled("x * 1e30 * 1e30 * 1e-30"), scaled("x * 1e30 + 1e30")),
        ("implicit-double", scaled("x * (1.00000001 - 1.0)"), scaled("x * (1.1 - 1.0)")),
        (
            "implicit-double",
            scaled("x * BIG", "#define BIG (1e20 * 1e20)\n"),
            scaled("x * BIG", "#define BIG (1e10 * 1e10)\n"),
        ),
        (
            "implicit-double",
            scaled("(real)x * 0.1", arms("typedef double real;", "typedef float real;")),
            scaled("(real)x * 0.1", "typedef float real;" + arms("real f(real a);")),
        ),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_no_fix_that_another_build_or_name_makes_wrong(rule, harmful, harmless):
    assert not is_offered(harmful, rule)
    assert is_offered(harmless, rule)


def test_the_arms_of_a_header_count():
    text = idle('#include "mask.h"\n', "me ^ M")
    write({"mask.h": "#ifndef MASK_H\n#define MASK_H\n#define M 0\n#endif\n"})
    assert is_offered(text, "redundant-barrier")
    write({"mask.h": arms("#define M 1", "#define M 0")})
    assert not is_offered(text, "redundant-barrier")


def test_a_fence_is_added_whatever_the_arms_hold():
    fenced = RACY.replace("HERE", "barrier(CLK_GLOBAL_MEM_FENCE);" + arms("t[me] = 0;"))
    assert is_offered(fenced, "barrier-fence")


def test_one_bad_fix_does_not_cost_other_kernels_theirs():
    kernels = [TILE.replace("turn", f"turn{n}") for n in range(5)]
    kernels[2] = kernels[2].replace("tile[N][N]", "tile[384][N]")
    fixed, told = fix("".join(kernels), "--select", "bank-conflict,portability")
    assert (fixed.count("tile[N][N + 1]"), fixed.count("tile[384][N]")) == (4, 1)
    assert (told.count("fixed k.cl"), told.count("dropped k.cl")) == (4, 1)


def test_kernels_that_share_a_helper_edit_it_once():
    users = "".join(scaled("f(x)").replace(" k(", f" k{n}(") for n in range(3))
    fixed, told = fix("float f(float x) { return x * 0.1; }\n" + users, *ALL[:2], "implicit-double")
    assert "x * 0.1f;" in fixed and "dropped" not in told


SLOW = "#define A(x) x x x x x x x x\n#if 1\n" + "".join(
    f"kernel void k{n}(global int *a) {{ A(A(A(a[a[0]] += 1;))) }}\n" for n in range(200)
)


@pytest.mark.parametrize(
    ("text", "arguments", "status", "told"),
    [
        (TILE, ["--stdin-filename", "gen.cl", "--force-exclude"], 0, ""),
        ("#pragma clang __debug crash\n" + TILE, [], 2, "crashed"),
        (SLOW + "#endif\n", ["--time-limit", "1"], 2, "longer than"),
        ("kernel void k( {\xe9", [], 2, "does not compile"),
        (TILE, ["--stdin-filename", "broken/k.cl"], 2, "unknown key"),
        (TILE, ["--kernel", "other"], 2, "there is no kernel"),
        (TILE, ["--target", "none"], 2, "unknown target"),
        (TILE, ["--no-such-flag"], 2, "takes no option"),
        (TILE, ["--verify", "--device", "no such device"], 2, "no such device"),
        (GOOD + " " * (33 << 20), [], 2, "larger than"),
    ],
    ids=range(10),
)
def test_standard_input_always_comes_back(text, arguments, status, told):
    write({".kernlint.toml": "exclude = ['gen.cl']", "broken/.kernlint.toml": "no = 1"})
    done = run("kernlint", "fix", "-", *arguments, input=text.encode(), status=status)
    assert done.stdout == text
    assert told in done.stderr


def test_a_patch_of_standard_input_never_holds_the_input():
    assert run("kernlint", "fix", "-", "--diff", "--no", input=b"text", status=2).stdout == ""


@pytest.mark.parametrize("linked", [False, True])
def test_owner_links_and_attributes_are_kept(linked):
    write({"100%/k.cl": TILE})
    path = Path("100%/k.cl")
    if linked:
        os.link(path, "twin.cl")
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    path.chmod(0o640)
    try:
        os.setxattr(path, "user.origin", b"vendor")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    before = path.stat()
    run("kernlint", "fix", path, "--select", "bank-conflict")
    after = path.stat()
    assert path.read_text() == TILE.replace("[N][N]", "[N][N + 1]")
    assert after[3:6] == before[3:6] and after.st_mode == before.st_mode
    assert os.getxattr(path, "user.origin") == b"vendor"
    assert os.listdir("100%") == ["k.cl"]
    assert not linked or path.samefile("twin.cl")
