"""Lints a file, and checks that its findings are exactly those that its comments announce.

    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
    out[16 * i] = 0;              // warning: uncoalesced-access: 64 bytes apart

Text after the rule's id must occur in the finding. Usage: verify.py KERNLINT OPTION... FILE
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

EXPECTATION = re.compile(r"// (error|warning|note): ([a-z-]+)(?:: (.*))?$")


def words(finding: dict[str, Any]) -> str:
    return " | ".join(
        [finding["message"], *(n["message"] for n in finding["notes"]), finding["help"]]
    )


def main() -> int:
    binary, *arguments = sys.argv[1:]
    done = subprocess.run(
        [binary, "--format=json", *arguments], stdout=subprocess.PIPE, check=False
    )
    found = {
        (f["location"]["line"], f["severity"], f["rule"]): words(f)
        for f in json.loads(done.stdout)["findings"]
    }
    problems = [] if done.returncode in (0, 1) else [f"exit status {done.returncode}"]
    for number, line in enumerate(Path(arguments[-1]).read_text().splitlines(), 1):
        if match := EXPECTATION.search(line):
            text = found.pop((number, match[1], match[2]), None)
            if text is None:
                problems.append(f"line {number}: no {match[1]} from {match[2]}")
            elif (match[3] or "") not in text:
                problems.append(f"line {number}: '{match[3]}' is not in: {text}")
    problems += [
        f"line {key[0]}: stray {key[1]} from {key[2]}: {text}" for key, text in found.items()
    ]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
