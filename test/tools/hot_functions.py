#!/usr/bin/env python3
"""Rewrites the list of other projects' functions that the linker puts side by side.

They are those that a run of kernlint enters on this repository's kernels, the commonest first.
A list that has gone stale costs some speed, and nothing else. Needs valgrind.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
LIST = ROOT / "tools/kernlint/hot-functions.txt"
KERNELS = ["examples", "test/lint"]
# A function that fewer files need is as well left where it is.
LEAST_SHARE = 0.04


def entered(profile: Path, program: Path) -> set[str]:
    names: set[str] = set()
    inside = False
    for line in profile.read_text().splitlines():
        if line.startswith("ob="):
            inside = line == f"ob={program}"
        elif inside and line.startswith("fn="):
            names.add(re.sub(r"'\d+$", "", line.removeprefix("fn=")))
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/bin/kernlint")
    program = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as folder:
        tool = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]
        run = [str(program), "--isolated", "--time-limit=3000", *KERNELS]
        subprocess.run(
            [*tool, f"--callgrind-out-file={folder}/%p", *run],
            cwd=ROOT,
            stdout=subprocess.DEVNULL,
            check=False,
        )
        # Each worker has a profile, which starts with that of the process that started it.
        runs = [entered(each, program) for each in Path(folder).iterdir()]
    counts = Counter(name for names in runs for name in names)
    wanted = [
        name
        for name, count in counts.items()
        if count >= LEAST_SHARE * len(runs)
        and "kernlint" not in name
        and not name.startswith(("0x", "("))
    ]
    # In coarse classes, so that a new list differs little from the old.
    wanted.sort(key=lambda name: (-round(3 * counts[name] / len(runs)), name))
    header = f"# Written by {Path(__file__).relative_to(ROOT)}.\n"
    LIST.write_text(header + "".join(f"{name}\n" for name in wanted))
    print(f"{len(wanted)} functions, from {len(runs)} processes")


if __name__ == "__main__":
    main()
