"""Reads the reference data, and runs kernlint on it."""

import csv
import json
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from ratchet import Figure

Json = dict[str, Any]
Row = dict[str, str]
Score = list[Figure]
H100 = ["--target", "nvidia-h100"]
TEST_SUITES = {"pocl"}  # Odd on purpose, so no measure of noise.
ASSEMBLED = {"hashcat"}  # Means nothing without its host's flags.


def ask(binary: object, *arguments: object, **options: Any) -> Json:
    """The JSON that kernlint prints. The options are those of `subprocess.run`."""
    command = [str(word) for word in (binary, *arguments, "--isolated", "--format=json")]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False, **options)
    answer: Json = json.loads(done.stdout)
    return answer


@dataclass
class Bench:
    binary: Path
    data: Path
    corpus: Path
    clone: Path | None = None
    path: Path = Path()
    target: str = "generic"
    held_back: bool = False

    def run(self, command: str, *args: object, cwd: Path | None = None) -> Json:
        """A crash or a hang gives an empty, failed result."""
        result: Json = {"files": [{"status": "failed"}], "findings": [], "kernels": []}
        with suppress(subprocess.TimeoutExpired, json.JSONDecodeError):
            result |= ask(
                self.binary, command, *args, cwd=cwd, stderr=subprocess.DEVNULL, timeout=600
            )
        return result

    def projects(self, without: set[str]) -> list[Row]:
        subprocess.run([self.data / "corpus/get", self.corpus], check=True)
        return [r for r in table(self.data / "corpus/manifest.tsv") if r["project"] not in without]

    def run_project(self, command: str, row: Row) -> Json:
        return self.run(command, *row["flags"].split(), row["file"], cwd=self.corpus)

    def run_clone(self, command: str) -> Json:
        return self.run(command, "--target", self.target, self.path, cwd=self.clone)


def table(path: Path) -> list[Row]:
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def status(result: Json) -> str:
    return result["files"][0]["status"] if result["files"] else "failed"


def header(kernel: Path) -> list[str]:
    """The flags that a kernel's `// args:` and `// buffers:` lines stand for."""
    text = kernel.read_text()
    args: list[str] = re.findall(r"^// args:(.*)", text, re.M)[0].split()
    buffers = "".join(re.findall(r"^// buffers:(.*)", text, re.M)).split()
    return args + [word for buffer in buffers for word in ("--buffer", buffer)]


def timed_rows(bench: Bench) -> list[tuple[Row, Json]]:
    """Each timing that is clear of launch noise, with kernlint's report on that launch."""
    reports = []
    for row in table(bench.data / "truth/timings.tsv"):
        if float(row["median_us"]) < 20 or row["note"].startswith("data-dependent:"):
            continue
        if bench.held_back and "held back" not in row["note"]:
            continue
        kernel = bench.data / "truth/timed" / row["file"]
        words = header(kernel)
        values = [value for flag, value in pairwise(words) if flag == "--arg"] + row["args"].split()
        flags = ["--global", row["global"]] + (
            ["--local", row["local"]] if row["local"] != "NULL" else []
        )
        for name, value in dict(v.split("=") for v in values).items():
            flags += ["--arg", f"{name}={value}"]
        reports.append((row, bench.run("report", *H100, *flags, kernel)))
    return reports
