"""The commands that the pages show without their output."""

import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import ROOT, git, run


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)
    return re.findall(r"^kernlint .*", "".join(blocks), re.M)


PAGES = [page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if commands_in(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_do_their_job(page, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        git(*words)
    # Debian's PyOpenCL is for Debian's Python.
    Path("python3").symlink_to("/usr/bin/python3")
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)
    for command in commands_in(page):
        done = run("sh", "-c", command, status=None)
        assert done.returncode in (0, 1), command + "\n" + done.stderr
        written = re.search(r" (?:-o|--output) (\S+)", command)
        assert Path(written[1]).read_text() if written else done.stdout, command
