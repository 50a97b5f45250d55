"""Pieces of a random kernel, each in a sound form and in one with a defect.

The faulty form is random too and may turn out harmless, so only the oracle says what it does.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
# On a line that runs more often than a trace records.
UNTRACED = "// untraced"
# On an access that a sub-group's barrier orders, which its twin cannot do.
ORDERED = "// ordered in its sub-group"


@dataclass
class Site:
    dice: random.Random
    size: int
    width: int
    length: int
    # A random condition, which may differ between work-items.
    test: str
    faulty: bool

    def either(self, sound: str, *faults: str) -> str:
        fault = self.dice.choice(faults)
        return fault if self.faulty else sound

    def neighbour(self) -> str:
        step = self.dice.randrange(1, self.size)
        return self.dice.choice([f"(l + {step}) % SIZE", "SIZE - 1 - l", "l ^ 1", f"{step}"])


def exchange(at: Site) -> list[str]:
    between = at.either(
        BARRIER, "", "barrier(CLK_GLOBAL_MEM_FENCE);", "mem_fence(CLK_LOCAL_MEM_FENCE);"
    )
    return ["part[l] = 0;", BARRIER, "part[l] = g + 1;", between, f"sum += part[{at.neighbour()}];"]


def refill(at: Site) -> list[str]:
    return [
        f"for (int i = 0; i < {at.dice.randrange(2, 5)}; i++) {{",
        "  part[l] = g + i;",
        f"  {BARRIER}",
        f"  sum += part[{at.neighbour()}];",
        f"  {at.either(BARRIER, '')}",
        "}",
    ]


def refill_by_goto(at: Site) -> list[str]:
    return [
        *["part[l] = 0;", BARRIER, "trip = 0;", "if (n & 1)", "  goto use;"],
        *["fill:", "part[l] = g + trip;", BARRIER],
        *["use:", f"sum += part[{at.neighbour()}];", at.either(BARRIER, "")],
        *["if (++trip < 3)", "  goto fill;"],
    ]


def shared_slot(at: Site) -> list[str]:
    if at.dice.random() < 0.5:
        return [f"side[{at.either('g', 'g / 2', 'l', 'w', 'g % 50')}] = g;"]
    return [f"part[{at.either('l', 'l / 2', 'l % 7', '0')}] = l;", BARRIER, "sum += part[0];"]


def guarded_barrier(at: Site) -> list[str]:
    uniform = at.dice.choice(["n > 9", "w == 0", "get_local_size(0) > 8"])
    guard = at.either(uniform, at.test, f"l < {at.dice.randrange(1, at.size)}", "g != 70")
    return [f"if ({guard})", f"  {BARRIER}"]


def barrier_in_loop(at: Site) -> list[str]:
    end = at.dice.randrange(2, 4) * at.size
    bound = at.either(f"{end}", f"{end} - {at.dice.randrange(1, at.size)}")
    return [f"for (uint i = l; i < {bound}; i += SIZE)", f"  {BARRIER}"]


def local_overrun(at: Site) -> list[str]:
    step = at.dice.randrange(1, 9)
    index = at.either(f"(l + {step}) % SIZE", f"l + {step}", f"(int)l - {step}", "g")
    return ["part[l] = g;", BARRIER, f"sum += part[{index}];"]


def global_overrun(at: Site) -> list[str]:
    step = at.dice.randrange(3, 9)
    guard = at.either(f"< {at.length}", f"<= {at.length}", f"< {at.length + step}")
    return [f"if (g * {step} + n {guard})", f"  sum += a[g * {step} + n];"]


def late_overrun(at: Site) -> list[str]:
    """Only the last of more than a thousand trips go too far."""
    step = at.dice.randrange(5, 8)
    return [
        f"if (g == {at.dice.randrange(at.size)})",
        f"  for (int i = 0; i {at.either('<', '<=')} {step * at.length}; i++) {UNTRACED}",
        f"    sum += a[i / {step}]; {UNTRACED}",
    ]


def unset_read(at: Site) -> list[str]:
    kept = at.dice.randrange(2, at.size - 1)
    index = at.either(f"l % {kept}", "l", f"l % {kept + 1}")
    return [f"if (l < {kept})", "  part[l] = g;", BARRIER, f"side[g] = part[{index}];"]


def copy_in(at: Site) -> list[str]:
    fault = at.dice.choice(["long", "unawaited"]) if at.faulty else ""
    count = "SIZE + 1" if fault == "long" else "SIZE"
    return [
        *["part[l] = 0;", BARRIER],
        f"event_t copied = async_work_group_copy(part, a + w * 8, {count}, 0);",
        "" if fault == "unawaited" else "wait_group_events(1, &copied);",
        "sum += part[SIZE - 1 - l];",
    ]


def copy_out(at: Site) -> list[str]:
    start = "(get_group_id(1) * get_num_groups(0) + w) * SIZE"
    return [
        *["part[l] = 0;", BARRIER, "part[l] = g + 1;"],
        at.either(BARRIER, ""),
        f"event_t copied = async_work_group_copy(side + {start}, part, SIZE, 0);",
        "wait_group_events(1, &copied);",
    ]


def sub_group_exchange(at: Site) -> list[str]:
    index = at.either(f"l ^ {at.dice.randrange(1, at.width)}", "(l + W) % SIZE", "(l + 1) % SIZE")
    return [
        *["part[l] = 0;", BARRIER, f"part[l] = g + 1; {ORDERED}"],
        "sub_group_barrier(CLK_LOCAL_MEM_FENCE);",
        f"sum += part[{index}]; {ORDERED}",
    ]


def sub_group_slots(at: Site) -> list[str]:
    slot = at.either("get_sub_group_id()", "get_sub_group_id() / 2", "get_sub_group_id() * SIZE")
    return [
        "if (get_sub_group_local_id() == 0)",
        f"  part[{slot}] = l;",
        BARRIER,
        "sum += part[0];",
    ]


PLANTS: list[Callable[[Site], list[str]]] = [
    exchange,
    refill,
    refill_by_goto,
    shared_slot,
    guarded_barrier,
    barrier_in_loop,
    local_overrun,
    global_overrun,
    late_overrun,
    unset_read,
    copy_in,
    copy_out,
    sub_group_exchange,
    sub_group_slots,
]
