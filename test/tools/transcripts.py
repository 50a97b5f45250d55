"""Runs the commands in a page's `console` blocks, and compares what they print with the page.

Usage: transcripts.py [--update] PAGE...   from the top of the checkout, with kernlint on PATH.

The pages show a build on LLVM 19. Estimates count what LLVM's optimiser leaves, and the registers
of its AMD back end. So where LLVM names another version, the words must match, and figures nearly.
"""

import difflib
import math
import os
import re
import subprocess
import sys
from pathlib import Path

FIGURE = re.compile(r"(?<![\w.:])\d+(?:\.\d+)?(?![\d:])")
# One in the last place of "35x".
TOLERANCE = 0.03


def agree(written: str, real: str) -> bool:
    if os.environ.get("LLVM", "19") == "19":
        return written == real
    return FIGURE.split(written) == FIGURE.split(real) and all(
        math.isclose(float(one), float(other), rel_tol=TOLERANCE)
        for one, other in zip(FIGURE.findall(written), FIGURE.findall(real), strict=True)
    )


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
        elif not agree(written, real):
            stale = True
            lines = written.splitlines(keepends=True), real.splitlines(keepends=True)
            sys.stdout.writelines(difflib.unified_diff(*lines, str(page), "real output"))
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
