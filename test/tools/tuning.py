"""Measures `kernlint tune` on CLBlast's Xgemm, for 2048x2048 matrices.

It ranks 1,000 configurations on two cores, against goals of 60 s and 500 MB. With --measure, which
needs a GPU, the best of its first ten has to reach 95% of the speed of the best of 200 random ones.
"""

import argparse
import itertools
import random
import resource
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from reference import ask

SPACE = {
    **dict.fromkeys(["MWG", "NWG"], (16, 32, 64, 128)),
    "KWG": (16, 32),
    **dict.fromkeys(["MDIMC", "NDIMC", "MDIMA", "NDIMB"], (8, 16, 32)),
    **dict.fromkeys(["VWM", "VWN"], (1, 2, 4, 8)),
    **dict.fromkeys(["STRM", "STRN", "SA", "SB"], (0, 1)),
}
# These read the same in C and in Python.
CONDITIONS = [
    "MWG % (MDIMC * VWM) == 0",
    "NWG % (NDIMC * VWN) == 0",
    "MWG % (MDIMA * VWM) == 0",
    "NWG % (NDIMB * VWN) == 0",
    "KWG % (MDIMC * NDIMC / MDIMA) == 0",
    "KWG % (MDIMC * NDIMC / NDIMB) == 0",
]
PARTS = ["common", "level3/level3", *(f"level3/xgemm_part{number}" for number in (1, 2, 3))]
FLAGS = [
    "src/kernels/level3/xgemm_part4.opencl",
    *(word for part in PARTS for word in ("-include", f"src/kernels/{part}.opencl")),
    *("--kernel=Xgemm", "-DPRECISION=32", "-DGEMMK=0", "-DKREG=1", "-DKWI=2"),
    *("--global=kSizeM*MDIMC/MWG,kSizeN*NDIMC/NWG", "--local=MDIMC,NDIMC"),
    *(f"--arg=kSize{side}=2048" for side in "MNK"),
    *("--arg=arg_alpha=1", "--arg=arg_beta=0.5", "--arg=b_offset=0", "--arg=c_offset=0"),
    *(f"--where={condition}" for condition in CONDITIONS),
]


def random_points(count: int) -> list[dict[str, int]]:
    allowed = compile(" and ".join(CONDITIONS), "conditions", "eval")
    every = (dict(zip(SPACE, each, strict=True)) for each in itertools.product(*SPACE.values()))
    return random.Random(1).sample([each for each in every if eval(allowed, {}, each)], count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="of CLBlast")
    parser.add_argument("--binary", type=Path, default=Path("build/bin/kernlint"))
    parser.add_argument("--target", default="nvidia-h100")
    parser.add_argument("--measure", action="store_true")
    args = parser.parse_args()

    def tune(space: dict[str, tuple[int, ...]], *more: str) -> Any:
        axes = [f"--space={name}={','.join(map(str, values))}" for name, values in space.items()]
        words = [*FLAGS, *axes, "--target", args.target, *more]
        return ask(args.binary.resolve(), "tune", *words, cwd=args.clone)

    def timed(point: dict[str, int]) -> float:
        ranked = tune({name: (value,) for name, value in point.items()}, "--measure=1")
        return float((ranked["configurations"] or [{}])[0].get("measured_seconds") or "inf")

    if args.measure:
        result = tune(SPACE, "--measure=10")
        found = result["configurations"][0]
        print(f"tune: {1e6 * found['measured_seconds']:.0f} us for {found['values']}")
        print(*result["remarks"], sep="\n", flush=True)
        points = random_points(200)
        # Building takes most of the time, so they run together, and then the best again one by one.
        with ThreadPoolExecutor(10) as pool:
            rough = list(pool.map(timed, points))
        best = min(timed(points[i]) for i in sorted(range(200), key=rough.__getitem__)[:10])
        share = best / found["measured_seconds"]
        print(f"random: {1e6 * best:.0f} us; {sum(each < 1 for each in rough)} of 200 ran")
        print(f"tune reaches {share:.0%} of that speed (goal 95%)")
        return 0 if share >= 0.95 else 1

    start = time.monotonic()
    result = tune(SPACE, "--budget=1000", "-j2")
    seconds, used = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    # The parent and two workers are alive at once, and none is larger than the largest.
    megabytes = 3 * used.ru_maxrss / 1000
    ranked, rejected = len(result["configurations"]), len(result["rejected"])
    print(f"{ranked} ranked and {rejected} rejected in {seconds:.0f} s (goal 60)")
    print(f"{used.ru_utime + used.ru_stime:.0f} CPU s; at most {megabytes:.0f} MB (goal 500)")
    return 0 if ranked + rejected == 1000 and seconds <= 60 and megabytes <= 500 else 1


if __name__ == "__main__":
    sys.exit(main())
