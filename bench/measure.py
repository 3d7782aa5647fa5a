"""Runs a command and says what it cost."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Usage:
    wall_s: float
    cpu_s: float
    peak_mb: float  # Of the largest single process.


def measure(command: Sequence[str | Path]) -> Usage:
    """Raises CalledProcessError if the command fails.

    Linux starts a program's peak memory at that of the process which started it. So the command is
    started by this file in a fresh Python, which is smaller than anything that is measured.
    """
    figures = subprocess.check_output([sys.executable, __file__, *command])
    return Usage(*map(float, figures.split()))


def main(command: list[str]) -> int:
    started = time.perf_counter()
    status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    wall_s = time.perf_counter() - started
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
