"""Runs the commands in a page's `console` blocks, and compares what they print with the page.

Usage: transcripts.py [--update] PAGE...   from the top of the checkout, with kernlint on PATH.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path


def replay(block: re.Match[str]) -> str:
    text = "```console\n"
    for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", block[1], re.M):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        text += f"$ {command}\n{done.stdout}{done.stderr}"
    return text + "```"


def main() -> int:
    update = "--update" in sys.argv
    stale = False
    for page in (Path(word) for word in sys.argv[1:] if word != "--update"):
        written = page.read_text()
        real = re.sub(r"```console\n(.*?)```", replay, written, flags=re.S)
        if update:
            page.write_text(real)
        elif real != written:
            stale = True
            lines = written.splitlines(keepends=True), real.splitlines(keepends=True)
            sys.stdout.writelines(difflib.unified_diff(*lines, str(page), "real output"))
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
