"""A cohort of three-minute pose files through batch: the first run, a rerun, and ten times as many.

KINFANT_BENCH_RECORDINGS sets the smaller cohort's size (default 400). The rows take forty simulated
files in turn, each with a trim of its own so that no work is shared. The larger study's poses and
reports are emptied as it grows, to spare the disk.
"""

import csv
import os
import shutil
import threading
import time
from pathlib import Path

from cohorts import simulate_cohort
from measure import Usage, measure
from programs import KINFANT

THREADS = 2
DISTINCT_FILES = 40
SECONDS = 180


def write_sheet(inputs: Path, count: int) -> Path:
    with (inputs / "cohort.csv").open() as cohort:
        files = [row["file"] for row in csv.DictReader(cohort)]
    rows = ["file,infant,recording,age,start"]
    for row in range(count):
        rows.append(f"{files[row % len(files)]},i{row // 2},r{row},{9 + row % 11},{row / 1e5}")
    sheet = inputs / f"sheet-{count}.csv"
    sheet.write_text("\n".join(rows) + "\n")
    return sheet


def batch(sheet: Path, study: Path) -> Usage:
    return measure([KINFANT, "batch", sheet, "-o", study, "--threads", str(THREADS), "--quiet"])


def empty_finished_files(study: Path, stop: threading.Event) -> None:
    done: set[Path] = set()
    while not stop.wait(5):
        for folder in set(study.glob("recordings/*")) - done:
            if (folder / "tracking.json").exists():
                for name in ("poses.csv", "report.html"):
                    os.truncate(folder / name, 0)
                done.add(folder)


def describe(usage: Usage) -> str:
    # The peak is that of one process, and at most the parent and its children run at once.
    return (
        f"{usage.wall_s:.1f} s, {usage.cpu_s:.1f} CPU s, "
        f"at most {(THREADS + 1) * usage.peak_mb:.0f} MB in all"
    )


def run(folder: Path) -> None:
    count = int(os.environ.get("KINFANT_BENCH_RECORDINGS", "400"))
    inputs, study = folder / "inputs", folder / "study"
    simulate_cohort(inputs, min(count, DISTINCT_FILES), SECONDS, noise=0.01)
    sheet = write_sheet(inputs, count)
    time.sleep(3)  # A file that has only just been written is hashed on every run.

    first = batch(sheet, study)
    print(f"{count} recordings: {describe(first)} (target for 400: under 120 s and 1000 MB)")
    again = batch(sheet, study)
    share = again.wall_s / first.wall_s
    print(f"Unchanged rerun: {again.wall_s:.2f} s, {share:.1%} of the first (target: under 5%)")
    shutil.rmtree(study)

    stop = threading.Event()
    emptier = threading.Thread(target=empty_finished_files, args=(study, stop))
    emptier.start()
    try:
        large = batch(write_sheet(inputs, 10 * count), study)
    finally:
        stop.set()
        emptier.join()
    print(f"{10 * count} recordings: {describe(large)}")
    print(
        f"That is {large.wall_s / first.wall_s:.1f} times as long, and "
        f"{large.cpu_s / first.cpu_s:.1f} times the CPU time (target: about 10)"
    )
