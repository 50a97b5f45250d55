import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, git, lint, run, write

DATA = ROOT / "test/data"
TILE = """#define N 32
// kernlint: --global 4096,4096 --local 32,32 --arg n=4096
kernel void turn(global const float *in, global float *out, int n) {
  local float tile[N][N];
  int x = get_local_id(0), y = get_local_id(1), i = get_global_id(1) * n + get_global_id(0);
  tile[y][x] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[x][y];
}
"""
ALL = (
    "--unsafe",
    "--select",
    "correctness,bank-conflict,implicit-double,narrow-access,redundant-barrier,uncoalesced-access,wide-vector,dispatch-bound,fpga-simd",
)


def kernel(
    body,
    parameters="global const float *in, global float *out",
    launch="--global 1048576 --local 64",
):
    return f"// kernlint: {launch}\nkernel void k({parameters}) {{\n  {body}\n}}\n"


def shared(body):
    return kernel(
        f"local float t[64];\n  int i = get_global_id(0), me = get_local_id(0);\n  {body}"
    )


def fix(text, *arguments):
    write({"k.cl": text})
    told = run("kernlint", "fix", "k.cl", *arguments, status=None).stderr
    return Path("k.cl").read_text(), told


@pytest.mark.parametrize(
    ("text", "expected", "safe"),
    [
        (TILE, "tile[N][N + 1]", True),
        (TILE.replace("[N][N]", "[32][32]"), "tile[32][33]", True),
        (
            TILE.replace("N][N", "N][N + 1").replace("LOCAL_MEM", "GLOBAL_MEM"),
            "(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)",
            True,
        ),
        (
            shared("t[me] = in[i];\n  // Swap.\n  out[i] = t[me ^ 1];"),
            "in[i];\n  barrier(CLK_LOCAL_MEM_FENCE);\n  // Swap.\n",
            True,
        ),
        (
            shared(
                "for (int k = 0; k < 4; ++k) {\n    t[me] = in[i] + k;\n    out[i] += t[me ^ 1];\n  }"
            ),
            "^ 1];\n    barrier(CLK_LOCAL_MEM_FENCE);\n  }",
            True,
        ),
        (
            shared("t[me] = in[i];\n  barrier(CLK_LOCAL_MEM_FENCE);\n  out[i] = t[me];"),
            "in[i];\n  out[i]",
            False,
        ),
        (
            "#define HALF (1.0 / 2)\n"
            + kernel("out[get_global_id(0)] = in[get_global_id(0)] * (1.0 / 3.0) + M_PI + HALF;"),
            "(1.0f / 3.0f) + M_PI_F + (float)HALF",
            False,
        ),
        (
            kernel(
                "int i = 4 * get_global_id(0);\n"
                + "".join(f"  out[i + {k}] = 2 * in[i + {k}];\n" for k in range(4))
            ),
            "out_stored.s3 = 2 * in_loaded.s3;\n  *(global float4 *)&out[i + 0] = out_stored;",
            False,
        ),
        (
            kernel(
                "for (int k = 0; k < 32; k++)\n    out[get_global_id(0) * 32 + k] = in[32 * get_global_id(0) + k];"
            ),
            "in[get_global_id(0) + k * get_global_size(0)]",
            False,
        ),
        (
            kernel(
                "int i = get_global_id(0);\n  if (i >= n)\n    return;\n  out[i] += 1;",
                "global uchar *out, int n",
                "--global 60000256 --local 256 --arg n=60000000",
            ),
            "      continue;\n    out[i] += 1;\n  }\n}",
            False,
        ),
    ],
)
def test_a_fix_is_made_verified_and_settles(text, expected, safe):
    assert (fix(text, *ALL[1:])[0] != text) == safe
    fixed, told = fix(text, *ALL, "--verify", "--device", "pocl")
    assert expected in fixed, told
    assert "verified: " in told and "dropped" not in told
    assert ("caution: " in told) != safe
    assert fix(fixed, *ALL)[0] == fixed


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("truth/timed/image_swapped", "x = get_global_id(1), y = get_global_id(0)"),
        (
            "truth/timed/chunk_copy",
            "for (int i = get_global_id(0); i < (int)get_global_size(0) * chunk; i += get_global_size(0))",
        ),
        ("truth/timed/gray_vload16", "((__global uchar16 *)gray)[i] = convert_uchar16(y >> 8);"),
        ("truth/timed/gray_1", "uint item_count"),
    ],
)
def test_the_measured_kernels(name, expected):
    text = (DATA / f"{name}.cl").read_text()
    flags = re.search("// args:(.*)", text)[1].split()
    fixed, told = fix(
        text, *flags, "--target", "nvidia-h100", "--unsafe", "--verify", "--device", "pocl"
    )
    assert expected in fixed, told


def test_fpga_simd():
    fixed, told = fix(
        kernel("out[get_global_id(0)] = in[get_global_id(0)];"),
        *ALL,
        "--target",
        "intel-fpga",
        "--verify",
    )
    assert (
        "kernel __attribute__((num_simd_work_items(4), reqd_work_group_size(64, 1, 1))) void"
        in fixed
    ), told


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (TILE.replace("= in[i];", "= in[i] + sizeof tile;"), "bank-conflict"),
        (TILE.replace("tile[y][x] =", "(&tile[0][0])[y * N + x] ="), "bank-conflict"),
        (
            "#define DECLARE local float tile[32][32]\n"
            + TILE.replace("local float tile[N][N]", "DECLARE"),
            "bank-conflict",
        ),
        (
            "#define WAIT barrier(CLK_GLOBAL_MEM_FENCE)\n"
            + shared("t[me] = in[i];\n  WAIT;\n  out[i] = t[me ^ 1];"),
            "barrier-fence",
        ),
        (
            shared("if (me < 32) {\n    t[me] = in[i];\n    out[i] = t[me ^ 1];\n  }"),
            "missing-barrier",
        ),
        (
            shared("t[me] = in[i];\n  if (i >= 1048500) return;\n  out[i] = t[me ^ 1];"),
            "missing-barrier",
        ),
        (
            "#define SCALE(x) ((x) * 0.1 + 0.2)\n"
            + kernel("out[get_global_id(0)] = SCALE(in[get_global_id(0)]);"),
            "implicit-double",
        ),
        (
            kernel(
                "int i = 2 * get_global_id(0) + shift;\n  out[i] = 0;\n  out[i + 1] = 1;",
                "global float *out, int shift",
            ),
            "narrow-access",
        ),
        (
            kernel(
                "float sum = 0;\n  for (int k = 0; k < 32; k++)\n    out[get_global_id(0) * 32 + k] = sum += 1;"
            ),
            "uncoalesced-access",
        ),
        (
            kernel(
                "int row = get_global_id(0);\n  for (int k = 0; k < 32; k++)\n    out[row * 32 + k] = in[row];"
            ),
            "uncoalesced-access",
        ),
    ],
)
def test_no_fix_is_offered_without_its_preconditions(text, rule):
    write({"k.cl": text})
    (found,) = lint("k.cl", "--select", rule)["findings"]
    assert found["help"] and not found["fixes"]


def test_a_note_is_fixed_only_when_its_rule_is_selected():
    text = shared("t[me] = in[i];\n  barrier(CLK_LOCAL_MEM_FENCE);\n  out[i] = t[me];")
    assert fix(text, "--unsafe")[0] == text
    assert fix(text, "--unsafe", "--select", "redundant-barrier")[0] != text


def test_a_fix_that_brings_an_error_is_dropped():
    full = TILE.replace("tile[N][N]", "tile[384][N]")
    fixed, told = fix(full, "--select", "bank-conflict,portability")
    assert fixed == full
    assert "it brings a new" in told


@pytest.mark.parametrize("ending", [b"\n", b""])
def test_bytes_and_permissions_are_kept_and_git_takes_the_patch(ending):
    text = (
        b"\xef\xbb\xbf"
        + shared("t[me] = in[i];\n  /* caf\xe9 */ out[i] = t[me ^ 1];")
        .replace("\n", "\r\n")
        .encode("latin-1")
        .rstrip()
        + ending
    )
    git("init")
    write({"a b/k.cl": text, "real.cl": text})
    os.symlink("real.cl", "link.cl")
    os.chmod("real.cl", 0o751)
    run("kernlint", "fix", "link.cl", "--select=correctness")
    assert (
        Path("real.cl").read_bytes().replace(b"barrier(CLK_LOCAL_MEM_FENCE); ", b"")
        == text
        != Path("real.cl").read_bytes()
    )
    assert os.stat("real.cl").st_mode & 0o777 == 0o751
    run("kernlint", "fix", "--diff", "./a b", "--output", "fix.patch", status=1)
    assert Path("a b/k.cl").read_bytes() == text
    git("apply", "fix.patch")
    assert Path("a b/k.cl").read_bytes() == Path("real.cl").read_bytes()
    assert run("kernlint", "fix", "--diff", ".", "--select=correctness").stdout == ""


def test_new_lines_follow_the_files_style():
    write(
        {
            "k.cl": shared("t[me] = in[i];\n  out[i] = t[me ^ 1];")
            .replace("\n", "\r\n")
            .replace("  ", "\t")
        }
    )
    run("kernlint", "fix", "k.cl", "--select=correctness")
    assert b";\r\n\tbarrier(CLK_LOCAL_MEM_FENCE);\r\n\tout" in Path("k.cl").read_bytes()


def test_standard_input_and_host_strings():
    assert "N + 1" in run("kernlint", "fix", "-", *ALL, input=TILE.encode()).stdout
    write({"host.py": f'source = """{TILE}"""\n'})
    run("kernlint", "fix", "host.py", *ALL)
    assert Path("host.py").read_text() == f'source = """{TILE.replace("[N][N]", "[N][N + 1]")}"""\n'


def test_a_file_that_changed_meanwhile_is_left_alone():
    write({"a.cl": TILE, "k.cl": TILE})
    # A stand-in for Oclgrind, which edits the file each time that it is started.
    write({"bin/oclgrind": '#!/bin/sh\necho >> k.cl\nexec /usr/bin/oclgrind "$@"\n'})
    os.chmod("bin/oclgrind", 0o755)
    small = ("--global", "64,64", "--arg", "n=64", "--verify", "--device", "oclgrind", "-j1")
    env = os.environ | {"PATH": os.path.abspath("bin") + ":" + os.environ["PATH"]}
    done = subprocess.run(
        ["kernlint", "fix", "k.cl", *ALL, *small],
        env=env,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, "changed while it was being fixed" in done.stderr) == (
        2,
        True,
    ), done.stderr
    assert Path("k.cl").read_text().rstrip() == TILE.rstrip()


def test_a_note_has_its_fix_wherever_it_is_shown():
    write({"k.cl": "kernel void k(global float4 *a) { a[get_global_id(0)] *= 2; barrier(1); }"})
    offer = "can remove the barrier"
    assert offer in run("kernlint", "k.cl", "--notes").stdout
    assert [len(found["fixes"]) for found in lint("k.cl")["findings"]] == [1]
    assert offer not in run("kernlint", "k.cl").stdout
