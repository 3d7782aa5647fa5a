"""The whole of `analyze` on a clip as phones save it, beside FFmpeg decoding it and beside rtmlib
running the same network on it."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

from clips import looped, source_video
from measure import Usage, measure
from phone_video import OTHERS, USUAL, Format, phone_video
from programs import KINFANT, ROOT

SECONDS = 180
OTHER_SECONDS = 60
YOLOX_TINY_SHA256 = "ceb11c07298f95c50d7c5abeb906d03340c85f23aa79e3e66966e7fb6c307250"


def show(name: str, usage: Usage) -> None:
    print(
        f"  {name:26}{usage.wall_s:7.1f} s, {usage.cpu_s / usage.wall_s:.2f} cores,"
        f"{usage.peak_mb:5.0f} MB",
        flush=True,
    )


def analyze(video: Path, *options: str) -> tuple[Usage, bool]:
    """And whether it adapted the network."""
    usage = measure([KINFANT, "analyze", video, "-o", video.parent, "--quiet", *options])
    result = json.loads((video.parent / "result.json").read_text())
    adapted = result["provenance"]["settings"].get("adapted", False)
    show(f"{result['usable_s']:.0f} s usable, {'' if adapted else 'not '}adapted", usage)
    return usage, adapted


def against_decoding(video: Path, form: Format, seconds: int) -> Usage:
    print(f"{seconds} s of {form.name} at {video.stat().st_size * 8e-6 / seconds:.0f} Mbit/s")
    ours, adapted = analyze(video)
    if adapted:
        print("  The ratios are of the next run, with --no-adapt.")
        ours, _ = analyze(video, "--no-adapt")
    decoding = measure(["ffmpeg", "-v", "error", "-i", video, "-f", "null", "-"])
    show("FFmpeg, decoding", decoding)
    print(f"  {ours.wall_s / decoding.wall_s:.2f} times FFmpeg's time (target: at most 1.5)")
    return ours


def against_rtmlib(video: Path, own_rate_hz: float) -> None:
    weights = subprocess.check_output([KINFANT, "models", "get", "default", "-q"], text=True)
    detector = video.with_name("yolox.onnx")
    from_wheel = runpy.run_path(str(ROOT / "tools" / "test_weights.py"))["from_wheel"]
    uses: list[tuple[str, list[Path], int]] = [("no detector", [], 2)]
    if content := from_wheel(YOLOX_TINY_SHA256):  # Unless the wheel is out of reach.
        detector.write_bytes(content)
        uses.append(("its detector", [detector], 10))
    loop: list[str | Path] = [sys.executable, ROOT / "bench/pose_loop.py", video, weights.strip()]
    for name, more, target in uses:
        rate_hz = float(subprocess.check_output([*loop, *more]).split()[-1])
        print(
            f"  {own_rate_hz / rate_hz:.2f} times as fast as rtmlib with {name}, which does"
            f" {rate_hz:.1f} frames a second (target: {target})"
        )


def batch_of_two(video: Path) -> None:
    names = [looped(video, seconds).name for seconds in (29, 30)]
    sheet = video.with_name("cohort.csv")
    sheet.write_text(f"infant,file\na,{names[0]}\nb,{names[1]}\n")
    show("batch of two of 30 s", measure([KINFANT, "batch", sheet, "-o", video.parent / "b", "-q"]))


def run(folder: Path) -> None:
    source = source_video(folder)
    video = phone_video(source, USUAL, SECONDS, folder / "usual")
    ours = against_decoding(video, USUAL, SECONDS)
    against_rtmlib(video, SECONDS * USUAL.rate_hz / ours.wall_s)
    batch_of_two(video)
    for form in OTHERS:
        video = phone_video(source, form, OTHER_SECONDS, folder / form.name)
        against_decoding(video, form, OTHER_SECONDS)
