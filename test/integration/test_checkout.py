"""What a kernel file lacks is taken from the rest of its checkout."""

import os
from pathlib import Path

import pytest
from conftest import STRIDED, git, lint, loud, run, write

STEPPED = "kernel void fill(global float *a) {\n  a[get_global_id(0) * STEP] = 0;\n}\n"


def options(result):
    return [guess["option"] for guess in result["files"][0].get("guesses", [])]


def stride(result):
    return result["kernels"][0]["accesses"][0]["stride"]


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("main.c", 'void f(void) { build("fill.cl", "-w -DSTEP=7"); }'),
        ("main.cpp", 'const int N = 7; auto o = "-DSTEP=" + std::to_string(N);'),
        ("main.cpp", 'void f() { defines["STEP"] = toString(Limits::Step); }'),
        ("main.py", "step = 7\nprogram.build(options=[f'-DSTEP={step}'])"),
    ],
)
@pytest.mark.parametrize("path", ["kernels", "kernels/fill.cl"])
def test_the_host_gives_the_value(name, host, path):
    write({"kernels/fill.cl": STEPPED, f"src/{name}": host, "src/limits.h": "const int Step = 7;"})
    result = lint("report", "--isolated", path)
    assert (options(result), stride(result)) == (["-DSTEP=7"], "28")
    assert f"src/{name}:" in result["files"][0]["reason"]


def test_the_host_that_builds_the_file_has_the_last_word():
    write(
        {
            "cl/fill.cl": STEPPED,
            "cl/other.c": 'build("other.cl", "-DSTEP=5");',
            "far/away/main.c": 'build(create("fill"), "-DSTEP=7");',
        }
    )
    assert options(lint("cl/fill.cl")) == ["-DSTEP=7"]


def test_a_value_that_does_not_compile_is_passed_over():
    write({"fill.cl": STEPPED, "main.c": 'build("fill.cl", "-DSTEP=1+");'})
    assert options(lint("fill.cl")) == ["-DSTEP=4"]


def test_a_stated_size_keeps_a_defect_loud():
    write(
        {
            "k.cl": "kernel void k(global int *a) {\n  local int t[SLOTS];\n"
            "  t[get_local_id(0) + 1] = a[0];\n}\n"
        }
    )
    flags = ("k.cl", "--local", 64, "--global", 256, "--select", "correctness")
    assert loud(lint(*flags)) == []
    write({"main.c": 'build("k.cl", "-DSLOTS=64");'})
    assert [found[1:] for found in loud(lint(*flags))] == [("error", "k.cl", 3)]
    write({"main.c": 'build("k.cl", "-DSLOTS=65");'})
    assert lint(*flags)["findings"] == []


def test_files_are_pasted_in_the_order_that_they_need():
    write(
        {
            "cl/level/k.cl": "kernel void k(global float *a, Shape s) {\n"
            "  a[place(get_global_id(0))] = s.sides[0];\n}\n",
            "cl/level/place.cl": "#ifdef SPREAD\nINLINE slot place(slot i) { return 3 * i; }\n#endif\n",
            "cl/common.cl": "#define INLINE inline\ntypedef uint slot;\n",
            "include/shape.hpp": "#include <vector>\nstruct Shape { cl_int sides[2]; };\n",
        }
    )
    result = lint("report", "cl/level/k.cl")
    assert [option for option in options(result) if option] == [
        "-include cl/common.cl",
        "-include cl/level/place.cl",
        "-DSPREAD=1",
    ]
    assert "'Shape' is as in 'include/shape.hpp'" in result["files"][0]["reason"]
    assert stride(result) == "12"


def test_a_broken_neighbour_is_not_borrowed():
    write(
        {
            "k.cl": "kernel void k(global int *a) { a[get_global_id(0)] = twice(1); }\n",
            "helpers.cl": "int twice(int x) { return 2 * x }\n",
        }
    )
    assert "'twice' is a function" in lint("k.cl", status=0)["files"][0]["reason"]


def test_nothing_outside_the_checkout_is_read():
    write(
        {
            "project/fill.cl": "#include <step.h>\n" + STEPPED,
            "outside/step.h": "#define STEP 7\n",
            "outside/main.c": 'build("fill.cl", "-DSTEP=7");',
        }
    )
    git("init", "-q", "project")
    Path("project/linked").symlink_to("../outside")
    Path("project/main.c").symlink_to("../outside/main.c")
    os.mkfifo("project/pipe.c")
    assert options(lint("project/fill.cl")) == [None, "-DSTEP=4"]


def test_the_nearest_files_are_read_within_the_budget():
    filler = "// nothing\n" * 100_000
    write({f"a/{n}.c": filler for n in range(17)})
    write({"fill.cl": STEPPED, "z/y/main.c": 'build("fill.cl", "-DSTEP=7");'})
    assert options(lint("fill.cl")) == ["-DSTEP=4"]
    Path("z/y/main.c").rename("main.c")
    assert options(lint("fill.cl")) == ["-DSTEP=7"]


def embedded(source):
    lines = "".join(f'"{line.replace(" = ", "=")}\\n"\n' for line in source.splitlines())
    return f"const char *source =\n{lines};\n"


def test_a_generated_copy_gives_no_second_finding():
    write({"cl/fill.cl": "// Fills.\n" + STRIDED, "gen/fill.cpp": embedded(STRIDED)})
    assert [found[2] for found in loud(lint("."))] == ["cl/fill.cl"]
    assert lint("gen/fill.cpp", status=0)["files"] == [
        {"path": "gen/fill.cpp", "status": "skipped", "reason": "it is a copy of 'cl/fill.cl'"}
    ]


def test_a_copy_that_differs_is_linted():
    write({"cl/fill.cl": STRIDED, "gen/fill.cpp": embedded(STRIDED.replace("16", "32"))})
    assert [found[2] for found in loud(lint("."))] == ["cl/fill.cl", "gen/fill.cpp"]


def test_what_the_host_defines_is_no_slip():
    write({"k.cl": "kernel void k(global int *a) { a[get_global_id(0)] = 0; __syncthreads(); }\n"})
    assert "'__syncthreads'" in run("kernlint", "k.cl", status=2).stdout
    write({"main.py": 'build("-D__syncthreads()=barrier(CLK_GLOBAL_MEM_FENCE)")'})
    assert lint("k.cl")["files"][0]["status"] == "assumed"
