"""The cache never changes a result. A file that is analysed again gets a new entry, or a new file
for its old one, which is how these tests tell a hit from a miss."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import GOOD, STRIDED, git, record_script, run, write

STEPPED = STRIDED.replace("16", "STEP")
INCLUDING = '#include "step.h"\n' + STEPPED
HOST = """
const char *options = "-DSTEP=1";
void go() { cl_kernel k = clCreateKernel(program, "fill", 0); }
"""


@pytest.fixture(autouse=True)
def cache(in_empty_folder, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.delenv("KERNLINT_NO_CACHE", raising=False)
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(folder))
    return folder


def results(folder):
    """The entries, less the tiny ones that hold a digest of the program."""
    return [p for p in folder.rglob("llvmcache-*") if p.stat().st_size not in range(40, 100)]


def entries(folder):
    return {(p, p.stat().st_ino, p.stat().st_mtime_ns) for p in results(folder)}


def outcome(*arguments, program="kernlint", **options):
    done = run(program, *arguments, status=None, **options)
    return done.returncode, done.stdout, done.stderr


def analysed(cache, *arguments, **options):
    """How many files the run analysed. It has to print what a run with no cache does."""
    before = entries(cache)
    assert outcome(*arguments, **options) == outcome(*arguments, "--no-cache", **options)
    return len(entries(cache) - before)


@pytest.mark.parametrize("command", ["check", "report"])
@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_only_what_changed_is_analysed(cache, command, form):
    write({"a.cl": GOOD, "b.cl": STRIDED, "broken.cl": "kernel void f() { 1 +; }"})
    words = (command, f"--format={form}")
    assert analysed(cache, *words, ".") == 3
    assert analysed(cache, *words, ".") == 0
    write({"notes.txt": "", "report.json": "{}", "b.cl": STRIDED})
    assert analysed(cache, *words, "a.cl", "b.cl") == 2
    assert analysed(cache, *words, "b.cl") == 0
    write({"a.cl": STRIDED})
    assert analysed(cache, *words, "a.cl", "b.cl") == 1


def relink(name, target):
    Path(name).unlink(missing_ok=True)
    Path(name).symlink_to(target)


CHANGES = {
    "an include": ({"k.cl": INCLUDING, "step.h": "#define STEP 1"}, {"step.h": "#define STEP 9"}),
    "an include that was missing": (
        {"k.cl": INCLUDING, ".kernlint.toml": "[[build]]\noptions = '-Iinc'"},
        {"inc/step.h": "#define STEP 9"},
    ),
    "an include that hides another": (
        {
            "k.cl": INCLUDING,
            ".kernlint.toml": "[[build]]\noptions = '-Ia -Ib'",
            "b/step.h": "#define STEP 1",
        },
        {"a/step.h": "#define STEP 9"},
    ),
    "a test for an include": (
        {"k.cl": f'#if __has_include("x.txt")\n{STRIDED}#else\n{GOOD}#endif\n'},
        {"x.txt": ""},
    ),
    "an include of an arm": (
        {"k.cl": f"#ifdef OTHER\n{INCLUDING}#else\n{GOOD}#endif\n", "step.h": "#define STEP 1"},
        {"step.h": "#define STEP 9"},
    ),
    "a host": ({"k.cl": STEPPED, "host.c": HOST}, {"host.c": HOST.replace("=1", "=9")}),
    "a new host": ({"k.cl": STEPPED}, {"src/host.c": HOST.replace("=1", "=9")}),
    "the options": (
        {"k.cl": STEPPED, ".kernlint.toml": "[[build]]\noptions = '-DSTEP=1'"},
        {".kernlint.toml": "[[build]]\noptions = '-DSTEP=9'"},
    ),
    "a new configuration": ({"k.cl": STRIDED}, {".kernlint.toml": "ignore = ['performance']"}),
    "a severity": (
        {"k.cl": STRIDED},
        {".kernlint.toml": "[severity]\nuncoalesced-access = 'error'"},
    ),
}


@pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_seen(cache, before, after):
    write(before)
    old = outcome("k.cl", "--format=json")
    assert analysed(cache, "k.cl", "--format=json") == 0
    stamps = {name: Path(name).stat().st_mtime_ns for name in after if name in before}
    write(after)
    for name, stamp in stamps.items():
        os.utime(name, ns=(stamp, stamp))
    assert analysed(cache, "k.cl", "--format=json") == 1
    assert outcome("k.cl", "--format=json") != old


ONLY_FOR_AMD = """
#ifdef __amdgcn_processor__
#include "size.txt"
#else
#define N 1
#endif
kernel void f(global float *a, global int *at) {
  float table[N];
  for (int i = 0; i < N; i++) table[i] = a[i * 1024 + get_global_id(0)];
  a[get_global_id(0)] = table[at[get_global_id(0)]];
}
"""
ON_AMD = ("report", "k.cl", "--target=amd-rdna", "--global=1024", "--local=64")


def test_what_only_amds_compiler_read_is_not_kept(cache):
    write({"k.cl": GOOD})
    assert analysed(cache, *ON_AMD) == 1
    for size in (1, 400):
        write({"k.cl": ONLY_FOR_AMD, "size.txt": f"#define N {size}"})
        assert analysed(cache, *ON_AMD) == 0


def test_a_crash_of_amds_compiler_is_not_kept(cache):
    write({"k.cl": f"#ifdef __amdgcn_processor__\n#pragma clang __debug crash\n#endif\n{GOOD}"})
    assert "its registers are estimated" in outcome(*ON_AMD)[1]
    assert not entries(cache)


def test_two_names_of_a_header_become_two_headers(cache):
    includes = '#include "a.h"\n#include "b.h"\n'
    write({"k.cl": includes + GOOD, "a.h": "#pragma once\nconstant int N = 1;"})
    os.link("a.h", "b.h")
    assert outcome("k.cl", "--no-recover")[0] == 0
    os.unlink("b.h")
    shutil.copy("a.h", "b.h")
    assert analysed(cache, "k.cl", "--no-recover") == 1


def test_a_link_that_now_leads_outside_is_seen(cache, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "secret.h"
    write({"k.cl": '#include "k.h"\n', "inside.txt": STRIDED, outside: STRIDED})
    relink("k.h", "inside.txt")
    assert "get_global_id(0) * 16" in outcome("k.cl")[1]
    relink("k.h", outside)
    assert analysed(cache, "k.cl") == 1
    assert "get_global_id(0) * 16" not in outcome("k.cl")[1]


def test_options_are_part_of_the_key(cache):
    kernel = (
        "kernel void f(global int *a, global int *i, int n) { a[i[get_global_id(0)] * n] = 1; }"
    )
    profile = run("kernlint", "targets", "generic").stdout
    write({"k.cl": kernel, "p.toml": profile, "i.bin": bytes(4096)})
    contents = "--global 1024 --buffer i=@i.bin"
    for flags in [
        *("", "-DX", "-cl-std=CL2.0", "--arg n=2", "--arg n=3", "--local 32", "--kernel f"),
        *("--target amd-rdna", "--ignore performance", "--no-recover", "--time-limit 59"),
        *("--target p.toml --local 8", contents),
    ]:
        assert analysed(cache, "report", "k.cl", *flags.split()) == 1, flags
        assert analysed(cache, "report", "k.cl", *flags.split()) == 0, flags
    write(
        {"p.toml": profile.replace("compute_units = ", "compute_units = 1"), "i.bin": b"\1" * 4096}
    )
    assert analysed(cache, "report", "k.cl", "--target", "p.toml", "--local", "8") == 1
    assert analysed(cache, "report", "k.cl", *contents.split()) == 1


def test_a_recording_is_part_of_the_key(cache):
    write({"k.cl": STRIDED})
    for items in (64, 4096):
        record_script(f"build().fill(queue, ({items},), None, room(64 * {items}))")
        assert analysed(cache, "report", "--launches", "run.json") == 1
        assert analysed(cache, "report", "--launches", "run.json") == 0


def test_a_program_is_known_by_its_bytes(cache):
    write({"k.cl": STRIDED})
    assert analysed(cache, "k.cl") == 1
    program = Path(shutil.copy(shutil.which("kernlint"), cache))
    assert analysed(cache, "k.cl", program=program) == 0
    program.write_bytes(program.read_bytes().replace(b" the bytes it uses", b" THE BYTES IT USES"))
    assert analysed(cache, "k.cl", program=program) == 1
    assert "THE BYTES" in outcome("k.cl", program=program)[1]


def test_damage_is_mended(cache):
    write({"a.cl": GOOD, "b.cl": STRIDED})
    outcome(".")
    one, other = results(cache)
    whole = one.read_bytes()
    flipped = bytes([*whole[:-9], whole[-9] ^ 1, *whole[-8:]])
    for damaged in (b"", whole[:10], whole[:-1], flipped, whole + b"x", other.read_bytes()):
        one.write_bytes(damaged)
        assert analysed(cache, ".") == 1
    for replace in (os.mkfifo, os.mkdir):
        one.unlink()
        replace(one)
        assert outcome(".", timeout=60) == outcome(".", "--no-cache")


def test_a_pipe_for_the_time_of_pruning(cache):
    write({"k.cl": STRIDED})
    expected = outcome("k.cl")
    (stamp,) = cache.rglob("llvmcache.timestamp")
    stamp.unlink()
    os.mkfifo(stamp)
    os.utime(stamp, (0, 0))
    assert outcome("k.cl", timeout=60) == expected


def test_a_limit_on_the_size_of_files():
    write({"k.cl": STRIDED})
    limited = outcome("-c", "ulimit -f 0; kernlint k.cl", program="bash")
    assert limited == outcome("k.cl", "--no-cache")


def test_runs_at_once(cache):
    write({f"k{n}.cl": STRIDED for n in range(6)})
    runs = [
        subprocess.Popen(["kernlint", "."], stdout=subprocess.PIPE, text=True) for _ in range(4)
    ]
    assert {each.communicate()[0] for each in runs} == {outcome(".", "--no-cache")[1]}
    assert analysed(cache, ".") == 0


def test_a_folder_that_cannot_be_used(cache):
    write({"k.cl": STRIDED, "file": ""})
    (cache / "open/kernlint-results").mkdir(parents=True)
    (cache / "open/kernlint-results").chmod(0o777)
    # Not even root can write in /proc.
    for folder in ("/proc", "file", cache / "open"):
        assert analysed(cache, "k.cl", "--cache-dir", folder) == 0


def test_what_keeps_nothing(cache):
    write({"k.cl": STRIDED})
    assert analysed(cache, "k.cl", "--isolated") == 0
    assert analysed(cache, "k.cl", env=os.environ | {"KERNLINT_NO_CACHE": "1"}) == 0
    assert analysed(cache, "-", "--stdin-filename=k.cl", input=GOOD.encode()) == 0
    assert analysed(cache, "k.cl", "--dump=ir") == 0
    write({"k.cl": STRIDED + "constant int table[] = {" + "1," * 1_000_000 + "};"})
    assert "limit of 10 MB" in outcome("k.cl", "--memory-limit=10")[2]
    assert not entries(cache)


def test_the_usual_folder_is_the_users(cache, monkeypatch):
    write({"k.cl": STRIDED})
    monkeypatch.delenv("KERNLINT_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    assert analysed(cache, "k.cl") == 1
    assert os.listdir() == ["k.cl"]


def test_a_cache_that_arrives_in_a_checkout_is_not_used():
    write({"k.cl": STRIDED})
    git("init")
    words = ("k.cl", "--cache-dir", ".cache")
    assert analysed(Path(".cache"), *words) == 1
    assert analysed(Path(".cache"), *words) == 0
    assert ".cache" not in git("status", "--short").stdout
    git("add", "--force", ".")
    git("commit", "-m", "with a cache")
    shutil.rmtree(".cache")
    git("checkout", ".")
    assert len(entries(Path(".cache"))) == 1
    assert analysed(Path(".cache"), *words) == 1
    assert len(entries(Path(".cache"))) == 1


def test_nor_is_one_that_arrives_in_an_archive(monkeypatch):
    write({"src/k.cl": STRIDED})
    monkeypatch.chdir("src")
    kept = Path("../cache")
    assert analysed(kept, "k.cl", "--cache-dir", kept) == 1
    run("tar", "cf", "../cache.tar", "-C", "..", "cache")
    shutil.rmtree(kept)
    run("tar", "xf", "../cache.tar", "-C", "..")
    assert analysed(kept, "k.cl", "--cache-dir", kept) == 1
