"""Writes random kernels. Seeds 2n and 2n + 1 are twins, and only the second has a defect planted.

With -DTWIN a kernel needs no sub-groups, and every line keeps its number.
"""

import math
import random
from dataclasses import dataclass, field

from plants import PLANTS, Site

LENGTH = 256
# The bytes of one element of each buffer.
BUFFERS = {"a": 4, "v": 16, "s": 12, "bytes": 1, "out": 4, "side": 4, "lanes": 4}
SHAPES = [((128,), (64,)), ((96,), (48,)), ((16, 8), (16, 4)), ((16, 6), (8, 3)), ((128,), (128,))]
# The lanes meet in global memory, so that these barriers hide no race in local memory. The width is
# no constant, so that no branch on it is folded away.
SUB_GROUPS = """#ifdef TWIN
#define WIDTH(w)
#define get_sub_group_id() (l / get_sub_group_size())
#define get_sub_group_local_id() (l % get_sub_group_size())
#define get_sub_group_size() min((uint)W, (uint)(get_local_size(0) * get_local_size(1)))
#define get_num_sub_groups() (uint)(get_local_size(0) * get_local_size(1) / W)
#define sub_group_barrier(flags) (void)0
#define sub_group_reduce_add(x) fold(MINE, l, x, 0, W)
#define sub_group_scan_inclusive_add(x) fold(MINE, l, x, 0, l % W + 1)
#define sub_group_scan_exclusive_add(x) fold(MINE, l, x, 0, l % W)
#define sub_group_broadcast(x, from) fold(MINE, l, x, from, from + 1)
#define MINE lanes + (get_group_id(1) * get_num_groups(0) + w) * SIZE
uint fold(global uint *all, uint l, uint x, uint from, uint to) {
  all[l] = x;
  barrier(CLK_GLOBAL_MEM_FENCE);
  uint total = 0;
  for (uint i = from; i < to; i++)
    total += all[l / W * W + i];
  barrier(CLK_GLOBAL_MEM_FENCE);
  return total;
}
#else
#define WIDTH(w) __attribute__((intel_reqd_sub_group_size(w)))
#endif
"""
HEAD = """kernel void k(global const float *a, global const float4 *v, global const item *s,
              global const uchar *bytes, global float *out, global float *side,
              global uint *lanes, int n) {
  local float tile[256], part[SIZE];
  const uint g = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const uint l = get_local_id(1) * get_local_size(0) + get_local_id(0);
  const uint w = get_group_id(0);
  uint x = g, y = 1, trip = 0;
  float sum = 0;
  tile[l] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
"""


@dataclass
class Kernel:
    text: str
    global_size: tuple[int, ...]
    local_size: tuple[int, ...]
    argument: int
    # Of its sub-groups, or 0 if it uses none.
    width: int
    plant: str
    # What its random code has, such as "duff".
    forms: set[str]


@dataclass
class Generator:
    """Each access and each condition gets a line of its own."""

    dice: random.Random
    names: list[str] = field(default_factory=lambda: ["g", "l", "w", "n", "x", "y"])
    helpers: list[str] = field(default_factory=list)
    forms: set[str] = field(default_factory=set)
    labels: int = 0
    may_return: bool = False

    def number(self, depth: int = 2) -> str:
        pick = self.dice.choice
        if depth == 0 or self.dice.random() < 0.2:
            return pick([*self.names, f"{self.dice.randrange(1, 40)}u"])
        a, b, c = self.number(depth - 1), self.number(depth - 1), self.dice.randrange(1, 9)
        return pick(
            [
                f"({a} {pick('+-*^&|')} {b})",
                f"({a} + {b})",
                f"({a} {pick(['/', '%', '*'])} {c}u)",
                f"((uint){a} {pick(['<<', '>>'])} {c})",
                f"{pick(['min', 'max', 'abs_diff', 'hadd', 'rotate'])}((uint){a}, (uint){b})",
                f"mad24((uint){a} & 255, {c}u, (uint){b})",
                f"clamp((uint){a}, {c}u, 99u)",
                f"(uint)((int){a} / -{c + 1})",
                f"(uint)(uchar){a}",
                f"select((uint){a}, (uint){b}, (uint){self.number(0)} & 1)",
                f"((uint2)({a}, {b}) * {c}u).y",
            ]
        )

    def test(self) -> str:
        relation = self.dice.choice(["<", ">=", "==", "!="])
        modulus = self.dice.choice([2, 3, 8, 50])
        return f"(uint){self.number()} % {modulus} {relation} {self.dice.randrange(1, modulus)}"

    def load(self) -> str:
        index = f"(uint){self.number()} % {LENGTH}"
        return self.dice.choice(
            [
                f"a[{index}]",
                f"a[{index}]",
                f"length(v[{index}])",
                f"s[{index}].{self.dice.choice(['tag', 'weight', 'small[1]'])}",
                f"bytes[{index}]",
                f"vload2({index} / 2, a).y",
                f"tile[{index} % get_local_size(0)]",
            ]
        )

    def loop(self, depth: int) -> list[str]:
        name = f"i{len(self.names)}"
        start, end = f"(uint){self.number(1)} % 4", f"(uint){self.number(1)} % 9"
        step = self.dice.choice([f"{name}++", f"{name} += 2", f"{name} = 2 * {name} + 1"])
        self.names.append(name)
        body = self.block(depth - 1, in_loop=True)
        self.names.pop()
        # The end is fixed first, so that the body cannot make the loop endless.
        head = f"for (uint {name} = {start}, end = {end};"
        return [head, f"     {name} < end; {step}) {{", *body, "}"]

    def long_loop(self) -> list[str]:
        """Few work-items enter, since the oracle is an interpreter."""
        self.forms.add("long loop")
        pick = self.dice.randrange
        return [
            f"if (l < {pick(2, 4)} && w == 0)",
            f"  for (uint i = l; i < {pick(70, 200)} + n + {pick(3)} * l; i += {pick(1, 4)})",
            f"    sum += a[(i * {pick(1, 9)} + l * {pick(40)}) % {LENGTH}];",
        ]

    def jumps(self) -> list[str]:
        self.labels += 1
        top, middle = f"top{self.labels}", f"middle{self.labels}"
        first, second, third = (f"sum += {self.load()};" for _ in range(3))
        bound = f"(uint){self.number(1)} % 5"
        again = [f"if (++trip < {bound})", f"  goto {top};"]
        enter = [f"if ({self.test()})", f"  goto {middle};"]
        forms = {
            "goto": [*enter, first, f"{middle}:", second],
            "goto loop": [f"{top}:", first, *again],
            "irreducible": [*enter, f"{top}:", first, f"{middle}:", second, *again],
            "duff": [
                f"switch ((uint){self.number(1)} % 3) {{",
                *["case 0: do {", first, "case 2:", second, "case 1:", third],
                f"}} while (++trip < {bound});",
                "}",
            ],
        }
        form = self.dice.choice(sorted(forms))
        self.forms.add(form)
        return ["trip = 0;", *forms[form]]

    def exchange(self, width: int) -> list[str]:
        """The twin's has barriers, so it may stand only where the whole group comes."""
        value = f"(uint){self.number(1)}"
        call = self.dice.choice(
            [
                *(
                    f"{name}_add({value})"
                    for name in ("reduce", "scan_inclusive", "scan_exclusive")
                ),
                f"broadcast({value}, {self.dice.randrange(width)})",
            ]
        )
        return [f"{self.dice.choice('xy')} = sub_group_{call};"]

    def helper(self) -> list[str]:
        inner = Generator(self.dice, ["p", "q"])
        name = f"helper{len(self.helpers)}"
        self.helpers.append(
            f"float {name}(global const float *a, uint p, uint q) {{\n  if ({inner.test()})\n"
            f"    return 0;\n  return a[(uint){inner.number()} % {LENGTH}];\n}}\n"
        )
        return [f"sum += {name}(a, {self.number(1)}, {self.number(1)});"]

    def statement(self, depth: int, in_loop: bool) -> list[str]:
        roll = self.dice.random() * (1 if depth else 0.6)
        if roll < 0.3:
            return [f"sum += {self.load()};"]
        if roll < 0.42:
            return [f"{self.dice.choice('xy')} = {self.number()};"]
        if roll < 0.5:
            return self.helper()
        if roll < 0.6 and (jumps := ["break", "continue"] * in_loop + ["return"] * self.may_return):
            return [f"if ({self.test()})", f"  {self.dice.choice(jumps)};"]
        if roll < 0.68:
            return self.jumps()
        if roll < 0.82:
            arms = [self.block(depth - 1, in_loop) for _ in range(2)]
            return [f"if ({self.test()}) {{", *arms[0], "} else {", *arms[1], "}"]
        return self.loop(depth)

    def block(self, depth: int, in_loop: bool) -> list[str]:
        count = self.dice.randrange(1, 3) if depth < 2 else 2
        return ["  " + line for _ in range(count) for line in self.statement(depth, in_loop)]


def generate(seed: int) -> Kernel:
    """The kernel states its own launch."""
    dice = random.Random(seed // 2)
    global_size, local_size = dice.choice(SHAPES)
    size = math.prod(local_size)
    plant = PLANTS[seed // 2 % len(PLANTS)]
    widths = [each for each in (8, 16, 32, 64) if size % each == 0 and each < size]
    width = dice.choice(widths) if "sub_group" in plant.__name__ or dice.random() < 0.3 else 0
    maker = Generator(dice)
    if width:
        maker.forms.add("sub-groups")
        maker.names += [f"get_sub_group_{each}()" for each in ("id", "local_id", "size")]
        maker.names.append("get_num_sub_groups()")
    lines = maker.block(2, in_loop=False)
    if dice.random() < 0.25:
        lines += maker.long_loop()
    if width:
        lines += maker.exchange(width)
    # Its own dice keep the rest of the twins alike.
    site = Site(random.Random(dice.random()), size, width, LENGTH, maker.test(), seed % 2 == 1)
    lines += ["{", *("  " + line for line in plant(site)), "}"]
    maker.may_return = True
    lines += maker.block(2, in_loop=False)

    argument = dice.randrange(1, 99)
    launch = [
        f"--global {','.join(map(str, global_size))} --local {','.join(map(str, local_size))}",
        f"--arg n={argument}",
        *(f"--buffer {name}={LENGTH}" for name in BUFFERS),
    ]
    parts = [
        f"#define SIZE {size}\n",
        f"#define W {width}\n{SUB_GROUPS}" if width else "",
        "typedef struct { int tag; float weight; short small[2]; } item;\n",
        *maker.helpers,
        f"// kernlint: {' '.join(launch)}\n",
        "WIDTH(W)\n" if width else "",
        HEAD,
        "\n".join(lines),
        "\n  out[g] = sum;\n}\n",
    ]
    return Kernel(
        "".join(parts), global_size, local_size, argument, width, plant.__name__, maker.forms
    )
