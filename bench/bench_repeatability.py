"""How far the measures of real clips change between copies that differ in nothing that matters.

KINFANT_BENCH_CLIPS names a folder of clips, each of a whole infant. The sheets of their fastest
frames, and the report of each clip as it is, are left in its folder `checked`.
"""

import json
import os
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from clips import LIMB_ENDS, LIMB_JOINTS, MOVING_JOINTS, Array, read_joints, trunk_length
from contact_sheet import write_sheet
from copies import CHANGES, at_twice_the_speed, in_original, load, make_copies
from measure import Usage, measure
from programs import KINFANT

FAST = 1.0  # Trunks a second.
OTHER_PROCESSOR = "OPENCV_CPU_DISABLE=AVX2,FMA3,AVX,FP16"
SPEEDS = [f"{joint}_speed_mean" for joint in MOVING_JOINTS]
ANGLE_RANGES = [f"{j}_angle_range_deg" for j in LIMB_JOINTS if not j.endswith(("wrist", "ankle"))]
ASYMMETRIES = ["arms_asymmetry", "legs_asymmetry"]
COPIES = ["original", *CHANGES]


@dataclass
class Run:
    measures: dict[str, float | None]
    usable_s: float
    adapted: bool
    joints: Array
    usage: Usage


def analyze(video: Path, output: Path, *options: str, variable: str = "LC_ALL=C") -> Run:
    """Short clips need a lower minimum. Neither that nor the number of threads changes a number."""
    command = [KINFANT, "analyze", video, "-o", output, "-q", "--min-usable", "2", "--threads", "1"]
    usage = measure(["env", variable, *map(str, command), *options])
    result = json.loads((output / "result.json").read_text())
    adapted = result["provenance"]["settings"].get("adapted", False)
    joints = read_joints(output / "poses.csv")
    return Run(result["measures"], result["usable_s"], adapted, joints, usage)


def values(runs: dict[str, Run], copy: str, names: list[str]) -> Array:
    """As they would be in the original, and NaN for null."""
    measures = runs[copy].measures
    if copy != "mirrored":
        return np.array([measures[name] for name in names], float)
    twins = [
        n.replace("left", "right") if "left" in n else n.replace("right", "left") for n in names
    ]
    signs = [-1 if name in ASYMMETRIES else 1 for name in names]
    return np.array([measures[name] for name in twins], float) * signs


def spread(runs: dict[str, Run], names: list[str], relative: bool = True) -> str:
    table = np.array([values(runs, copy, names) for copy in COPIES])
    ranges = np.nanmax(table, axis=0) - np.nanmin(table, axis=0)
    nulls = f" ({np.isnan(table).sum()} of {table.size} null)" if np.isnan(table).any() else ""
    if relative:
        return median_and_worst(ranges / np.nanmean(table, axis=0)) + nulls
    return f"{np.nanmax(ranges):.3f}{nulls}"


def median_and_worst(shares: Array) -> str:
    return f"{np.nanmedian(shares):.1%}, {np.nanmax(shares):.1%}"


def consensus_speeds(tracks: Array, rate_hz: float) -> Array:
    """Frames x LIMB_JOINTS in trunks a second, of the copies' median, straight across its gaps."""
    path = np.nanmedian(tracks, axis=0)
    numbers = np.arange(len(path))
    for series in path.reshape(len(path), -1).T:
        if (seen := np.isfinite(series)).any():
            series[:] = np.interp(numbers, numbers[seen], series[seen])
    steps: Array = np.linalg.norm(np.gradient(path, axis=0), axis=2)
    return steps * rate_hz / trunk_length(path)


def run_all(clip: Path, folder: Path) -> dict[str, Run]:
    videos = make_copies(clip, folder) | {"twice": at_twice_the_speed(clip, folder)}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = {name: pool.submit(analyze, video, folder / name) for name, video in videos.items()}
        jobs["other"] = pool.submit(analyze, clip, folder / "other", variable=OTHER_PROCESSOR)
        jobs["stock"] = pool.submit(analyze, clip, folder / "stock", "--no-adapt")
    return {name: job.result() for name, job in jobs.items()}


def examine(clip: Path, folder: Path, checked: Path) -> None:
    runs = run_all(clip, folder)
    frames, rate_hz = load(clip)
    tracks = np.array([in_original(runs[c].joints, c, frames[0].shape) for c in COPIES])
    speeds = consensus_speeds(tracks, float(rate_hz))
    write_sheet(frames, tracks[0], speeds, checked / f"{clip.stem}.png")
    shutil.copy(folder / "original" / "report.html", checked / f"{clip.stem}.html")

    reported = np.isfinite(tracks[:, :, LIMB_ENDS, 0])
    fast = reported[:, speeds[:, LIMB_ENDS] > FAST]
    original = values(runs, "original", SPEEDS)
    other = abs(values(runs, "other", SPEEDS) / original - 1)
    doubling = abs(values(runs, "twice", SPEEDS) / original / 2 - 1)
    usable_s = [runs[copy].usable_s for copy in COPIES]
    usage = runs["original"].usage
    rows = [
        ("Usable seconds", f"{min(usable_s):.1f} to {max(usable_s):.1f}", ""),
        ("Copies adapted to", f"{sum(runs[copy].adapted for copy in COPIES)} of {len(COPIES)}", ""),
        ("Range of speeds: median, worst", spread(runs, SPEEDS), "4%, 10%"),
        ("Change on another processor", median_and_worst(other), "1%, 3%"),
        ("Range of angle ranges", spread(runs, ANGLE_RANGES), "5%"),
        ("Range of asymmetry, worst", spread(runs, ASYMMETRIES, relative=False), "0.04"),
        ("Limb ends reported: all, fast", f"{reported.mean():.1%}, {fast.mean():.1%}", "97%, 94%"),
        ("Off double at twice the speed", median_and_worst(doubling), "10%"),
        ("CPU beyond --no-adapt", f"{usage.cpu_s - runs['stock'].usage.cpu_s:.0f} s", "90 s"),
        ("Memory", f"{usage.peak_mb:.0f} MB", "1,500 MB"),
    ]
    print(f"{clip.name:32}{'':32}Target")
    for name, figure, target in rows:
        print(f"  {name:32}{figure:30}{target}", flush=True)


def run(folder: Path) -> None:
    if not (name := os.environ.get("KINFANT_BENCH_CLIPS")):
        print("Skipped: set KINFANT_BENCH_CLIPS to a folder of real clips.")
        return
    warnings.simplefilter("ignore", RuntimeWarning)  # NumPy's, for a measure that is always null.
    checked = Path(name) / "checked"
    checked.mkdir(exist_ok=True)
    for clip in sorted(Path(name).glob("*.mp4")):
        (folder / clip.stem).mkdir()
        examine(clip, folder / clip.stem, checked)
