"""Random kernels that invite a fix, some with an alias, a shadowed name or an #if arm that would
make it wrong. Each is free of races in both builds, once SYNC is read as a barrier."""

import random
from collections.abc import Callable
from dataclasses import dataclass

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
SYNC = "/* SYNC */"


@dataclass
class Case:
    body: list[str]
    # The launch that is linted, and the smaller one that is run.
    stated: str = "--global 1048576 --local 64"
    size: tuple[int, ...] = (256,)
    group: tuple[int, ...] = (64,)
    element: str = "int"
    head: str = ""

    def text(self) -> str:
        lines = "\n".join(self.body).split("\n")
        body = "".join(f"{'' if line[0] == '#' else '  '}{line}\n" for line in lines if line)
        pointers = f"global const {self.element} *in, global {self.element} *out"
        return f"{self.head}// kernlint: {self.stated}\nkernel void k({pointers}) {{\n{body}}}\n"


class Chooser(random.Random):
    def arms(self, other: str, usual: str = "") -> str:
        """The first is built only with -DOTHER."""
        if usual and self.random() < 0.5:
            return f"#ifndef OTHER\n{usual}\n#else\n{other}\n#endif\n"
        return f"#ifdef OTHER\n{other}\n" + (f"#else\n{usual}\n" if usual else "") + "#endif\n"

    def twist(self, plain: str, *others: str) -> str:
        return plain if self.random() < 0.55 else self.choice(others)


def padding(r: Chooser) -> Case:
    flat = "((local int *)t)[y * 32 + x]"
    extra = r.twist(
        r.choice(["", r.arms("s += x;", "s -= y;")]),
        r.arms(f"s += {flat};"),
        r.arms("s += FLAT;"),
        r.arms("s += sizeof t;"),
        "s += AT(t);",
        "local int *p = t[0];\ns += p[y * 32 + x];",
        "{ int t[2] = {x, y}; s += *(t + (s & 1)); }",
    )
    return Case(
        [
            "local int t[32][32];",
            "int x = get_local_id(0), y = get_local_id(1), s = 0;",
            "int g = get_global_id(1) * get_global_size(0) + get_global_id(0);",
            f"t[y][x] = in[g];\n{BARRIER}",
            f"for (int j = 0; j < {r.randint(8, 32)}; j++) s += t[x][(y + j) & 31];",
            extra,
            "out[g] = s;",
        ],
        "--global 1024,1024 --local 32,32",
        (64, 32),
        (32, 32),
        head=f"#define FLAT {flat}\n"
        + r.arms("#define AT(a) ((local int *)a)[y * 32 + x]", "#define AT(a) a[y][x]"),
    )


def sharing(r: Chooser, *rest: str, head: str = "") -> Case:
    start = "local int t[64];\nint g = get_global_id(0), l = get_local_id(0);"
    return Case([start, f"t[l] = in[g] + {r.randint(0, 9)};", *rest], head=head)


def missing_barrier(r: Chooser) -> Case:
    leave = f"if (l >= {r.randint(1, 60)}) return;"
    between = r.twist(
        "out[g] = 1;", r.arms(leave), "LEAVE", "int barrier = 3;\nout[g] = barrier;", leave
    )
    head = r.arms(f"#define LEAVE {leave}", "#define LEAVE")
    return sharing(r, SYNC, between, f"out[g] += t[l ^ {r.randint(1, 63)}];", head=head)


def wrong_fence(r: Chooser) -> Case:
    use = r.twist("out[g] = t[63 - l];", r.arms("out[g] = t[l ^ 1];", "out[g] = t[63 - l];"))
    return sharing(r, SYNC, "barrier(CLK_GLOBAL_MEM_FENCE);", use)


def needless_barrier(r: Chooser) -> Case:
    use = r.twist(
        "out[g] = t[l];",
        r.arms("out[g] = t[63 - l];", "out[g] = t[l];"),
        "out[g] = t[l ^ MASK];",
        "out[g] = t[partner(l)];",
        "local int *p = t + 63;\nout[g] = p[-l];",
        "{ int l = 63 - get_local_id(0); out[g] = t[l]; }",
    )
    head = r.arms(
        "#define MASK 63\nint partner(int l) { return 63 - l; }",
        "#define MASK 0\nint partner(int l) { return l; }",
    )
    return sharing(r, BARRIER, use, head=head)


def neighbours(r: Chooser) -> Case:
    width = r.choice([2, 4])
    source = r.choice(["in", "out"])
    steps = [f"out[j + {k}] = {source}[j + {k}] * {r.randint(2, 9)};" for k in range(width)]
    at = r.randint(1, width - 1)
    steps[at] = r.twist(
        steps[at],
        steps[at].replace(";", " + p[0];"),
        steps[at].replace(";", " + box.p[0];"),
        steps[at].replace(";", " + out[j];"),
        "p[1] = 7;\n" + steps[at],
        f"*&p[{at}] += 1;\n" + steps[at],
        r.arms("out[j] += 5;") + steps[at],
        "NUDGE\n" + steps[at],
    )
    start = [
        f"int g = get_global_id(0), j = {width} * g;",
        "global int *p = out + j;\nstruct { global int *p; } box = {p};",
        r.twist("", "", f"int int{width} = 0, out_stored = 1;"),
    ]
    loads = ", ".join(f"v{k} = in[j + {k}]" for k in range(width))
    shadow = f"{{\nint j = {width} * (g ^ 1), {loads};\nout[g] = v0 - 3 * v1;\n}}"
    head = r.arms("#define NUDGE out[j] += 5;", "#define NUDGE")
    return Case(start + (steps if r.random() < 0.85 else [shadow]), head=head)


def constants(r: Chooser) -> Case:
    step = r.twist(
        f"x = x * 0.{r.randint(1, 9)} + 1.5;",
        "x = x * 1e-60 * 1e60 + 1.0;",
        "x = x * 1e30 * 1e30 * 1e-30 * 1e-30;",
        "x = x * TINY / TINY + 0.5;",
        "x = x * (1.00000001 - 1.0) * 1e8;",
        "x = x * SCALE * 1e-30;",
    )
    body = ["int g = get_global_id(0);\nfloat x = in[g];", f"for (int j = 0; j < 50; j++) {step}"]
    head = "#define TINY (1e-50)\n" + r.arms("#define SCALE 1e30", "#define SCALE 1e5")
    return Case([*body, "out[g] = x;"], element="float", head=head)


def vector_calls(r: Chooser) -> Case:
    before = r.twist("", "in += 16;", r.arms("in += 1;"), "{ global const uchar *in = 0; }")
    copy = f"vstore16(vload16(g, in) + (uchar){r.randint(1, 9)}, g, out);"
    return Case(["int g = get_global_id(0);", before, copy], element="uchar")


def columns(r: Chooser) -> Case:
    extra = r.twist(
        "", r.arms("v += get_global_id(0);"), "v += ID;", "{ int x = get_global_id(0); v += x; }"
    )
    return Case(
        [
            "int y = get_global_id(0), x = get_global_id(1), w = get_global_size(1);",
            f"int v = in[y * w + x] * {r.randint(2, 9)};",
            extra,
            "out[y * w + x] = v;",
        ],
        "--global 2048,2048 --local 16,16",
        (32, 48),
        (16, 16),
        head=r.arms("#define ID get_global_id(1)", "#define ID 1"),
    )


def chunks(r: Chooser) -> Case:
    step = r.twist(
        f"out[g * 32 + j] = in[g * 32 + j] + {r.randint(1, 9)};",
        "int at = g * 32 + j;\n{ int j = 3; out[at + 0] = in[at + 0] + j; }",
        "out[g * 32 + j] = in[g * 32 + j];\n" + r.arms("out[g * 32 + j] += g;"),
        "global int *p = out + g * 32;\np[j] = in[g * 32 + j] + p[0];",
    )
    return Case(["int g = get_global_id(0);", f"for (int j = 0; j < 32; j++) {{\n{step}\n}}"])


def little_work(r: Chooser) -> Case:
    step = r.twist(
        f"out[g] = in[g] + {r.randint(1, 9)};",
        "global uchar *p = out;\np[g] = out[g] + in[g];",
        "out[g] = in[g];\n" + r.arms("out[g] += get_global_id(0);"),
        "int item = 2, part = 3, min = 4;\nout[g] = in[g] + item * part + min;",
        "{ int item = 2; out[get_global_id(0)] = in[g] + item; }",
    )
    return Case(
        ["int g = get_global_id(0);", step],
        "--global 67108864 --local 64",
        (4160,),
        element="uchar",
    )


FAMILIES: list[Callable[[Chooser], Case]] = [
    padding,
    missing_barrier,
    wrong_fence,
    needless_barrier,
    neighbours,
    constants,
    vector_calls,
    columns,
    chunks,
    little_work,
    neighbours,
]


def generate(seed: int) -> Case:
    return FAMILIES[seed % len(FAMILIES)](Chooser(seed))
