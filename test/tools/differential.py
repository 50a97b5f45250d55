"""Checks the analysis against runs of random kernels on Oclgrind.

It must find the kinds of defect that Oclgrind finds, and no others. In the sound kernels, a count
that it calls exact must equal a trace's, and a branch that it calls uniform must never split.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from generator import Kernel, generate
from oracle import UNSET_UNKNOWN, defects_in
from plants import UNTRACED
from reference import Json, ask

BATCH = 112
KINDS = {
    "missing-barrier": "race",
    "barrier-fence": "race",
    "write-race": "race",
    "unawaited-copy": "race",
    "barrier-divergence": "divergence",
    "local-out-of-bounds": "overrun",
    "global-out-of-bounds": "overrun",
    "uninitialized-local": "unset",
}


def consult(binary: str, *arguments: str | Path) -> Json:
    # Oclgrind then spends the least on compiling and interpreting together.
    settings = os.environ | {"OCLGRIND_BUILD_OPTIONS": "-O1", "OCLGRIND_NUM_THREADS": "1"}
    return ask(binary, *arguments, "--no-recover", env=settings)


def trace(binary: str, paths: list[Path], width: int) -> list[Json]:
    """A required sub-group is a warp, and the twin has only the target to say so."""
    profile = paths[0].with_suffix(".toml")
    lanes = f"lanes = {width}" if width else ""
    profile.write_text(f"format_version = 1\nbase = 'generic'\n[guessed]\n{lanes}\n")
    options = ["--all", "--select=correctness", "--device=oclgrind", f"--target={profile}"]
    kernels: list[Json] = consult(binary, "confirm", *options, "-DTWIN", *paths)["kernels"]
    return kernels


def about(path: Path, entries: list[Json]) -> list[Json]:
    return [each for each in entries if Path(each["location"]["file"]).name == path.name]


def sites(summary: Json) -> dict[tuple[int, int, str], Json]:
    return {
        (each["location"]["line"], each["location"]["column"], each["kind"]): each
        for each in summary["accesses"] + summary["branches"]
    }


def compare_counts(
    kernel: Kernel, analysed: Json, traced: Json, tally: Counter[str]
) -> Iterator[str]:
    if "problem" in traced["run"]:
        yield traced["run"]["problem"]
        return
    lines, twins = kernel.text.splitlines(), sites(traced)
    for place, site in sites(analysed).items():
        line = lines[place[0] - 1]
        # A trace does not see how a copy moves its bytes.
        if line.endswith(UNTRACED) or "async_work_group_copy" in line:
            tally["sites that no trace counts"] += 1
            continue
        predicted = site.get("predicted", {})
        measured = twins.get(place, {}).get("measured", dict.fromkeys(predicted, 0))
        uniform = site.get("uniform_in", "item") != "item"
        tally[f"{site['basis']} counts"] += 1
        tally["uniform branches"] += uniform
        if (site["basis"] == "exact" and predicted != measured) or (
            uniform and measured.get("split")
        ):
            yield f"line {place[0]}: {predicted} but {measured}"


def compare_defects(
    real: set[str], findings: list[Json], limits: list[str], tally: Counter[str]
) -> Iterator[str]:
    found = {KINDS.get(f["rule"], f["rule"]) for f in findings if f["severity"] != "note"}
    tally["silent in both"] += not found and not real
    tally.update(f"{kind} found by both" for kind in found & real)
    yield from (f"{kind} is reported, and Oclgrind sees none" for kind in found - real)
    if limits and real - found:
        tally["missed, with a limit named"] += 1
    else:
        yield from (f"{kind} is missed" for kind in real - found)


def compare(binary: str, seeds: range, folder: Path, tally: Counter[str]) -> Iterator[str]:
    kernels = {folder / f"{seed}.cl": generate(seed) for seed in seeds}
    for path, kernel in kernels.items():
        path.write_text(kernel.text)
    sound = [path for path in kernels if int(path.stem) % 2 == 0]
    # Random arithmetic does wrap, which is defined, so Oclgrind has nothing to say of it.
    rules = ["--select=correctness", "--ignore=unsigned-wrap"]
    report = consult(binary, "report", *rules, "-cl-std=CL2.0", *kernels)
    traces = []
    for width in {kernels[path].width for path in sound}:
        traces += trace(binary, [path for path in sound if kernels[path].width == width], width)
    for path, kernel in kernels.items():
        tally.update(f"kernels with {form}" for form in kernel.forms)
        analysed, traced = about(path, report["kernels"]), about(path, traces)
        real = defects_in(kernel, path)
        if UNSET_UNKNOWN in real:
            tally[UNSET_UNKNOWN] += 1
            real.remove(UNSET_UNKNOWN)
        if not analysed or (path in sound and not traced):
            problems = ["it was not analysed"]
        else:
            findings = about(path, report["findings"])
            problems = list(compare_defects(real, findings, analysed[0]["limits"], tally))
            if path in sound:
                problems += [f"the sound twin has: {kind}" for kind in real]
                problems += compare_counts(kernel, analysed[0], traced[0], tally)
        tally["kernels that agree"] += not problems
        yield from (f"seed {path.stem} ({kernel.plant}): {text}" for text in problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/bin/kernlint")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=BATCH)
    parser.add_argument("--show", action="store_true", help="only print the first kernel")
    args = parser.parse_args()
    if args.show:
        print(generate(args.first).text, end="")
        return 0
    seeds = range(args.first, args.first + args.count)
    tally: Counter[str] = Counter()
    for start in range(0, len(seeds), BATCH):
        with tempfile.TemporaryDirectory() as folder:
            for problem in compare(args.binary, seeds[start : start + BATCH], Path(folder), tally):
                print(problem, flush=True)
    for name, count in sorted(tally.items()):
        print(f"{count:7} {name}")
    return 0 if tally["kernels that agree"] == len(seeds) and tally["exact counts"] else 1


if __name__ == "__main__":
    sys.exit(main())
