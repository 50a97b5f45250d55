"""Scores of what is analysed, what is found and what is left in silence."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ratchet import Amount, Share
from reference import ASSEMBLED, TEST_SUITES, Bench, Json, Score, header, status, table, timed_rows

CORRECTNESS = {
    "barrier-divergence",
    "missing-barrier",
    "barrier-fence",
    "local-out-of-bounds",
    "write-race",
    "endless-loop",
    "global-out-of-bounds",
    "misaligned-access",
    "uninitialized-private",
    "private-out-of-bounds",
    "cross-group-race",
    "untyped-vector-literal",
    "wrong-vector-mask",
    "unsigned-wrap",
    "vacuous-guard",
    "sampler-mismatch",
    "spin-wait",
    "unawaited-copy",
    "index-overflow",
    "uninitialized-local",
    "group-size-assumption",
}
KERNEL = re.compile(r"^\s*((__)?kernel\s+(void|__attribute__)|KERNEL\()", re.M)


def loud(result: Json) -> list[Json]:
    return [f for f in result["findings"] if f["severity"] != "note"]


def site(finding: Json) -> tuple[str, str, int]:
    return finding["rule"], finding["location"]["file"], finding["location"]["line"]


def lines(finding: Json) -> set[int]:
    return {
        p["location"]["line"] for p in [finding, *finding.get("notes", [])] if p.get("location")
    }


def case_misses(bench: Bench, case: Path) -> list[str]:
    result = bench.run("check", *header(case), case)
    text = case.read_text()
    allowed = {"analyzed", "assumed"} if "// needs guesses" in text else {"analyzed"}
    if status(result) not in allowed and "expect: compile-error" not in text:
        return [status(result)]
    misses = []
    for number, line in enumerate(text.splitlines(), 1):
        for verb, anywhere, rules in re.findall(r"// (expect|forbid)(-any)?: ([a-z, -]+)", line):
            for rule in rules.replace(",", " ").split():
                pool = (
                    loud(result) if verb == "expect" and rule in CORRECTNESS else result["findings"]
                )
                found = [f for f in pool if f["rule"] == rule]
                if verb == "expect" and not any(anywhere or number in lines(f) for f in found):
                    misses.append(f"line {number}: no {rule}")
                if verb == "forbid" and any(anywhere or number == site(f)[2] for f in found):
                    misses.append(f"line {number}: false {rule}")
    return misses


def cases(bench: Bench) -> Score:
    misses = {case: case_misses(bench, case) for case in sorted(bench.data.glob("cases/*.cl"))}
    for case, missed in misses.items():
        if missed:
            print(f"{case.name}: {'; '.join(missed)}")
    return [Share("right", sum(not m for m in misses.values()), len(misses), "cases right", 0.97)]


def slowdowns(bench: Bench) -> Score:
    reports = timed_rows(bench)
    warned = {row["id"]: {f["rule"] for f in loud(result)} for row, result in reports}
    slow, free = [], []
    for row, result in reports:
        rules = warned[row["id"]]
        ratio = float(row["ratio"]) if row["base_id"] in warned else None
        at_limit = float(row["gb_per_s"] or 0) >= 2700  # Nothing to gain, so nothing to warn of.
        if at_limit or (ratio and ratio <= 1.1):
            extra = rules if at_limit else rules - warned[row["base_id"]]
            free.append(status(result) == "analyzed" and not extra)
            if not free[-1]:
                print(
                    f"row {row['id']} {row['file']}: harmless, "
                    f"yet {sorted(extra) or status(result)}"
                )
        elif ratio and ratio >= 2:
            slow.append(bool(rules))
            if not rules:
                print(f"row {row['id']} {row['file']}: {ratio}x slower, no warning")
    return [
        Share("warned", sum(slow), len(slow), "slow variants warned", 0.9),
        Share("quiet", sum(free), len(free), "harmless ones quiet", 0.9),
    ]


def corpus(bench: Bench) -> Score:
    rows = bench.projects(without=set())
    results = {row["file"]: bench.run_project("report", row) for row in rows}
    whole, kernels, warnings = 0, 0, set()
    for row in rows:
        result = results[row["file"]]
        if status(result) == "analyzed" and len(result["kernels"]) >= int(row["kernels"]):
            whole += 1
        else:
            print(
                f"{row['file']}: {status(result)}, "
                f"{len(result['kernels'])} of {row['kernels']} kernels"
            )
        if row["project"] not in TEST_SUITES:
            kernels += int(row["kernels"])
            warnings |= {site(f) for f in loud(result)}
    for rule, file, line in sorted(w for w in warnings if w[0] in CORRECTNESS):
        print(f"to read: {file}:{line} {rule}")
    print("warnings:", dict(Counter(w[0] for w in warnings).most_common()))
    known_file = bench.data / "corpus/known.tsv"
    wrong = 0
    for known in table(known_file) if known_file.exists() else []:
        found = any(
            f["rule"] == known["rule"] and (not known["line"] or int(known["line"]) in lines(f))
            for f in loud(results[known["file"]])
        )
        if found != (known["expected"] == "yes"):
            wrong += 1
            print(
                f"{known['file']}: {known['rule']} expected: {known['expected']} ({known['why']})"
            )
    return [
        Share("whole", whole, len(rows), "files whole", 1),
        Amount("wrong", wrong, "known answers wrong", 0),
        Amount("noise", round(len(warnings) / kernels, 2), "warnings per kernel", 0.4),
    ]


def bare(bench: Bench) -> Score:
    rows, good = bench.projects(without=ASSEMBLED), 0
    for row in rows:
        result = bench.run("report", row["file"], cwd=bench.corpus)
        invented = {site(f) for f in result["findings"] if f["severity"] == "error"}
        if invented:
            invented -= {site(f) for f in bench.run_project("check", row)["findings"]}
        if result["kernels"] and not invented:
            good += 1
        else:
            print(f"{row['file']}: {status(result)} {sorted(invented) or ''}")
    return [
        Share(
            "analysed", good, len(rows), "files analysed with no flags and no invented error", 0.95
        )
    ]


def project(bench: Bench) -> Score:
    """The project builds for its users, so a compile error is kernlint's miss."""
    top = bench.clone or sys.exit("project needs --clone")
    files = {str(bench.path)} if (top / bench.path).is_file() else set()
    files |= {
        str(file.relative_to(top))
        for file in (top / bench.path).rglob("*")
        if file.suffix in (".cl", ".opencl") and KERNEL.search(file.read_text(errors="replace"))
    }
    result = bench.run_clone("report")
    whole = files & {k["location"]["file"] for k in result["kernels"] if k["accesses"]}
    whole -= {site(f)[1] for f in loud(result) if f["rule"] == "compile-error"}
    whole -= {f.get("path") for f in result["files"] if f["status"] == "failed"}
    for file in sorted(files - whole):
        print(f"{file}: not analysed")
    reached, total = (
        sum(k["coverage"][n] for k in result["kernels"]) for n in ("reached", "total")
    )
    return [
        Share("analysed", len(whole), len(files), "files with kernels analysed", 0.95),
        Share("reached", reached, total, "accesses reached", 0.98),
    ]


def verdicts(bench: Bench) -> Score:
    runs: list[Callable[[str], Json]] = [bench.run_clone]
    if not bench.clone:
        rows = bench.projects(without=TEST_SUITES | ASSEMBLED)
        runs = [partial(bench.run_project, row=row) for row in rows]
    seen = {}
    for run in runs:
        judged = {site(f): f.get("confirmation", {}) for f in run("confirm")["findings"]}
        for finding in loud(run("check")):
            seen[site(finding)] = judged.get(site(finding), {}).get("verdict", "inconclusive")
    for (rule, file, line), verdict in sorted(seen.items()):
        if verdict != "confirmed":
            print(f"{file}:{line} {rule}: {verdict}")
    count = Counter(seen.values())
    decided = count["confirmed"] + count["refuted"]
    return [
        Share("decided", decided, len(seen), "warnings decided", 0.8),
        Share("confirmed", count["confirmed"], decided, "confirmed", 0.95),
    ]
