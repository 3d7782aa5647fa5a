"""Peak memory of `analyze` on 3 and on 30 minutes of 1080p."""

from pathlib import Path

from bench_speed import analyze
from clips import looped, source_video
from phone_video import USUAL, write_cycle


def run(folder: Path) -> None:
    cycle = write_cycle(source_video(folder), USUAL, folder)
    print("Target: under 1,000 MB, or 1,500 MB if it adapts, and at most 12 times the time")
    for minutes in (3, 30):
        print(f"{minutes} minutes of {USUAL.name}")
        analyze(looped(cycle, 60 * minutes))
