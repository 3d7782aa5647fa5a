"""How small a movement the tracker resolves, and how well it follows a fast one, beside the
network run on every frame."""

import itertools
import json
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from clips import (
    LIMB_JOINTS,
    MOVING_JOINTS,
    RATE_HZ,
    Array,
    add_sensor_noise,
    encode,
    read_frames,
    read_joints,
    simulate,
    source_video,
    track,
    trunk_length,
)
from measure import measure
from programs import KINFANT

SECONDS = 10
AMPLITUDE = 0.02  # In trunks, as are the other lengths.
MOVED_RADIUS = 0.25  # All within this of the joint moves with it, and nothing beyond twice this.
FAST = 1.0  # A second.
# The share of the way through the video, the joint that moves, its frequency and its direction.
CASES = [
    (0.09, "right_wrist", 1.0, (0.0, 1.0)),
    (0.33, "left_ankle", 2.6, (1.0, 0.0)),
    (0.62, "right_wrist", 4.0, (0.6, 0.8)),
    (0.88, "left_wrist", 6.0, (0.8, -0.6)),
]


def frame_at(video: Path, share: float) -> Array:
    """Enlarged, if it is small, to a size that a phone would record."""
    count = cv2.VideoCapture(str(video)).get(cv2.CAP_PROP_FRAME_COUNT)
    frame = next(itertools.islice(read_frames(video), round(share * count), None))
    scale = max(1, 480 // min(frame.shape[:2]))
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)


def wave(frequency_hz: float) -> Array:
    return np.sin(2 * np.pi * frequency_hz * np.arange(SECONDS * RATE_HZ) / RATE_HZ)


def warped(frame: Array, centre: Array, radius_px: float, shifts: Array) -> Iterable[Array]:
    grid = np.dstack(np.meshgrid(np.arange(frame.shape[1]), np.arange(frame.shape[0])))
    beyond = np.clip(np.linalg.norm(grid - centre, axis=2) / radius_px - 1, 0, 1)
    weight = (1 + np.cos(np.pi * beyond))[..., None] / 2
    for shift in shifts:
        xs, ys = cv2.split((grid - weight * shift).astype(np.float32))
        moved = cv2.remap(frame, xs, ys, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        yield add_sensor_noise(moved)


def wander(joints: Array) -> float:
    return float(np.sqrt(np.nanmean(np.nanvar(joints, axis=0).sum(axis=1))))


def amplitude(path: Array, signal: Array) -> float:
    seen = np.isfinite(path)
    return float(np.polyfit(signal[seen], path[seen], 1)[0]) if seen.any() else float("nan")


def small_movements(folder: Path) -> None:
    video = source_video(folder)
    cv2.setRNGSeed(0)
    print("Wander of the still joints, as RMS in % of the trunk. Target: 0.3, and a fifth.")
    print(f"Amplitude returned of a movement of {AMPLITUDE:.0%} of the trunk. Target: 95 to 105%.")
    print(f"{'':22}{'wander':>8}{'per-frame':>11}{'ratio':>7}{'amplitude':>11}{'per-frame':>11}")
    for share, name, frequency_hz, direction in CASES:
        frame = frame_at(video, share)
        rest = track(encode([frame] * RATE_HZ, folder / "rest.mp4"))
        trunk = trunk_length(rest)
        pose = np.nanmedian(rest, axis=0)
        joint = LIMB_JOINTS.index(name)
        still = np.linalg.norm(pose - pose[joint], axis=1) > (2 * MOVED_RADIUS + 0.2) * trunk
        shifts = np.outer(AMPLITUDE * trunk * wave(frequency_hz), direction)
        frames = warped(frame, pose[joint], MOVED_RADIUS * trunk, shifts)
        clip = encode(frames, folder / f"warped-{frequency_hz}.mp4")
        tracks = [track(clip) / trunk, track(clip, "--per-frame") / trunk]
        ours, theirs = (100 * wander(joints[:, still]) for joints in tracks)
        gains = [amplitude(t[:, joint] @ direction, wave(frequency_hz)) / AMPLITUDE for t in tracks]
        print(
            f"{name:14}{frequency_hz:4} Hz {ours:8.3f}{theirs:11.3f}{ours / theirs:7.2f}"
            f"{gains[0]:11.0%}{gains[1]:11.0%}"
        )


def fast_kicks(folder: Path) -> None:
    print(f"\nSimulated limbs while faster than {FAST} trunk/s. Target: no worse than per-frame.")
    print(f"{'':22}{'mean error, % of trunk':>24}{'within 0.2 trunks':>20}")
    videos = simulate(folder / "kicks", "--infants", "4", "--seconds", "20", "--seed", "3")
    for speed_up in (1, 2):
        errors: dict[str, list[Array]] = {"fused": [], "per-frame": []}
        for video in videos:
            truth = read_joints(video.with_suffix(".csv"))[::speed_up]
            trunk = trunk_length(truth)
            fast = np.linalg.norm(np.gradient(truth, axis=0), axis=2) * RATE_HZ > FAST * trunk
            frames = itertools.islice(read_frames(video), 0, None, speed_up)
            clip = encode(frames, folder / f"{video.stem}-{speed_up}.mp4")
            for name, options in (("fused", []), ("per-frame", ["--per-frame"])):
                errors[name].append(
                    np.linalg.norm(track(clip, *options) - truth, axis=2)[fast] / trunk
                )
        for name, parts in errors.items():
            error = np.concatenate(parts)
            print(
                f"{name:10} at {speed_up}x speed {100 * np.nanmean(error):24.2f}"
                f"{np.mean(error <= 0.2):20.1%}  of {len(error)}"
            )


def mean_speeds(recording: Path) -> Array:
    output = recording.with_name(recording.name + "-analysis")
    measure([KINFANT, "analyze", recording, "-o", output, "--quiet"])
    measures = json.loads((output / "result.json").read_text())["measures"]
    return np.array([measures[f"{joint}_speed_mean"] for joint in MOVING_JOINTS], float)


def speeds_against_truth(folder: Path) -> None:
    videos = simulate(folder / "speeds", "--infants", "4", "--seconds", "30", "--seed", "11")
    errors = abs(
        np.array([mean_speeds(v) / mean_speeds(v.with_suffix(".csv")) - 1 for v in videos])
    )
    print("\nError of mean speeds against simulated truth. Target: median 5%, worst 15%.")
    print(f"median {np.median(errors):.1%}, worst {errors.max():.1%} of {errors.size}")


def run(folder: Path) -> None:
    small_movements(folder)
    fast_kicks(folder)
    speeds_against_truth(folder)
