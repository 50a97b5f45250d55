"""Speed goals other than the comparison with clang-tidy, which is `score.py speed`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from reference import Bench, table

BENCH = Bench(
    Path("build/bin/kernlint").resolve(),
    Path(__file__).parents[1] / "data",
    Path.home() / ".cache/kernlint-corpus",
)
EXAMPLES = Path(__file__).parents[2] / "examples"
KERNEL = """kernel void k{0}(global float *a, int n) {{
  size_t i = get_global_id(0);
  float v = 0;
  for (int k = 0; k < n; ++k) v += a[i + k];
{1}  a[i + (1L << 40)] = v;
}}
"""
FIXABLE = """kernel void k{0}(global const float *in, global float *out) {{
  local float tile[64];
  tile[get_local_id(0)] = in[get_global_id(0)];
  out[get_global_id(0)] = tile[63 - get_local_id(0)];
}}
"""


class Editor:
    def __init__(self, path: Path, flags: list[str]) -> None:
        command = [str(BENCH.binary), "lsp", "--isolated", *flags]
        self.server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=BENCH.corpus
        )
        self.text, self.uri = path.read_text(), path.as_uri()
        self.ask({"id": 1, "method": "initialize", "params": {}})
        document = {"textDocument": {"uri": self.uri, "text": self.text}}
        self.ask({"method": "textDocument/didOpen", "params": document})

    def ask(self, message: dict[str, Any]) -> None:
        """Returns once the server has sent something."""
        assert self.server.stdin and self.server.stdout
        body = json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()
        self.server.stdout.read(int(self.server.stdout.readline().split()[1]) + 2)

    def edits(self, count: int) -> float:
        """The median milliseconds from an edit to its diagnostics."""
        seconds = []
        for number in range(count):
            change = {
                "textDocument": {"uri": self.uri},
                "contentChanges": [{"text": f"{self.text}\n// {number}"}],
            }
            start = time.monotonic()
            self.ask({"method": "textDocument/didChange", "params": change})
            seconds.append(time.monotonic() - start)
        return 1000 * statistics.median(seconds)

    def kilobytes(self) -> int:
        return int(
            Path(f"/proc/{self.server.pid}/status").read_text().split("VmRSS:")[1].split()[0]
        )


def seconds(*arguments: object) -> float:
    def once() -> float:
        start = time.monotonic()
        files = BENCH.run("check", *arguments)["files"]
        taken = time.monotonic() - start
        if all(file["status"] == "failed" for file in files):
            sys.exit(f"nothing was analysed, so nothing is timed: {arguments}")
        return taken

    return statistics.median(once() for _ in range(3))


def growth(folder: Path) -> dict[str, float]:
    """How much longer ten times as much takes."""

    def lint(
        files: int = 1, kernels: int = 1, statements: int = 1, items: int = 20, trips: int = 1000
    ) -> float:
        place = Path(tempfile.mkdtemp(dir=folder))
        body = "".join(f"  if (i % {k + 2}) v += a[i + {k}];\n" for k in range(statements))
        for number in range(files):
            (place / f"{number}.cl").write_text(
                "".join(KERNEL.format(k, body) for k in range(kernels))
            )
        return seconds(place, "-j1", "--global", items << 16, "--arg", f"n={trips}")

    def loops(count: int) -> float:
        path = folder / "loops.cl"
        body = "".join(
            f"  for (int k = 0; k < n; ++k) v += a[i + k * {m}];\n" for m in range(count)
        )
        path.write_text(KERNEL.format(0, body))
        return seconds(path)

    def strided(items: int) -> float:
        """Each work-item walks the whole array in steps of the launch."""
        return seconds(EXAMPLES / "sum.cl", "--kernel=by_tree", "--local=256", "--global", items)

    return {
        "loops": loops(1000) / loops(100),
        "strided launch": strided(1_024_000_000) / strided(102_400_000),
        "files": lint(files=100) / lint(files=10),
        "kernels": lint(kernels=200) / lint(kernels=20),
        # In a smaller kernel, the fixed budget for sampling groups would hide the growth.
        "statements": lint(statements=20_000) / lint(statements=2000),
        "launch": lint(kernels=20, items=200) / lint(kernels=20),
        "trips": lint(kernels=20, trips=10_000) / lint(kernels=20),
    }


def seconds_to_fix(folder: Path, kernels: int) -> float:
    """For a file in which each kernel has one fix."""
    path = folder / "fixable.cl"
    path.write_text("".join(FIXABLE.format(k) for k in range(kernels)))
    command = [str(BENCH.binary), "fix", "--isolated", "--diff", "--local=64", str(path)]
    start = time.monotonic()
    told = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    taken = time.monotonic() - start
    if told.count("would fix") != kernels:
        sys.exit(f"not every kernel was fixed, so nothing is timed: {told}")
    return taken


def second_run(folder: Path, cache: Path) -> float:
    """Its share of the first run's time, when nothing has changed."""
    command = [str(BENCH.binary), "check", f"--cache-dir={cache}", "."]

    def once() -> tuple[float, bytes]:
        start = time.monotonic()
        printed = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
        return time.monotonic() - start, printed

    first, *later = (once() for _ in range(4))
    if not first[1] or any(printed != first[1] for _, printed in later):
        sys.exit(f"the runs over {folder} do not agree, so nothing is timed")
    return statistics.median(taken for taken, _ in later) / first[0]


def main() -> int:
    BENCH.projects(without=set())
    rows = sorted(
        table(BENCH.data / "corpus/manifest.tsv"),
        key=lambda r: (BENCH.corpus / r["file"]).stat().st_size,
    )
    middle = rows[len(rows) // 2]
    basic = next(row for row in rows if row["file"] == "darktable/basic.cl")
    usual, large = (Editor(BENCH.corpus / r["file"], r["flags"].split()) for r in (middle, basic))
    usual.edits(20)
    before = usual.kilobytes()
    figures: list[tuple[str, float, float]] = [
        (f"ms from edit to diagnostics in {middle['file']}", usual.edits(1000), 100),
        ("kB of growth over those 1,000 edits", usual.kilobytes() - before, 1024),
        ("ms from edit to diagnostics in darktable/basic.cl", large.edits(21), 400),
    ]
    folders = BENCH.corpus / "darktable", BENCH.corpus / "ufo"
    figures.append(
        ("of one core's time on two", seconds(*folders, "-j2") / seconds(*folders, "-j1"), 1 / 1.8)
    )
    with tempfile.TemporaryDirectory() as folder:
        figures += [
            (
                f"of the first run's time for a second in {each.name}",
                second_run(each, Path(folder)),
                0.05,
            )
            for each in folders
        ]
        for what, ratio in growth(Path(folder)).items():
            figures.append(
                (
                    f"times as long for ten times the {what}",
                    ratio,
                    1.3 if what in ("launch", "trips") else 13,
                )
            )
        fixing = {
            kernels: statistics.median(seconds_to_fix(Path(folder), kernels) for _ in range(3))
            for kernels in (10, 40, 160)
        }
        figures += [
            (f"times as long to fix {4 * few} kernels as {few}", fixing[4 * few] / fixing[few], 5.2)
            for few in (10, 40)
        ]
    for what, figure, goal in figures:
        print(f"{figure:.3g} {what} (goal {goal:.3g} at most)")
    return 0 if all(figure <= goal for _, figure, goal in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
