"""Times the kernels of test/data/ladders, each of which took the step that `report` put first.

It needs a GPU. Exits 1 unless each ladder ends within 2x of its best kernel, and four in five
promised gains lie within 1.5x of the measured ones.
"""

import argparse
import random
import sys
import tempfile
from array import array
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from reference import ask

LADDERS = Path(__file__).parents[1] / "data/ladders"


def sparse_matrix(folder: Path) -> list[str]:
    """524,288 rows of 32 to 96 elements, 64 on average, which lie in a band around the diagonal."""
    rows, draw = 1 << 19, random.Random(1)
    lengths = [64 + sign * d for d in draw.choices(range(33), k=rows // 2) for sign in (1, -1)]
    draw.shuffle(lengths)
    every, columns = array("i", range(rows)), array("i")
    for row, length in enumerate(lengths):
        step = draw.randint(1, 32)
        first = min(max(row - length * step // 2, 0), rows - length * step)
        columns += every[first : first + length * step : step]
    (folder / "starts").write_bytes(array("i", accumulate(lengths, initial=0)).tobytes())
    (folder / "columns").write_bytes(columns.tobytes())
    return [f"--buffer={name}=@{folder / name}" for name in ("starts", "columns")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/bin/kernlint")
    parser.add_argument("--target", default="nvidia-h100")
    args = parser.parse_args()

    def kernel(command: str, *words: object) -> Any:
        return ask(args.binary, command, "--target", args.target, *words)["kernels"][0]

    def race(old: Path, new: Path, data: list[str]) -> tuple[float, float]:
        both = kernel("compare", "--measure", old, new, *data)
        if not both.get("outputs_agree"):
            sys.exit(f"{new} does not give what {old} does: {both['new']}")
        return both["old"]["measured_seconds"], both["new"]["measured_seconds"]

    kept, close = [], []
    with tempfile.TemporaryDirectory() as folder:
        for ladder in sorted(path for path in LADDERS.iterdir() if path.is_dir()):
            data = sparse_matrix(Path(folder)) if ladder.name == "sparse" else []
            rungs = sorted(ladder.glob("[0-9]*.cl"))
            for old, new in pairwise(rungs):
                promised = kernel("report", old, *data)["steps"][0]["gain"]
                before, after = race(old, new, data)
                kept.append(1 / 1.5 <= before / after / promised <= 1.5)
                print(
                    f"{ladder.name}/{new.stem}: promised {promised:.2f}x, measured "
                    f"{before / after:.2f}x ({1e6 * before:.0f} to {1e6 * after:.0f} us)",
                    flush=True,
                )
            last, best = race(rungs[-1], ladder / "best.cl", data)
            close.append(last <= 2 * best)
            print(f"{ladder.name} ends at {last / best:.2f}x the best's {1e6 * best:.0f} us")
    print(f"{sum(kept)} of {len(kept)} gains within 1.5x; {sum(close)} of {len(close)} within 2x")
    return 0 if all(close) and sum(kept) >= 0.8 * len(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
