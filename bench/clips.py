"""Test videos with known motion, and the poses that Kinfant finds in them."""

import csv
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from measure import measure
from programs import KINFANT

Array = np.ndarray
RATE_HZ = 30
BITS_PER_PIXEL = 0.25  # About that of a phone's 1080p.
LIMB_JOINTS = [
    f"{side}_{joint}"
    for joint in ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
    for side in ("left", "right")
]
MOVING_JOINTS = [joint for joint in LIMB_JOINTS if not joint.endswith(("shoulder", "hip"))]
LIMB_ENDS = [i for i, joint in enumerate(LIMB_JOINTS) if joint.endswith(("wrist", "ankle"))]


def simulate(folder: Path, *options: str) -> list[Path]:
    """Returns the videos. Each has its true poses beside it."""
    measure([KINFANT, "simulate", "--quiet", "--video", "-o", folder, *options])
    return sorted(folder.glob("*.mp4"))


def source_video(folder: Path) -> Path:
    """The real video that KINFANT_BENCH_VIDEO names, or else a simulated one."""
    if name := os.environ.get("KINFANT_BENCH_VIDEO"):
        print(f"From the video {Path(name).name}")
        return Path(name)
    print("From a simulated infant. Set KINFANT_BENCH_VIDEO to use a real one.")
    return simulate(folder / "source", "--infants", "1", "--seconds", "30")[0]


def read_frames(video: Path) -> Iterable[Array]:
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read()[1]) is not None:
        yield frame


def encode(frames: Iterable[Array], path: Path) -> Path:
    """As H.264."""
    encoder = None
    for frame in frames:
        if encoder is None:
            height, width = frame.shape[:2]
            source = f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r {RATE_HZ} -i -"
            bit_rate = round(BITS_PER_PIXEL * width * height * RATE_HZ)
            output = f"-c:v libopenh264 -profile:v high -g 30 -b:v {bit_rate} -pix_fmt yuv420p"
            command = ["ffmpeg", "-v", "error", "-y", *source.split(), *output.split(), str(path)]
            encoder = subprocess.Popen(command, stdin=subprocess.PIPE)
        assert encoder.stdin is not None
        encoder.stdin.write(frame.tobytes())
    assert encoder is not None
    encoder.communicate()
    assert encoder.returncode == 0
    return path


def looped(clip: Path, seconds: int) -> Path:
    """The clip repeated, without encoding it again."""
    path = clip.with_name(f"looped-{seconds}.mp4")
    loop = ["-stream_loop", "-1", "-i", str(clip), "-t", str(seconds), "-c", "copy"]
    measure(["ffmpeg", "-v", "error", "-y", *loop, path])
    return path


def add_sensor_noise(frame: Array) -> Array:
    """Gaussian, of 2 grey levels, from OpenCV's seeded generator."""
    noise = np.empty(frame.shape, np.int16)
    cv2.randn(noise.reshape(frame.shape[0], -1), np.array([0.0]), np.array([2.0]))
    return cv2.add(frame, noise, dtype=cv2.CV_8U)


def read_joints(poses: Path) -> Array:
    """Frames x LIMB_JOINTS x 2, NaN where missing."""
    with poses.open() as file:
        rows = list(csv.DictReader(file))
    return np.array(
        [[[float(r[f"{j}_{axis}"] or "nan") for axis in "xy"] for j in LIMB_JOINTS] for r in rows]
    )


def track(video: Path, *options: str) -> Array:
    output = video.with_suffix("")
    measure([KINFANT, "analyze", video, "-o", output, "--quiet", *options])
    return read_joints(output / "poses.csv")


def trunk_length(joints: Array) -> float:
    spine = joints[:, 0:2].mean(axis=1) - joints[:, 6:8].mean(axis=1)
    return float(np.nanmedian(np.linalg.norm(spine, axis=1)))
