"""Scores of predicted transactions, times and registers against measured ones."""

import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from inputs import flags_for
from ratchet import Share
from reference import (
    ASSEMBLED,
    H100,
    TEST_SUITES,
    Bench,
    Json,
    Row,
    Score,
    header,
    table,
    timed_rows,
)

# AMD's back end allocates registers differently in each version, so this is kernlint's own.
CLANG = f"clang-{os.environ.get('LLVM', '19')}"


def totals(result: Json, source: str, space: str, kinds: set[str]) -> tuple[float, float]:
    counts = [
        a[source]
        for k in result["kernels"]
        for a in k["accesses"]
        if a["space"] == space and a["kind"] in kinds and a.get(source)
    ]
    return sum(c["requests"] for c in counts), sum(c["transactions"] for c in counts)


def against_counters(bench: Bench, command: list[str], source: str) -> Score:
    """Predictions must match the launch's totals; a trace covers fewer groups, so only ratios."""
    columns = [
        ("global", {"load"}, "load_requests", "load_sectors"),
        ("global", {"store"}, "store_requests", "store_sectors"),
        ("local", {"load", "store"}, "local_requests", "local_wavefronts"),
    ]
    rows = [
        r
        for r in table(bench.data / "truth/counters.tsv")
        if not r["note"].startswith(("compiler:", "data-dependent:"))
    ]
    good = 0
    for row in rows:
        kernel = bench.data / "truth/kernels" / row["file"]
        result = bench.run(*command, *H100, *header(kernel), kernel)
        misses = []
        for space, kinds, requests, transactions in columns:
            got = totals(result, source, space, kinds)
            want = int(row[requests]), int(row[transactions])
            pairs = [(got[1] / max(got[0], 1), want[1] / max(want[0], 1))]
            if source == "predicted":
                pairs.append((got[1], want[1]))
            if any(abs(g - w) > 0.05 * w for g, w in pairs):
                misses.append(
                    f"{transactions} {got[1]:g}/{got[0]:g} requests, expected {want[1]}/{want[0]}"
                )
        good += not misses
        if misses:
            print(f"{row['file']}: {'; '.join(misses)}")
    return [Share("close", good, len(rows), f"kernels {source} within 5% of the counters", 0.95)]


def counters(bench: Bench) -> Score:
    return against_counters(bench, ["report"], "predicted")


def traced(bench: Bench) -> Score:
    return against_counters(bench, ["confirm", "--all"], "measured")


def times(bench: Bench) -> Score:
    reports, good = timed_rows(bench), 0
    for row, result in reports:
        estimate = 1e6 * sum(k.get("estimated_seconds") or 0 for k in result["kernels"])
        if 1 / 1.5 <= estimate / float(row["median_us"]) <= 1.5:
            good += 1
        else:
            print(
                f"row {row['id']} {row['file']}: estimated {estimate:.0f} us, "
                f"measured {row['median_us']}"
            )
    within = [in_range(result, float(row["median_us"])) for row, result in reports]
    return [
        Share("close", good, len(reports), "times estimated within 1.5x", 0.85),
        Share("ranges", sum(within), len(within), "times in the stated range", 0.9),
    ]


def in_range(result: Json, measured_us: float) -> bool:
    if not result["kernels"]:
        return False
    least, most = (sum(k["estimated_range"][end] for k in result["kernels"]) for end in (0, 1))
    return bool(least <= measured_us / 1e6 <= most)


def real_rows(bench: Bench, name: str, data_dependent: bool = False) -> list[tuple[Row, Json]]:
    bench.projects(without=set())
    reports = []
    for row in table(bench.data / f"real/{name}.tsv"):
        if data_dependent and row["data_dependent"] == "0":
            continue
        if folder := bench.clone if row["repo"] else bench.corpus:
            flags = ["--kernel", row["kernel"], *row["args"].split()]
            reports.append((row, bench.run("report", *H100, *flags, row["path"], cwd=folder)))
    return reports


def launches(bench: Bench) -> Score:
    close, within, registers = [], [], []
    for row, result in real_rows(bench, "launches"):
        (kernel,) = result["kernels"]
        registers.append(abs(kernel["compiled"]["registers"] / int(row["registers"]) - 1) <= 0.25)
        if row["data_dependent"] == "0":
            measured, estimate = float(row["measured_us"]), 1e6 * kernel["estimated_seconds"]
            within.append(in_range(result, measured))
            close.append(1 / 1.5 <= estimate / measured <= 1.5)
            if not close[-1]:
                print(f"{row['name']}: estimated {estimate:.0f} us, measured {measured}")
    return [
        Share("close", sum(close), len(close), "times estimated within 1.5x", 0.9),
        Share("ranges", sum(within), len(within), "times in the stated range", 0.9),
        Share("registers", sum(registers), len(registers), "register counts within 25%", 0.8),
    ]


def contents(bench: Bench) -> Score:
    close = []
    for row, blind in real_rows(bench, "launches", data_dependent=True):
        args = ["--kernel", row["kernel"], *row["args"].split()]
        (kernel,) = blind["kernels"]
        loaded = {
            word
            for each in kernel["accesses"]
            if each["kind"] == "load" and each["space"] != "local"
            for word in re.findall(r"^(?:read_image\w+ ?\()?(\w+)", each["text"])
        }
        with tempfile.TemporaryDirectory() as folder:
            args += flags_for(args, row["inputs"], loaded, Path(folder))
            (kernel,) = bench.run("report", *H100, *args, row["path"], cwd=bench.corpus)["kernels"]
        ratio = 1e6 * kernel["estimated_seconds"] / float(row["measured_us"])
        print(
            f"{row['name']}: {ratio:.2f} of the measured time, given {kernel.get('contents', [])}"
        )
        close.append(1 / 2 <= ratio <= 2)
    return [Share("close", sum(close), len(close), "times estimated within 2x", 0.75)]


def spaces(bench: Bench) -> Score:
    def ranks(values: list[float]) -> list[float]:
        return [sum((v < each) + (v == each) / 2 for v in values) for each in values]

    by_space: dict[str, list[tuple[float, float]]] = {}
    for row, result in real_rows(bench, "spaces"):
        pair = result["kernels"][0]["estimated_seconds"], float(row["measured_us"])
        by_space.setdefault(row["space"], []).append(pair)
    ranked = []
    for space, pairs in by_space.items():
        estimated, measured = ([pair[side] for pair in pairs] for side in (0, 1))
        correlation = statistics.correlation(ranks(estimated), ranks(measured))
        pick = min(measured) / min(us for _, us in sorted(pairs, key=lambda pair: pair[0])[:5])
        print(f"{space}: Spearman {correlation:.2f}; its first five reach {pick:.0%} of the best")
        ranked.append(correlation >= 0.75 and pick >= 0.85)
    return [Share("ranked", sum(ranked), len(ranked), "spaces ranked well", 1)]


def remarks_of_clang(flags: list[str], file: str, cwd: Path) -> dict[str, tuple[int, int]]:
    """Each kernel's vector registers and scratch bytes on gfx908."""
    libraries = next(Path("/usr/lib").glob("*/amdgcn/bitcode"))
    command = [CLANG, "-x", "cl", "-cl-std=CL1.2", "-target", "amdgcn-amd-amdhsa", "-O3", "-S"]
    command += ["-mcpu=gfx908", f"--rocm-device-lib-path={libraries}", "-o", os.devnull]
    # Clang 22 expects newer libraries, with another ABI and without this constant.
    command += ["-mcode-object-version=5", "-Xclang", "-mlink-builtin-bitcode"]
    command += ["-Xclang", str(libraries / "oclc_daz_opt_off.bc")]
    command += ["-Rpass-analysis=kernel-resource-usage", "-fno-caret-diagnostics", *flags, file]
    log = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stderr
    found = re.findall(r"Name: (\w+).*? VGPRs: (\d+).*?ScratchSize[^:]*: (\d+)", log, re.S)
    return {name: (int(registers), int(scratch)) for name, registers, scratch in found}


def amdgpu(bench: Bench) -> Score:
    agreed = []
    for row in bench.projects(without=TEST_SUITES | ASSEMBLED):
        flags = row["flags"].split()
        theirs = remarks_of_clang(flags, row["file"], bench.corpus)
        result = bench.run("report", "--target", "amd-cdna", *flags, row["file"], cwd=bench.corpus)
        built = {k["name"]: k["compiled"] for k in result["kernels"]}
        for name, figures in theirs.items():
            ours = tuple(built.get(name, {}).get(key) for key in ("registers", "scratch_bytes"))
            agreed.append(ours == figures)
            if not agreed[-1]:
                print(f"{row['file']} {name}: {ours}, and clang has {figures}")
    return [Share("agreed", sum(agreed), len(agreed), f"kernels agree with {CLANG}", 0.95)]
