"""The whole of `analyze` on three minutes of 1080p, beside FFmpeg decoding it and beside rtmlib
running the same network on it."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import cv2
from clips import Array, add_sensor_noise, encode, looped, read_frames, source_video
from measure import Usage, measure
from programs import EARLIER_KINFANT, KINFANT, ROOT

SECONDS = 180
WIDTH, HEIGHT = 1920, 1080


def filling_1080p(frame: Array) -> Array:
    """On its side if it is upright, as high as the picture, with its edges carried outwards."""
    if frame.shape[0] > frame.shape[1]:
        frame = cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE)
    width = min(WIDTH, round(frame.shape[1] * HEIGHT / frame.shape[0]))
    frame = cv2.resize(frame, (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
    left = (WIDTH - width) // 2
    return cv2.copyMakeBorder(frame, 0, 0, left, WIDTH - width - left, cv2.BORDER_REPLICATE)


def show(name: str, usage: Usage) -> None:
    print(f"{name:28}{usage.wall_s:8.1f} s{usage.cpu_s:8.1f} s of CPU{usage.peak_mb:7.0f} MB")


def run(folder: Path) -> None:
    frames = itertools.islice(read_frames(source_video(folder)), 900)
    clip = encode((add_sensor_noise(filling_1080p(f)) for f in frames), folder / "clip.mp4")
    video = looped(clip, SECONDS)
    print(f"{SECONDS} s of 1080p30 H.264 at {video.stat().st_size * 8e-6 / SECONDS:.1f} Mbit/s")
    weights = subprocess.check_output([KINFANT, "models", "get", "default", "-q"], text=True)

    ours = measure([KINFANT, "analyze", video, "-o", folder, "--quiet"])
    result = json.loads((folder / "result.json").read_text())
    show(f"kinfant ({result['usable_s']:.0f} s usable)", ours)
    if result["provenance"]["settings"]["adapted"]:
        print("It adapted the network. What follows is of the run without that.")
        ours = measure([KINFANT, "analyze", video, "-o", folder, "--quiet", "--no-adapt"])
        show("kinfant --no-adapt", ours)
    if EARLIER_KINFANT:
        earlier = measure([EARLIER_KINFANT, "analyze", video, "-o", folder / "earlier", "--quiet"])
        show("The earlier kinfant", earlier)
    decoding = measure(["ffmpeg", "-v", "error", "-i", video, "-f", "null", "-"])
    show("FFmpeg, decoding alone", decoding)
    rtmlib = measure([sys.executable, ROOT / "bench" / "pose_loop.py", weights.strip(), video])
    show("rtmlib, without a detector", rtmlib)

    print(f"{SECONDS / ours.wall_s:.2f} times as fast as it plays. Target: over 1.")
    print(f"{ours.wall_s / decoding.wall_s:.2f} times FFmpeg's time. Target: at most 4.")
    print(f"{rtmlib.wall_s / ours.wall_s:.2f} times as fast as rtmlib. Target: at least 3.")
