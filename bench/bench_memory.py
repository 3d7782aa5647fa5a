"""Peak memory of `analyze` on 3 and on 30 minutes of one video, beside FFmpeg decoding them."""

from pathlib import Path

from clips import looped, simulate
from measure import measure
from programs import KINFANT


def run(folder: Path) -> None:
    clip = simulate(folder, "--infants", "1", "--seconds", "30")[0]
    print("A simulated infant at 640x480 and 30 frames a second. Target: under 1,000 MB.")
    for minutes in (3, 30):
        video = looped(clip, 60 * minutes)
        ours = measure([KINFANT, "analyze", video, "-o", folder, "--quiet"])
        ffmpeg = measure(["ffmpeg", "-v", "error", "-i", video, "-f", "null", "-"])
        print(
            f"{minutes:2} minutes: {ours.peak_mb:.0f} MB in {ours.wall_s:.0f} s, "
            f"{ours.peak_mb / ffmpeg.peak_mb:.1f} times FFmpeg's {ffmpeg.peak_mb:.0f} MB"
        )
