"""Writes random kernels that are free of races and stay inside their buffers."""

import random
from dataclasses import dataclass, field

LENGTH = 1024
SHAPES = [("256", "64"), ("192", "48"), ("32,8", "16,4"), ("24,6", "8,3"), ("128", "128")]
HEAD = """typedef struct { int tag; float weight; short small[2]; } item;
kernel void k(global const float *a, global const float4 *v, global const item *s,
              global const uchar *bytes, global float *out, int n) {
  local float tile[256];
  const uint g = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const uint l = get_local_id(1) * get_local_size(0) + get_local_id(0);
  const uint w = get_group_id(0);
  uint x = g, y = 1;
  float sum = 0;
  tile[l] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
"""


@dataclass
class Generator:
    """Each access and each condition gets a line of its own."""

    dice: random.Random
    names: list[str] = field(default_factory=lambda: ["g", "l", "w", "n", "x", "y"])
    helpers: list[str] = field(default_factory=list)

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
        if roll < 0.6:
            jump = self.dice.choice(["break", "continue", "return"] if in_loop else ["return"])
            return [f"if ({self.test()})", f"  {jump};"]
        if roll < 0.8:
            arms = [self.block(depth - 1, in_loop) for _ in range(2)]
            return [f"if ({self.test()}) {{", *arms[0], "} else {", *arms[1], "}"]
        return self.loop(depth)

    def block(self, depth: int, in_loop: bool) -> list[str]:
        count = self.dice.randrange(1, 4) if depth < 3 else 4
        return ["  " + line for _ in range(count) for line in self.statement(depth, in_loop)]


def generate(seed: int) -> str:
    """The kernel states its own launch."""
    dice = random.Random(seed)
    global_size, local_size = dice.choice(SHAPES)
    maker = Generator(dice)
    body = "\n".join(maker.block(3, in_loop=False))
    buffers = " ".join(f"--buffer {name}={LENGTH}" for name in ("a", "v", "s", "bytes", "out"))
    launch = f"--global {global_size} --local {local_size} --arg n={dice.randrange(1, 99)}"
    head = HEAD.replace("kernel void", f"// kernlint: {launch} {buffers}\nkernel void")
    return f"{''.join(maker.helpers)}{head}{body}\n  out[g] = sum;\n}}\n"
