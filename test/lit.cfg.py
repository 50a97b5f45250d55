import os
import sys

import lit.formats

config.name = "kernlint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".test"]
config.excludes = ["data", "Inputs"]
config.environment["PATH"] = os.pathsep.join(
    [config.programs, config.llvm_tools, os.environ["PATH"]]
)
config.environment["HOME"] = os.path.expanduser("~")
# A second run has to be a second analysis, but for the tests of the cache.
config.environment["KERNLINT_NO_CACHE"] = "1"
# The tests of installing fetch packages as the user would.
config.environment.update(
    {
        k: v
        for k, v in os.environ.items()
        if k.upper().startswith(("PIP_", "ASAN_", "CCACHE_", "SSL_", "REQUESTS_"))
        or "proxy" in k.lower()
    }
)

tools = f"{sys.executable} {config.test_source_root}/tools"
config.substitutions += [
    ("%verify", f"{tools}/verify.py kernlint"),
    ("%score", f"{tools}/score.py --binary {config.programs}/kernlint"),
    ("%pages", f"{tools}/rule_pages.py"),
    ("%transcripts", f"{tools}/transcripts.py"),
    ("%root", os.path.dirname(config.test_source_root)),
    # Succeeds if the command exits with this status.
    *((rf"%exits\({n}\)", f"""sh -c '"$@"; test $? = {n}' -""") for n in range(10)),
]
