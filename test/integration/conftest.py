import json
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "test/integration/release/Inputs"

GOOD = "kernel void fill(global float4 *out) {\n  out[get_global_id(0)] = 1;\n}\n"
STRIDED = GOOD.replace("(0)]", "(0) * 16]")
DIVERGENT = """kernel __attribute__((reqd_work_group_size(64, 1, 1))) void wait(void) {
  if (get_local_id(0) < 32)
    barrier(CLK_LOCAL_MEM_FENCE);
}
"""


def run(*command, status=0, **options):
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, check=False, **options
    )
    done.stdout, done.stderr = (
        t.decode(errors="surrogateescape") for t in (done.stdout, done.stderr)
    )
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def lint(*arguments, status=None, **options):
    return json.loads(run("kernlint", *arguments, "--format=json", status=status, **options).stdout)


def loud(result):
    """Rule, severity, file and line of each warning and error."""
    return sorted(
        (f["rule"], f["severity"], f["location"]["file"], f["location"]["line"])
        for f in result["findings"]
        if f["severity"] != "note"
    )


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


HOST = """
import numpy as np, pyopencl as cl
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
context = queue.context
def room(count): return cl.Buffer(context, 0, 4 * count)
def holding(data, flags=0): return cl.Buffer(context, flags | cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
def build(path="k.cl", options=""): return cl.Program(context, open(path).read()).build(options)
"""


def record_script(script, *flags):
    """Records PyOpenCL from PyPI, which brings its own loader, into run.json."""
    command = [sys.executable, "-c", f"{HOST}{textwrap.dedent(script)}\nqueue.finish()"]
    return run("kernlint", "record", "-o", "run.json", *flags, "--", *command)


def copy_released(folder):
    shutil.copytree(RELEASED / folder, ".", dirs_exist_ok=True)


def git(*arguments, **options):
    return run(
        "git", "-c", "user.name=test", "-c", "user.email=test@invalid", *arguments, **options
    )


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    folder = Path.home() / ".cache/kernlint-corpus"
    run(ROOT / "test/data/corpus/get", folder)
    return folder
