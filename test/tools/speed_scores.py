"""Scores of kernlint's own speed."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from ratchet import Amount, Share
from reference import Bench, Score, header


def cost(argv: list[str], cwd: Path) -> tuple[float, int, int]:
    """CPU seconds, peak megabytes and exit status of one process."""
    child = subprocess.Popen(argv, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, code, usage = os.wait4(child.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(code)


def speed(bench: Bench) -> Score:
    ours, theirs = [], []
    for row in bench.projects(without=set()):
        flags = row["flags"].split()
        ours.append(
            cost([str(bench.binary), "check", "--isolated", *flags, row["file"]], bench.corpus)
        )
        theirs.append(
            cost(
                [
                    "clang-tidy-19",
                    "-checks=-*,altera-*",
                    row["file"],
                    "--",
                    "-x",
                    "cl",
                    "-target",
                    "spir64",
                    *flags,
                ],
                bench.corpus,
            )
        )
        seconds, megabytes, code = ours[-1]
        if seconds > 2 * theirs[-1][0] or code not in (0, 1):
            print(
                f"{row['file']}: {seconds:.2f} s, {megabytes} MB, exit {code}; "
                f"clang-tidy {theirs[-1][0]:.2f} s"
            )
    total = sum(c[0] for c in ours) / sum(c[0] for c in theirs)
    median = statistics.median(a[0] / b[0] for a, b in zip(ours, theirs, strict=True))
    peak, failed = max(c[1] for c in ours), sum(c[2] not in (0, 1) for c in ours)
    print(f"slowest file {max(c[0] for c in ours):.1f} s")
    return [
        Amount("total", round(total, 2), "of clang-tidy's CPU time in all", 0.35),
        Amount("median", round(median, 2), "of it for the median file", 0.35),
        Amount("peak", peak, "MB at the peak", 300),
        Amount("failed", failed, "files failed", 0),
    ]


def cold(bench: Bench) -> Score:
    kernel = bench.data / "truth/kernels/row_sums.cl"
    seconds = []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["POCL_CACHE_DIR"] = cache
            start = time.monotonic()
            result = bench.run("confirm", "--device", "pocl", *header(kernel), kernel)
            seconds.append(time.monotonic() - start)
    confirmed = any(f["confirmation"]["verdict"] == "confirmed" for f in result["findings"])
    return [
        Share("confirmed", int(confirmed), 1, "kernels confirmed", 1),
        Amount("seconds", round(statistics.median(seconds), 2), "s with a cold cache", 3),
    ]
