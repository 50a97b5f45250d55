"""Asks Oclgrind which kinds of defect a random kernel has."""

import re
import subprocess
from pathlib import Path

from generator import BUFFERS, LENGTH, Kernel
from plants import ORDERED

UNSET_UNKNOWN = "kernels on which Oclgrind cannot check unset values"
COMPLAINTS = {
    "data race": "race",
    "without waiting for events": "race",
    "Work-group divergence": "divergence",
    "Invalid read": "overrun",
    "Invalid write": "overrun",
    "exceeds static array size": "overrun",
    "ninitialized": "unset",
}


def is_ordered(complaint: str, kernel: Kernel) -> bool:
    """Whether a race is one that the sub-group's barrier, which the twin lacks, prevents."""
    lines = kernel.text.splitlines()
    places = re.findall(r"At line (\d+)", complaint)
    items = re.findall(r"Local\((\d+),(\d+),0\)", complaint)
    return (
        len(places) == len(items) == 2
        and all(lines[int(place) - 1].endswith(ORDERED) for place in places)
        and len({(int(y) * kernel.local_size[0] + int(x)) // kernel.width for x, y in items}) == 1
    )


def defects_in(kernel: Kernel, path: Path) -> set[str]:
    """A complaint of no known kind stands for itself, and so matches no finding."""
    lines = [str(path), "k"]
    for size in (kernel.global_size, kernel.local_size):
        lines.append(" ".join(map(str, (*size, 1, 1)[:3])))
    lines += [f"<size={LENGTH * each} uchar fill=1>" for each in BUFFERS.values()]
    lines.append(f"<size=4> {kernel.argument}")
    script = path.with_suffix(".sim")
    script.write_text("\n".join(lines) + "\n")
    command = ["oclgrind-kernel", "--data-races", "--num-threads", "1", "--max-errors", "1000000"]
    command += ["--build-options", "-w -DTWIN -cl-opt-disable", str(script)]
    # Its check for unset values crashes on a few kernels, and the others can do without it.
    for extra in (["--uninitialized"], []):
        done = subprocess.run([*command, *extra], capture_output=True, text=True, check=False)
        if done.returncode >= 0:
            break
    kinds = {f"Oclgrind ended with {done.returncode}"} if done.returncode else set()
    if not extra:
        kinds.add(UNSET_UNKNOWN)
    for complaint in re.split(r"\n(?=\w)", done.stderr):
        title = complaint.strip().partition("\n")[0]
        if title and not is_ordered(complaint, kernel):
            kinds.add(next((kind for text, kind in COMPLAINTS.items() if text in title), title))
    # What is read from outside an array counts as unset too.
    return kinds - {"unset"} if "overrun" in kinds else kinds
