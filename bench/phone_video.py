"""A clip as a phone would have saved it, for as long as is wanted."""

import itertools
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
from clips import RATE_HZ, Array, add_sensor_noise, looped, read_frames
from measure import measure

MOST_SOURCE_S = 15


@dataclass(frozen=True)
class Format:
    name: str
    height: int
    rate_hz: int
    encoder: str
    mbit_per_s: int


# The bit rates are about an iPhone's.
USUAL = Format("1080p30 H.264", 1080, 30, "libx264", 17)
OTHERS = [
    Format("4K30 H.264", 2160, 30, "libx264", 47),
    Format("1080p60 H.264", 1080, 60, "libx264", 27),
    Format("1080p30 HEVC", 1080, 30, "libx265", 8),
]


def filling(frame: Array, height: int) -> Array:
    """A picture of 16:9 with the frame, on its side if it is upright, and its edges carried out."""
    if frame.shape[0] > frame.shape[1]:
        frame = cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE)
    full_width = height * 16 // 9
    width = min(full_width, round(frame.shape[1] * height / frame.shape[0]))
    frame = cv2.resize(frame, (width, height), interpolation=cv2.INTER_CUBIC)
    left = (full_width - width) // 2
    return cv2.copyMakeBorder(frame, 0, 0, left, full_width - width - left, cv2.BORDER_REPLICATE)


def there_and_back(frames: list[Array]) -> list[Array]:
    """Forwards and then backwards, so that a loop has no cut."""
    return frames + frames[-2:0:-1]


def first_frames(source: Path, rate_hz: int, folder: Path) -> list[Array]:
    if rate_hz > RATE_HZ:  # Repeated frames would be skipped, so new ones are interpolated.
        more = ["-t", str(MOST_SOURCE_S), "-vf", f"minterpolate=fps={rate_hz}", "-c:v", "ffv1"]
        measure(["ffmpeg", "-v", "error", "-y", "-i", source, *more, folder / "more.mkv"])
        source = folder / "more.mkv"
    return list(itertools.islice(read_frames(source), MOST_SOURCE_S * rate_hz))


def write_cycle(source: Path, form: Format, folder: Path) -> Path:
    cv2.setRNGSeed(0)
    path = folder / "cycle.mp4"
    with av.open(str(path), "w") as file:
        options = {"preset": "veryfast", "g": str(form.rate_hz), "x265-params": "log-level=none"}
        stream = file.add_stream(form.encoder, form.rate_hz, options)
        assert isinstance(stream, av.VideoStream)
        stream.height, stream.width = form.height, form.height * 16 // 9
        stream.bit_rate = form.mbit_per_s * 10**6
        stream.thread_type = "FRAME"
        for frame in there_and_back(first_frames(source, form.rate_hz, folder)):
            picture = add_sensor_noise(filling(frame, form.height))
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        file.mux(stream.encode(None))
    return path


def phone_video(source: Path, form: Format, seconds: int, folder: Path) -> Path:
    folder.mkdir()
    return looped(write_cycle(source, form, folder), seconds)
