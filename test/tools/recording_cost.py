#!/usr/bin/env python3
"""Measures what `kernlint record` adds to a whole run of a host whose kernels take a millisecond.

Exits 1 if that is 5% or more without --contents.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOAL = 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("build/bin/kernlint"))
    parser.add_argument("--launches", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        host = f"{folder}/host"
        source = Path(__file__).with_name("steady_host.c")
        subprocess.run(["cc", "-O1", source, "-lOpenCL", "-o", host], check=True)
        steps = 1000
        for _ in range(4):
            steps = round(steps / float(subprocess.check_output([host, str(steps), "300"])))
        record = [str(args.binary), "record", "--output", f"{folder}/run.json"]
        ways = {
            "alone": [],
            "recorded": [*record, "--"],
            "with --contents": [*record, "--contents", "--"],
        }
        seconds: dict[str, list[float]] = {name: [] for name in ways}
        for _ in range(args.rounds):
            for name, prefix in ways.items():
                start = time.monotonic()
                subprocess.run(
                    [*prefix, host, str(steps), str(args.launches)], check=True, capture_output=True
                )
                seconds[name].append(time.monotonic() - start)
    medians = {name: statistics.median(each) for name, each in seconds.items()}
    for name, median in medians.items():
        spread = f"{min(seconds[name]):.2f} to {max(seconds[name]):.2f}"
        print(f"{name}: {median:.2f} s ({spread}), {median / medians['alone'] - 1:+.1%}")
    return 0 if medians["recorded"] < (1 + GOAL) * medians["alone"] else 1


if __name__ == "__main__":
    sys.exit(main())
