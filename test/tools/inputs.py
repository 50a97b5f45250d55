"""Writes the contents that a row of test/data/real/launches.tsv describes."""

import math
import random
from array import array
from itertools import pairwise
from pathlib import Path

# Random numbers repeat after this many. It is prime, so that the rows of an image differ.
PERIOD = 1_000_003


def uniform(count: int, low: float, high: float, chance: random.Random) -> bytes:
    block = array("f", (chance.uniform(low, high) for _ in range(min(count, PERIOD)))).tobytes()
    return (block * -(-count // PERIOD))[: 4 * count]


def contents(form: str, count: int, chance: random.Random) -> bytes:
    match form.split(":"):
        case ["ramp", step]:
            return array("i", range(0, count * int(step), int(step))).tobytes()
        case ["rows", length, high]:
            numbers = array("i")
            while len(numbers) < count:
                numbers.extend(sorted(chance.choices(range(int(high)), k=int(length))))
            return numbers[:count].tobytes()
        case ["sin" | "cos" as name]:
            wave = getattr(math, name)
            return array("f", (wave(math.pi * i / count) for i in range(count))).tobytes()
        case ["uniform", low, high]:
            return uniform(count, float(low), float(high), chance)
    raise ValueError(form)


def flags_for(args: list[str], inputs: str, wanted: set[str], folder: Path) -> list[str]:
    """The flags that load the `wanted` inputs. A buffer with no form of its own holds floats."""
    chance = random.Random(1)
    forms = dict(each.split("=") for each in inputs.split())
    buffers = dict(value.split("=") for flag, value in pairwise(args) if flag == "--buffer")
    flags = []
    for name in buffers | forms:
        form = forms.get(name, "uniform:0.1:1")
        if form.startswith("image:"):
            _, size, channels, *high = form.split(":")
            count = math.prod(map(int, size.split("x"))) * int(channels)
            form = f"uniform:0:{high[0] if high else 1}"
            flags += ["--image", f"{name}={size}:{channels}"]
        else:
            count = int(buffers[name])
        if name in wanted:
            (folder / name).write_bytes(contents(form, count, chance))
            flags += ["--buffer", f"{name}=@{folder / name}"]
    return flags
