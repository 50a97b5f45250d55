#!/usr/bin/env python3
"""Times each row of a timings.tsv on an OpenCL device, and prints the table filled in.

It shares no code with kernlint, so its figures can judge the time model. PYOPENCL_CTX picks the
device. Floats are uniform in [0.25, 1), and integers are random bits.
"""

import argparse
import csv
import statistics
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from reference import Row, header, table

SCALARS = {
    "int": np.int32,
    "uint": np.uint32,
    "ulong": np.uint64,
    "float": np.float32,
    "double": np.float64,
}
SEED_BYTES = 1 << 24


@cache
def seed(element: str) -> Any:
    random = np.random.default_rng(0)
    if any(name in element for name in ("char", "short", "int", "long")):
        return random.integers(256, size=SEED_BYTES, dtype=np.uint8)
    kind = np.dtype(np.float64 if "double" in element else np.float32)
    return random.uniform(0.25, 1, SEED_BYTES // kind.itemsize).astype(kind).view(np.uint8)


@cache
def size_of(queue: Any, types: str, element: str) -> int:
    probe = f"{types}\nkernel void size_of(global int *size) {{ *size = sizeof({element}); }}"
    size = np.zeros(1, np.int32)
    result = cl.Buffer(queue.context, cl.mem_flags.WRITE_ONLY, size.nbytes)
    cl.Program(queue.context, probe).build().size_of(queue, (1,), None, result)
    cl.enqueue_copy(queue, size, result)
    return int(size[0])


def seeded_buffer(queue: Any, element: str, size: int) -> Any:
    buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)
    for start in range(0, size, SEED_BYTES):
        cl.enqueue_copy(queue, buffer, seed(element)[: size - start], dst_offset=start)
    return buffer


def median_us(queue: Any, kernel: Any, row: Row) -> float:
    """Of 3 to 21 launches after a warm-up: as many as fit in a tenth of a second."""
    sizes = [
        None if row[key] == "NULL" else tuple(map(int, row[key].split(",")))
        for key in ("global", "local")
    ]
    times: list[float] = []
    while len(times) < 4 or (len(times) < 22 and sum(times) < 1e5):
        event = cl.enqueue_nd_range_kernel(queue, kernel, *sizes)
        event.wait()
        times.append((event.profile.end - event.profile.start) / 1e3)
    return statistics.median(times[1:])


def measure_file(queue: Any, file: Path, rows: list[Row]) -> None:
    source = file.read_text()
    kernel = cl.Kernel(cl.Program(queue.context, source).build(["-cl-kernel-arg-info"]), file.stem)
    stated = [value for flag, value in pairwise(header(file)) if flag in ("--arg", "--buffer")]
    types = source if "struct" in source else ""
    buffers = {}
    for row in rows:
        values = dict(value.split("=") for value in stated + row["args"].split())
        for index in range(kernel.num_args):
            value = values[kernel.get_arg_info(index, cl.kernel_arg_info.NAME)]
            kind = kernel.get_arg_info(index, cl.kernel_arg_info.TYPE_NAME)
            if kind.endswith("*") and index not in buffers:
                size = int(value) * size_of(queue, types, kind[:-1])
                buffers[index] = seeded_buffer(queue, kind[:-1], size)
            kernel.set_arg(index, buffers.get(index) or SCALARS[kind](value))
        for column in ("median_us", "repeat_us"):
            row[column] = f"{median_us(queue, kernel, row):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timings", type=Path, help="its kernels are in timed/, beside it")
    timings = parser.parse_args().timings
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    print(queue.device.name, queue.device.driver_version, file=sys.stderr)

    rows = {row["id"]: row for row in table(timings)}
    output = csv.DictWriter(sys.stdout, rows["1"], delimiter="\t", lineterminator="\n")
    output.writeheader()
    for name in dict.fromkeys(row["file"] for row in rows.values()):
        own = [row for row in rows.values() if row["file"] == name]
        measure_file(queue, timings.parent / "timed" / name, own)
        for row in own:
            if base := rows.get(row["base_id"]):
                row["ratio"] = f"{float(row['median_us']) / float(base['median_us']):.2f}"
        output.writerows(own)


if __name__ == "__main__":
    main()
