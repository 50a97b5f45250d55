"""Checks the analysis against traces of random kernels. A count that it calls exact must equal the
trace's, a branch that it calls uniform must never split, and these kernels have no defect."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from generator import generate


def disagreements(kernel: dict[str, Any], tally: Counter[str]) -> list[str]:
    if "problem" in kernel["run"]:
        return [kernel["run"]["problem"]]
    found = []
    for site in kernel["accesses"] + kernel["branches"]:
        predicted = site.get("predicted", {})
        measured = site.get("measured", dict.fromkeys(predicted, 0))
        uniform = site.get("uniform_in", "item") != "item"
        tally["exact"] += site["basis"] == "exact"
        tally["uniform"] += uniform
        if (site["basis"] == "exact" and predicted != measured) or (
            uniform and measured.get("split")
        ):
            found.append(f"line {site['location']['line']}: {predicted} but {measured}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/bin/kernlint")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--show", action="store_true", help="only print the first kernel")
    args = parser.parse_args()
    if args.show:
        print(generate(args.first), end="")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.first, args.first + args.count):
            Path(folder, f"{seed}.cl").write_text(generate(seed))
        command = [args.binary, "confirm", "--all", "--device=pocl", "--isolated", "--format=json"]
        # PoCL's vectoriser would take most of the time.
        settings = {"POCL_WORK_GROUP_METHOD": "loops", "POCL_CACHE_DIR": f"{folder}/.cache"}
        done = subprocess.run(
            [*command, folder], stdout=subprocess.PIPE, env=os.environ | settings, check=False
        )
    result = json.loads(done.stdout)
    tally: Counter[str] = Counter()
    problems = [
        (k["location"]["file"], text) for k in result["kernels"] for text in disagreements(k, tally)
    ]
    problems += [
        (f["location"]["file"], f["message"])
        for f in result["findings"]
        if f["severity"] == "error"
    ]
    for file, text in problems:
        print(f"seed {Path(file).stem}: {text}")
    print(f"{len(result['kernels'])} kernels, {dict(tally)}, {len(problems)} disagreements")
    return 1 if problems or len(result["kernels"]) != args.count or not tally["exact"] else 0


if __name__ == "__main__":
    sys.exit(main())
