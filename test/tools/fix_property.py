"""Checks that every fix which is offered for a random kernel keeps its results, in every #if arm.
The edits are applied as an editor would, with none of the checks of `kernlint fix`, and the kernels
run on PoCL with no help from kernlint."""

import argparse
import json
import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from fix_cases import BARRIER, SYNC, Case, generate
from reference import ask

ELEMENTS = 16384
TYPES = {"int": np.int32, "float": np.float32, "uchar": np.uint8}


def applied(text: str, edits: list[dict[str, Any]]) -> str:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    for edit in reversed(edits):
        at = edit["location"]
        begin = starts[at["line"] - 1] + at["column"] - 1
        end = starts[at["end_line"] - 1] + at["end_column"] - 1
        text = text[:begin] + edit["text"] + text[end:]
    return text


class Device:
    def __init__(self) -> None:
        (pocl,) = (p for p in cl.get_platforms() if "Portable" in p.name)
        self.context = cl.Context(pocl.get_devices()[:1])
        self.queue = cl.CommandQueue(self.context)

    def results(self, case: Case, text: str, options: str, title: str = "") -> Any:
        """The launch is changed as the fix with this title asks of the host."""
        size, extra = case.size, []
        if title.startswith("swap"):
            size = size[::-1]
        if each := re.match(r"give each work-item (\d+)", title):
            extra = [np.uint32(size[0])]
            size = (-(-size[0] // (int(each[1]) * case.group[0])) * case.group[0],)
        data = np.random.default_rng(0).integers(1, 200, (2, ELEMENTS)).astype(TYPES[case.element])
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        buffers = [cl.Buffer(self.context, flags, hostbuf=row) for row in data]
        program = cl.Program(self.context, text).build(f"-w -cl-opt-disable {options}")
        program.k(self.queue, size, case.group, *buffers, *extra)
        cl.enqueue_copy(self.queue, data[1], buffers[1])
        return data[1]

    def fault(self, case: Case, fix: dict[str, Any]) -> str | None:
        old = case.text()
        for options in ("", "-DOTHER") if "OTHER" in old else ("",):
            before = self.results(case, old.replace(SYNC, BARRIER), options)
            try:
                after = self.results(case, applied(old, fix["edits"]), options, fix["title"])
            except cl.RuntimeError:
                return f"it does not build with '{options}'"
            if not np.allclose(before, after, rtol=1e-4 if case.element == "float" else 0, atol=0):
                return f"the results differ with '{options}'"
        return None


@cache
def device() -> Device:
    return Device()


def fault_of(case: Case, fix: dict[str, Any]) -> str | None:
    return device().fault(case, fix)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/bin/kernlint")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=22)
    parser.add_argument("--show", action="store_true", help="only print the first kernel")
    args = parser.parse_args()
    if args.show:
        print(generate(args.first).text(), end="")
        return 0
    cases = {seed: generate(seed) for seed in range(args.first, args.first + args.count)}
    with tempfile.TemporaryDirectory() as folder:
        for seed, case in cases.items():
            Path(folder, f"{seed}.cl").write_text(case.text())
        result = ask(args.binary, "--no-recover", "--target=nvidia-h100", folder)
        # Work-items then run one after another between barriers, so a race shows.
        os.environ.update(
            POCL_WORK_GROUP_METHOD="loops", POCL_CACHE_DIR=f"{folder}/.cache", PYOPENCL_NO_CACHE="1"
        )
        # A wrong kernel can crash the process that runs it.
        runner = ProcessPoolExecutor(1)
        offered = {
            (int(Path(found["location"]["file"]).stem), json.dumps(fix["edits"])): fix
            for found in result["findings"]
            for fix in found["fixes"]
        }
        tally: Counter[str] = Counter()
        wrong = 0
        for (seed, _), fix in sorted(offered.items()):
            tally[re.sub(r"\d+(?= elements)|(?<=by )\d+", "N", fix["title"])] += 1
            try:
                fault = runner.submit(fault_of, cases[seed], fix).result()
            except BrokenProcessPool:
                fault, runner = "it crashes", ProcessPoolExecutor(1)
            if fault:
                wrong += 1
                print(f"seed {seed}: {fix['title']}: {fault}", flush=True)
        runner.shutdown()
    for title, count in tally.most_common():
        print(f"{count:5} {title}")
    print(f"{len(cases)} kernels, {len(offered)} fixes offered, {wrong} wrong")
    failed = any(file["status"] == "failed" for file in result["files"])
    return 1 if wrong or failed or not offered else 0


if __name__ == "__main__":
    sys.exit(main())
