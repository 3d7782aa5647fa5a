"""What adapting costs each clip in the folder KINFANT_BENCH_CLIPS, and three minutes of the longest
one, which must be analysed faster than they play."""

import os
from fractions import Fraction
from pathlib import Path

from bench_speed import SECONDS, analyze
from clips import RATE_HZ, looped, read_frames
from copies import save
from phone_video import there_and_back


def run(folder: Path) -> None:
    if not (name := os.environ.get("KINFANT_BENCH_CLIPS")):
        print("Skipped: set KINFANT_BENCH_CLIPS to a folder of real clips.")
        return
    clips = sorted(Path(name).glob("*.mp4"), key=lambda clip: sum(1 for _ in read_frames(clip)))
    for clip in clips:
        print(clip.name)
        (link := folder / clip.name).symlink_to(clip.resolve())
        if analyze(link, "--min-usable", "2")[1]:
            analyze(link, "--min-usable", "2", "--no-adapt")
    print(f"{SECONDS} s of {clips[-1].name}, forwards and backwards in turn")
    cycle = save(there_and_back(list(read_frames(clips[-1]))), Fraction(RATE_HZ), folder / "c.mp4")
    analyze(looped(cycle, SECONDS))
