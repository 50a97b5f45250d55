"""Interrupts a command once its worker has started a runner, and says if that has ended."""

import signal
import subprocess
import sys
import time
from pathlib import Path


def children(process):
    try:
        return Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return []


command = subprocess.Popen(sys.argv[1:])
runners = []
while not runners and command.poll() is None:
    time.sleep(0.05)
    runners = [r for worker in children(command.pid) for r in children(worker)]
command.send_signal(signal.SIGINT)
status = command.wait()
if runners and not Path(f"/proc/{runners[0]}").exists():
    print("the runner is gone")
sys.exit(status)
