"""How soon review answers a correction in a recording of five minutes, and what an overlay adds to
`analyze`, beside FFmpeg encoding that video at the overlay's size."""

import itertools
import json
import statistics
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

import cv2
from clips import MOVING_JOINTS, RATE_HZ, add_sensor_noise, encode, read_frames, source_video
from measure import measure
from phone_video import filling
from programs import KINFANT

SECONDS = 300
OVERLAY_SECONDS = 20


def call(address: str, route: str, body: object = ()) -> Any:
    """A GET, or with a body a POST."""
    data = None if body == () else json.dumps(body).encode()
    with urllib.request.urlopen(f"{address}api/{route}", data) as answer:
        return json.load(answer)


def correct(address: str) -> None:
    query = f"?rater=a&recording={call(address, 'recordings')[0]['key']}"
    call(address, f"disclosure{query}", None)
    started = time.perf_counter()
    call(address, f"track{query}")
    print(f"Opening the track: {time.perf_counter() - started:.2f} s")
    waits = []
    for count, joint in enumerate(MOVING_JOINTS, 1):
        place = {"kind": "place", "joint": joint, "frame": 1000 * count, "x": 80, "y": 100}
        started = time.perf_counter()
        call(address, f"track{query}", {"mirrored": False, "corrections": [place]})
        waits.append(time.perf_counter() - started)
    print(
        f"From a dropped joint to the new track, for {len(waits)} joints in a row: "
        f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s. Target: 2 s."
    )
    while call(address, "recordings")[0]["status"] == "waiting":
        time.sleep(0.05)
    print(f"From the last one to the new measures: {time.perf_counter() - started:.1f} s")


def corrections(video: Path, folder: Path) -> None:
    clip = list(itertools.islice(read_frames(video), 30 * RATE_HZ))
    # To and fro, since a cut would split the track into parts that are quicker to solve.
    frames = itertools.cycle(clip + clip[-2:0:-1])
    encode(map(add_sensor_noise, itertools.islice(frames, SECONDS * RATE_HZ)), folder / "long.mp4")
    (folder / "sheet.csv").write_text("file,infant\nlong.mp4,a\n")
    measure([KINFANT, "batch", folder / "sheet.csv", "-o", folder / "study", "--no-adapt", "-q"])
    command = [str(KINFANT), "review", str(folder / "study"), "--no-browser", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            correct(server.stdout.readline().strip())
        finally:
            server.terminate()


def overlay(video: Path, folder: Path) -> None:
    frames = itertools.islice(read_frames(video), OVERLAY_SECONDS * RATE_HZ)
    clip = encode((add_sensor_noise(filling(f, 1080)) for f in frames), folder / "clip.mp4")
    analyze: list[str | Path] = [KINFANT, "analyze", clip, "-o", folder, "--no-adapt", "-q"]
    added_s = statistics.median(
        -measure(analyze).wall_s + measure([*analyze, "--overlay"]).wall_s for _ in range(3)
    )
    height, width = next(iter(read_frames(folder / "overlay.mp4"))).shape[:2]
    options = f"-v error -y -vf scale={width}:{height} -c:v libopenh264 -qmin 23 -qmax 23"
    ffmpeg_s = measure(["ffmpeg", "-i", clip, *options.split(), folder / "plain.mp4"]).wall_s
    print(
        f"The overlay of {OVERLAY_SECONDS} s of 1080p adds {added_s:.1f} s, and FFmpeg takes "
        f"{ffmpeg_s:.1f} s with the same encoder: {added_s / ffmpeg_s:.2f} times. Target: 1.5."
    )


def run(folder: Path) -> None:
    cv2.setRNGSeed(0)
    video = source_video(folder)
    corrections(video, folder)
    overlay(video, folder)
