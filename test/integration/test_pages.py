"""What the pages show, apart from the transcripts that run at the top of the checkout."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from conftest import ROOT, git, run, write


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)
    return re.findall(r"^kernlint .*", "".join(blocks), re.M)


PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.fixture
def debians_python(tmp_path_factory, monkeypatch):
    """Debian's PyOpenCL is for that one."""
    folder = tmp_path_factory.mktemp("bin")
    (folder / "python3").symlink_to("/usr/bin/python3")
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize("page", [p for p in PAGES if commands_in(p)], ids=lambda page: page.name)
def test_commands_do_their_job(page, debians_python):
    shutil.copytree(ROOT / "examples", "examples")
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        git(*words)
    for command in commands_in(page):
        done = run("sh", "-c", command, status=None)
        assert done.returncode in (0, 1), command + "\n" + done.stderr
        written = re.search(r" (?:-o|--output) (\S+)", command)
        assert Path(written[1]).read_text() if written else done.stdout, command


def test_the_way_to_a_gate(debians_python, tmp_path_factory, monkeypatch):
    """The page's sessions change files, so they run in a copy of its example."""
    page, aside = (ROOT / "docs/start.md").read_text(), tmp_path_factory.mktemp("aside")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(aside))
    shutil.copytree(ROOT / "examples/smooth", ".", dirs_exist_ok=True)
    git("init")
    git("config", "user.name", "test")
    git("config", "user.email", "test@invalid")
    write(dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", page, re.S)))
    write({aside / "start.md": page.replace("```shell-session", "```console")})
    run(sys.executable, ROOT / "test/tools/transcripts.py", aside / "start.md")
    assert git("log", "--format=%s").stdout == "Lint the kernels\n"

    (job,) = re.findall(r"^pip install WHEEL\n(.*)", page, re.M)
    assert "[cost-regression]" in run("sh", "-c", job, status=1).stdout
    git("restore", ".")
    run("sh", "-c", job)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_links_lead_somewhere():
    links = [
        (page, path, anchor)
        for page in [*PAGES, *ROOT.glob("rules/*/*.md"), *ROOT.glob("test/**/README.md")]
        for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", prose_of(page))
    ]
    assert links
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), f"{page}: {path}"
        assert not anchor or anchor in anchors_in(target), f"{page}: {path}#{anchor}"
