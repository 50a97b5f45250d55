"""The same kernel, written another way, has the same findings."""

import re

import pytest
from conftest import ROOT, lint, write

CASES = sorted([*ROOT.glob("test/data/cases/*.cl"), *ROOT.glob("test/data/field/cases/*.cl")])
BODY = re.compile(
    r"(?P<head>\b(?:__)?kernel\b[^{};]*?void\s+(?P<name>\w+)\((?P<formals>[^{};]*?)\))\s*\{(?P<body>.*)\}\s*$",
    re.S,
)


def renamed(text):
    names = set(re.findall(r"\b(?:u?int|size_t|float) (\w+) =", text))
    return re.sub(r"(?<![\w.])\w+", lambda m: m[0] + "_too" if m[0] in names else m[0], text)


def reformatted(text):
    return "\n".join(
        line
        if line.lstrip().startswith("#") or "\\" in text
        else re.sub(r"([(\[,;{])", "\\1\n\t", line)
        for line in text.splitlines()
    )


def in_a_helper(text):
    kernel = BODY.search(text)
    if (
        not kernel
        or re.search(r"__local|__constant|kernel", kernel["body"])
        or text[: kernel.start()].rstrip().endswith(")")
    ):
        return text
    actuals = ", ".join(re.findall(r"(\w+)\s*(?:,|$)", kernel["formals"]))
    return f"{text[: kernel.start()]}void moved({kernel['formals']}) {{{kernel['body']}}}\n{kernel['head']} {{ moved({actuals}); }}"


def in_macros(text):
    ids = re.sub(r"get_(global|local)_id\(", r"ID(\1, ", text)
    return "#define ID(kind, d) get_##kind##_id(d)\n#define AT(a, i) a[i]\n" + re.sub(
        r"(?<=[=+*] )(\w+)\[([^][]+)\](?!\[)", r"AT(\1, \2)", ids
    )


def with_while(text):
    loop = r"(?<!unroll\n    )for \((\w+ \w+ = [^;]+); ([^;]+); ([^\n;{]+)\)\s*(\{[^{}]*\}|(?!\s|for|if)[^{};]+;)"
    return (
        text
        if "continue" in text or "#pragma unroll" in text
        else re.sub(loop, r"{ \1; while (\2) { \4 \3; } }", text)
    )


def with_early_return(text):
    return re.sub(
        r"\n    if \(([^\n]+)\)\s*(\{[^{}]*\}|(?!for)[^{};]+;)\s*\}\s*$",
        r"\n    if (!(\1)) return;\n    \2\n}",
        text,
    )


def findings(case, text):
    source = case.read_text()
    flags = re.search("// args:(.*)", source)[1].split()
    flags += [f"--buffer={each}" for each in "".join(re.findall("// buffers:(.*)", source)).split()]
    write({"k.cl": text})
    return sorted(
        (f["rule"], f["severity"]) for f in lint("k.cl", "--no-recover", *flags)["findings"]
    )


@pytest.mark.parametrize(
    "rewrite", [renamed, reformatted, in_a_helper, in_macros, with_while, with_early_return]
)
def test_no_finding_changes(rewrite):
    changed = {}
    rewritten = 0
    for case in CASES:
        text = re.sub("//.*", "", case.read_text())
        if rewrite(text) != text:
            rewritten += 1
            before, after = findings(case, text), findings(case, rewrite(text))
            if before != after:
                changed[case.stem] = (before, after)
    assert rewritten >= 8
    assert not changed, "\n".join(f"{name}: {pair}" for name, pair in changed.items())
