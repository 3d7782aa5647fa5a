"""The built-in part model on simulated infants that it has not seen: its errors and its speed,
beside a plain scalar search of the whole pyramid."""

import json
import subprocess
from pathlib import Path

from clips import RATE_HZ, simulate
from measure import measure
from programs import KINFANT, built

INFANTS = 12
SECONDS = 5
TIMED_SECONDS = 10
# The plain springs have no limit to their reach, and a near tie can put a gradient in another bin.
MOST_SCORE_DIFFERENCE = 0.02


def pooled(scores: list[dict[str, float]], mean: str, coverage: str) -> str:
    """Of videos that are equally long."""
    covered = sum(score[coverage] for score in scores)
    total = sum(score[mean] * score[coverage] for score in scores if score[coverage] > 0)
    return f"{total / covered:.4g}, over the {covered / len(scores):.1%} that were found"


def show_accuracy(folder: Path) -> None:
    scores = []
    options = ["--infants", str(INFANTS), "--seconds", str(SECONDS), "--seed", "7002"]
    for video in simulate(folder, *options):
        output = video.with_suffix("")
        measure([KINFANT, "tracker", "score", video, "-o", output, "--tracker", "parts", "--quiet"])
        scores.append(json.loads((output / "score.json").read_text()))
    print(f"{INFANTS} infants of {SECONDS} s, each with its own bedding, light and turn")
    print(f"  Joint error in trunks (target: 0.065)  {pooled(scores, 'mean_error', 'coverage')}")
    angles = pooled(scores, "mean_angle_error_deg", "angle_coverage")
    print(f"  Angle error in degrees (target: 5)     {angles}")


def show_speed(folder: Path) -> None:
    video = simulate(folder, "--infants", "1", "--seconds", str(TIMED_SECONDS), "--seed", "7003")[0]
    program = built("bench/bench_parts")
    ours_s, plain_s, difference = map(float, subprocess.check_output([program, video]).split())
    print("A full search of one frame of 640 x 480 in one turn, CPU time")
    print(f"  Plain scalar code  {1000 * plain_s:6.0f} ms")
    print(f"  Kinfant            {1000 * ours_s:6.0f} ms: {plain_s / ours_s:.1f} times as fast")
    print(f"  Their best scores differ by {difference:.1g} at most")
    if difference > MOST_SCORE_DIFFERENCE:
        raise RuntimeError("The two searches differ.")

    frames = TIMED_SECONDS * RATE_HZ
    print(
        f"The whole of analyze on {frames} frames (targets: 30 a second, 10 times the plain search)"
    )
    for name, options in (("With flow", []), ("--per-frame", ["--per-frame"])):
        output = folder / "analysis"
        usage = measure(
            [KINFANT, "analyze", video, "-o", output, "--tracker=parts", "-q", *options]
        )
        print(
            f"  {name:12}{frames / usage.wall_s:5.0f} frames a second,"
            f"{1000 * usage.cpu_s / frames:5.1f} ms of CPU each:"
            f" {plain_s * frames / usage.cpu_s:.0f} times as fast"
        )


def run(folder: Path) -> None:
    show_speed(folder / "speed")
    show_accuracy(folder / "accuracy")
