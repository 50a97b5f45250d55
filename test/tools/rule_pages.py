"""Runs the examples on each rule's page: the first must give the finding, and the second must not,
nor any other warning. An example's `// args:` line gives its flags."""

import json
import re
import subprocess
import sys
from pathlib import Path

SECTIONS = ["Problem", "Fix", "Why", "When to ignore it", "What it misses", "How it is confirmed"]
# test/integration runs these examples, with a recording and a baseline.
NEED_MORE_THAN_A_FILE = {"aliased-restrict", "cost-regression"}


def findings(example: str) -> set[tuple[str, str]]:
    flags = "".join(re.findall(r"^// args:(.*)", example, re.M)).split()
    command = ["kernlint", *flags, "--format=json", "-"]
    done = subprocess.run(command, input=example, capture_output=True, text=True, check=False)
    return {(f["rule"], f["severity"]) for f in json.loads(done.stdout)["findings"]}


def problems(rule: str) -> list[str]:
    page = subprocess.check_output(["kernlint", "explain", rule], text=True)
    if not page.startswith(f"# {rule}\n") or re.findall(r"^## (.*)", page, re.M) != SECTIONS:
        return ["its title or sections are not the usual ones"]
    if rule in NEED_MORE_THAN_A_FILE:
        return []
    bad, good = map(findings, re.findall(r"```c\n(.*?)```", page, re.S))
    missing = [] if any(name == rule for name, _ in bad) else [f"the problem gives only {bad}"]
    return missing + [f"the fix gives {f}" for f in good if f[0] == rule or f[1] != "note"]


def main() -> int:
    rules = sorted(page.parent.name for page in Path(sys.argv[1]).glob("*/README.md"))
    found = [f"{rule}: {problem}" for rule in rules for problem in problems(rule)]
    print(*found, f"{len(rules)} pages", sep="\n")
    return 1 if found or not rules else 0


if __name__ == "__main__":
    sys.exit(main())
