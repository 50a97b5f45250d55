"""Each way to install, from a copy of the checkout. The builds share ccache with the main one."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from conftest import GOOD, ROOT, STRIDED, git, run, write

BUILD = Path(shutil.which("kernlint")).parents[1]
# With the flags of tools/dev, or ccache would see other commands.
ELSEWHERE = os.environ | {
    "PATH": "/usr/bin:/bin",
    "CMAKE_ARGS": f"-DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DLLVM_CONFIG={shutil.which('llvm-config')}",
}
CANNOT_BUILD = ELSEWHERE | {"CMAKE_ARGS": "-DLLVM_CONFIG=/no/llvm-config"}
PIP = (sys.executable, "-m", "pip")


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "kernlint"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns("build", "build-*", ".git", ".*_cache")
    )
    for command in (["init"], ["add", "."], ["commit", "-m", "copy"]):
        git(*command, cwd=folder)
    return folder


@pytest.fixture(scope="session")
def wheel(checkout, tmp_path_factory):
    """What `pip install git+URL` builds on its way."""
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "-w", folder, f"git+file://{checkout}", env=ELSEWHERE)
    (only,) = folder.glob("kernlint-*-py3-none-*.whl")
    return only


def check_installed(prefix):
    program = prefix / "bin/kernlint"
    write({"k.cl": STRIDED})
    assert "confirmed:" in run(program, "confirm", "k.cl", env=ELSEWHERE, status=1).stdout
    assert "launched no kernel" in run(program, "record", "--", "true", env=ELSEWHERE).stderr
    assert r"\-\-max\-regression" in (prefix / "share/man/man1/kernlint.1").read_text()


def test_the_wheel_from_a_git_url(wheel):
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    run(*PIP, "--python", "env/bin/python", "install", wheel)
    check_installed(Path("env").absolute())


def test_pip_says_what_a_build_needs(checkout):
    failed = run(
        *PIP, "install", "--target", "env", f"git+file://{checkout}", env=CANNOT_BUILD, status=1
    )
    assert "kernlint needs LLVM 19 to 22" in failed.stderr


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


def pre_commit(*arguments, files, status, env=None):
    write(files)
    git("add", ".")
    home = {"PRE_COMMIT_HOME": os.path.abspath(".git/hooks-home")}
    return run("pre-commit", *arguments, env=(env or os.environ) | home, status=status).stdout


def try_hook(checkout, hook, files, status, env=None):
    return pre_commit("try-repo", checkout, hook, files=files, status=status, env=env)


def snippet_with(words):
    page = (ROOT / "docs/integrations.md").read_text()
    (only,) = (text for text in re.findall(r"```yaml\n(.*?)```", page, re.S) if words in text)
    return only


def test_the_hook_that_takes_a_wheel(wheel):
    config = snippet_with("repo: local").replace("WHEEL", str(wheel))
    (local,) = yaml.safe_load(config)["repos"][0]["hooks"]
    published = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    assert all(local[key] == published[key] for key in published.keys() - {"description"})

    git("init")
    files = {".pre-commit-config.yaml": config, "k.cl": STRIDED}
    assert "uncoalesced-access" in pre_commit("run", files=files, status=1, env=CANNOT_BUILD)
    assert "Passed" in pre_commit("run", files={"k.cl": GOOD}, status=0, env=CANNOT_BUILD)


def test_the_action_with_a_wheel(wheel):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    documented = yaml.safe_load(snippet_with("wheel: WHEEL"))["jobs"]["kernlint"]["steps"][1]
    assert documented["with"].keys() == action["inputs"].keys()

    inputs = {"wheel": wheel.as_uri(), "args": "k.cl", "sarif": ""}
    runner = CANNOT_BUILD | {"RUNNER_TEMP": os.getcwd(), "GITHUB_PATH": "added"}
    write({"k.cl": STRIDED, "added": ""})
    for step, status in zip(action["runs"]["steps"], (0, 1), strict=True):
        given = {k: inputs[re.search(r"inputs\.(\w+)", v)[1]] for k, v in step["env"].items()}
        path = {"PATH": ":".join([*Path("added").read_text().splitlines(), runner["PATH"]])}
        done = run(
            "bash", "-eo", "pipefail", "-c", step["run"], env=runner | given | path, status=status
        )
    assert done.stdout.startswith("::warning file=k.cl")
    assert os.listdir(Path("added").read_text().strip()) == ["kernlint"]
    assert "confirmed:" in run("kernlint", "confirm", "k.cl", env=runner | path, status=1).stdout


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
