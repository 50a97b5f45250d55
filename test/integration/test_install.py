"""Each way to install, from a copy of the checkout. The builds share ccache with the main one."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from conftest import GOOD, ROOT, STRIDED, git, run, write

BUILD = Path(shutil.which("kernlint")).parents[1]
# With the flags of tools/dev, or ccache would see other commands.
ELSEWHERE = os.environ | {
    "PATH": "/usr/bin:/bin",
    "CMAKE_ARGS": "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
}


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "kernlint"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns("build", "build-*", ".git", ".*_cache")
    )
    for command in (["init"], ["add", "."], ["commit", "-m", "copy"]):
        git(*command, cwd=folder)
    return folder


def check_installed(prefix):
    program = prefix / "bin/kernlint"
    write({"k.cl": STRIDED})
    assert "confirmed:" in run(program, "confirm", "k.cl", env=ELSEWHERE, status=1).stdout
    assert "launched no kernel" in run(program, "record", "--", "true", env=ELSEWHERE).stderr
    assert r"\-\-max\-regression" in (prefix / "share/man/man1/kernlint.1").read_text()


def test_the_wheel(checkout):
    run(sys.executable, "-m", "pip", "wheel", "-w", "dist", checkout, env=ELSEWHERE)
    (wheel,) = Path("dist").glob("kernlint-*-py3-none-*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    run(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", wheel)
    check_installed(Path("env").absolute())


def test_pip_from_git(checkout):
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    install = (
        sys.executable,
        "-m",
        "pip",
        "--python",
        "env/bin/python",
        "install",
        f"git+file://{checkout}",
    )
    failed = run(
        *install, env=ELSEWHERE | {"CMAKE_ARGS": "-DLLVM_CONFIG=/no/llvm-config"}, status=1
    )
    assert "kernlint needs LLVM 19" in failed.stderr
    run(*install, env=ELSEWHERE)
    check_installed(Path("env").absolute())


def test_the_debian_package_with_its_completions_and_cmake_function():
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
    (package,) = Path("packages").glob("kernlint_*.deb")
    assert "opencl" in run("dpkg-deb", "--field", package, "Depends").stdout
    run("dpkg-deb", "--extract", package, "root")
    prefix = Path("root/usr").absolute()
    check_installed(prefix)

    for words, expected in [
        ("con", "confirm"),
        ("k.cl --base", "--baseline"),
        ("fix --uns", "--unsafe"),
        ("--format sa", "sarif"),
    ]:
        script = f". {prefix}/share/bash-completion/completions/kernlint; COMP_WORDS=(kernlint {words}); COMP_CWORD={len(words.split())}"
        assert (
            run("bash", "-c", script + "; _kernlint; echo ${COMPREPLY[*]}").stdout
            == expected + "\n"
        )
    assert (
        "--unsafe"
        in run(
            "fish",
            "-c",
            f"source {prefix}/share/fish/vendor_completions.d/kernlint.fish; complete -C 'kernlint fix --uns'",
        ).stdout
    )
    run("zsh", "-n", prefix / "share/zsh/vendor-completions/_kernlint")

    project = "cmake_minimum_required(VERSION 3.20)\nproject(p NONE)\nfind_package(kernlint 0.1 REQUIRED)\n"
    write(
        {
            "p/CMakeLists.txt": project
            + "add_custom_target(app ALL SOURCES k.cl)\nkernlint_lint(app OPTIONS -DSTEP=16)\n",
            "p/k.cl": GOOD,
        }
    )
    run("cmake", "-S", "p", "-B", "p/build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "p/build")
    write({"p/k.cl": STRIDED.replace("16", "STEP")})
    assert "uncoalesced-access" in run("cmake", "--build", "p/build", status=1).stdout


def try_hook(checkout, hook, files, status, env=None):
    write(files)
    git("add", ".")
    home = {"PRE_COMMIT_HOME": os.path.abspath(".git/hooks-home")}
    return run(
        "pre-commit", "try-repo", checkout, hook, env=(env or os.environ) | home, status=status
    ).stdout


def test_the_hook_that_builds_itself(checkout):
    git("init")
    assert "uncoalesced-access" in try_hook(checkout, "kernlint", {"k.cl": STRIDED}, 1, ELSEWHERE)


def test_the_system_hook(checkout):
    git("init")
    kernel = '#include "middle.h"\n' + STRIDED.replace("16", "STEP")
    project = {
        ".kernlint.toml": "exclude = ['vendor']",
        "vendor/bad.cl": STRIDED,
        "main.c": "int main;",
        "k.cl": kernel,
    }
    try_hook(
        checkout,
        "kernlint-system",
        project | {"middle.h": '#include "step.h"', "step.h": "#define STEP 1"},
        0,
    )
    git("commit", "-m", "good")
    assert "k.cl:3:3: warning" in try_hook(
        checkout, "kernlint-system", {"step.h": "#define STEP 16"}, 1
    )
    git("commit", "-m", "bad")
    try_hook(checkout, "kernlint-system", {"other.cl": GOOD}, 0)
    try_hook(checkout, "kernlint-system", {"other.cl": STRIDED}, 1)
