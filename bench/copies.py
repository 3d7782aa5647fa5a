"""Copies of a video that differ in nothing that matters, so that its measures should not."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

Array = np.ndarray
Frames = list[Array]
GOOD_CRF = 16


def each(change: Callable[[Array], Array]) -> Callable[[Frames], Iterable[Array]]:
    return lambda frames: map(change, frames)


def dimmed(frame: Array) -> Array:
    """6% darker, with 80% of its saturation."""
    gray = cv2.cvtColor(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(frame, 0.94 * 0.8, gray, 0.94 * 0.2, 0)


def doubled(frame: Array) -> Array:
    return cv2.resize(frame, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


# How each is made, and its x264 quality.
CHANGES: dict[str, tuple[Callable[[Frames], Iterable[Array]], int]] = {
    "encoded": (iter, 26),
    "doubled": (each(doubled), GOOD_CRF),
    "turned": (each(lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE)), GOOD_CRF),
    "dimmed": (each(dimmed), GOOD_CRF),
    "mirrored": (each(lambda frame: cv2.flip(frame, 1)), GOOD_CRF),
    "reversed": (reversed, GOOD_CRF),
}


def load(video: Path) -> tuple[Frames, Fraction]:
    """The frames, and how many there are in a second."""
    with av.open(str(video)) as file:
        frames = [frame.to_ndarray(format="bgr24") for frame in file.decode(video=0)]
        return frames, file.streams.video[0].average_rate or Fraction(30)


def save(frames: Iterable[Array], rate_hz: Fraction, path: Path, crf: int = GOOD_CRF) -> Path:
    with av.open(str(path), "w") as file:
        # Left to itself, x264 differs between processors, and with AVX-512 between runs.
        repeatable = {"threads": "1", "x264-params": "cpu-independent=1"}
        options = {"crf": str(crf), "preset": "fast"} | repeatable
        stream = file.add_stream("libx264", rate_hz, options)
        assert isinstance(stream, av.VideoStream)
        for index, frame in enumerate(frames):
            if index == 0:
                stream.height, stream.width = frame.shape[:2]
            file.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="bgr24")))
        file.mux(stream.encode(None))
    return path


def make_copies(video: Path, folder: Path) -> dict[str, Path]:
    """The video itself as "original", and one for each of CHANGES."""
    frames, rate_hz = load(video)
    return {"original": video} | {
        name: save(change(frames), rate_hz, folder / f"{video.stem}-{name}.mp4", crf)
        for name, (change, crf) in CHANGES.items()
    }


def at_twice_the_speed(video: Path, folder: Path) -> Path:
    """Every second frame, at the same rate."""
    frames, rate_hz = load(video)
    return save(frames[::2], rate_hz, folder / f"{video.stem}-twice.mp4")


def in_original(joints: Array, copy: str, shape: tuple[int, ...]) -> Array:
    """A copy's joints, left and right in turn, as they would be in an original of this shape."""
    x, y = joints[..., 0], joints[..., 1]
    match copy:
        case "doubled":
            return (joints - 0.5) / 2
        case "turned":
            return np.stack([y, shape[0] - 1 - x], axis=-1)
        case "mirrored":
            return np.stack([shape[1] - 1 - x, y], axis=-1)[:, np.arange(joints.shape[1]) ^ 1]
        case "reversed":
            return joints[::-1]
    return joints
