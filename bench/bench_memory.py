"""Peak memory and time of `analyze` on 30 minutes of the video that bench_speed.py has 3 of."""

from pathlib import Path

from bench_speed import SECONDS, analyze
from clips import source_video
from phone_video import USUAL, phone_video


def run(folder: Path) -> None:
    video = phone_video(source_video(folder), USUAL, 10 * SECONDS, folder / "long")
    print(f"{10 * SECONDS} s of {USUAL.name} (target: under 1,000 MB, or 1,500 MB if it adapts)")
    analyze(video)
