"""The search for overlapping recordings: its growth, its false alarms and the copies it finds."""

import subprocess
from pathlib import Path

from programs import built


def run(_folder: Path) -> None:
    program = built("bench/bench_overlaps")
    for infants, seconds, effect in ((800, 60, 1), (400, 30, 2)):
        print(f"{infants} simulated infants of {seconds} s, effect {effect}", flush=True)
        subprocess.run([program, str(infants), str(seconds), str(effect)], check=True)
