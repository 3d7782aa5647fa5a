"""How often the 95% intervals of short recordings hold the value of an hour of the same infant.

Each infant's hour is without noise or gaps. Its short recordings are parts of that hour, in which
single joints and the whole infant are lost at random, and to which noise is added.
"""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from cohorts import COMMON
from measure import measure
from programs import KINFANT

INFANTS = 20
PARTS = 5  # Of each infant, for each length and noise.
RATE_HZ = 30
LONG_S = 3600
MOVEMENTS = "fidgety-present,fidgety-absent,normal-writhing,poor-repertoire,cramped-synchronised"
CONDITIONS = [(60, 0.0), (180, 0.0), (60, 0.01), (180, 0.01)]  # Seconds, and noise in trunks.
SUBJECT = re.compile(r"^((left|right)_[a-z]+_|arms_|legs_)+")


def results_of(sheet: Path, study: Path) -> dict[str, dict[str, Any]]:
    """By the input file's name."""
    measure([KINFANT, "batch", sheet, "-o", study, *COMMON])
    results = [json.loads(path.read_text()) for path in study.glob("recordings/*/result.json")]
    return {result["provenance"]["input_name"]: result for result in results}


def spoiled(
    part: np.ndarray, noise: float, trunk_px: float, rng: np.random.Generator
) -> np.ndarray:
    """Frames x joints x (x, y, confidence), with about a tenth of each joint lost."""
    part = part.copy()
    part[..., :2] += rng.normal(0, noise * trunk_px, part[..., :2].shape)
    minutes = len(part) // (60 * RATE_HZ)
    for joint in range(part.shape[1]):
        for start in rng.integers(0, len(part), 4 * minutes):
            part[start : start + rng.integers(2, RATE_HZ), joint] = np.nan
    for start in rng.integers(0, len(part), minutes):
        part[start : start + rng.integers(RATE_HZ, 6 * RATE_HZ)] = np.nan
    return part


def write_parts(long: Path, folder: Path, rng: np.random.Generator) -> list[str]:
    with long.open() as file:
        header = [name for name in file.readline().strip().split(",") if name != "source"]
    joints = np.loadtxt(long, delimiter=",", skiprows=1, usecols=range(2, len(header)))
    joints = joints.reshape(len(joints), -1, 3)
    middle = {
        name: joints[0, [header.index(f"{side}_{name}_x") // 3 for side in ("left", "right")], :2]
        for name in ("shoulder", "hip")
    }
    trunk_px = float(np.linalg.norm(middle["shoulder"].mean(axis=0) - middle["hip"].mean(axis=0)))
    names = []
    for seconds, noise in CONDITIONS:
        frames = np.arange(seconds * RATE_HZ)
        for index in range(PARTS):
            start = index * len(joints) // PARTS + int(noise > 0) * 200 * RATE_HZ
            part = spoiled(joints[start + frames], noise, trunk_px, rng).reshape(len(frames), -1)
            names.append(f"{long.stem}_{seconds}_{noise}_{index}.csv")
            table = np.column_stack([frames, frames / RATE_HZ, part])
            np.savetxt(folder / names[-1], table, "%.8g", ",", header=",".join(header), comments="")
    return names


def report(long: dict[str, dict[str, Any]], short: dict[str, dict[str, Any]]) -> None:
    hits: dict[str, dict[tuple[int, float], list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, result in short.items():
        infant, seconds, noise, _ = name.split("_")
        for key, interval in result["intervals"].items():
            truth = long[f"{infant}.csv"]["measures"][key]
            if interval and truth is not None and not key.endswith("bandwidth_hz"):
                for family in (SUBJECT.sub("", key), "All"):
                    hit = interval["low"] <= truth <= interval["high"]
                    hits[family][int(seconds), float(noise)].append(hit)
    print(f"  {'':24}" + "".join(f"{f'{s} s, noise {n}':>20}" for s, n in CONDITIONS))
    for family in sorted(hits, key=lambda name: (name == "All", name)):
        shares = [f"{np.mean(hits[family][c]):.1%} of {len(hits[family][c])}" for c in CONDITIONS]
        print(f"  {family:24}" + "".join(f"{share:>20}" for share in shares))
    print("  Target: 90 to 98%")


def run(folder: Path) -> None:
    size = ["--infants", str(INFANTS), "--seconds", str(LONG_S), "--movement", MOVEMENTS]
    measure([KINFANT, "simulate", "-o", folder / "long", "--seed", "180", *size, *COMMON])
    (folder / "short").mkdir()
    rng = np.random.default_rng(18)
    rows = ["file,infant"]
    for long in sorted((folder / "long").glob("simulated-*.csv")):
        rows += [f"{name},{long.stem}" for name in write_parts(long, folder / "short", rng)]
    (folder / "short" / "sheet.csv").write_text("\n".join(rows) + "\n")
    report(
        results_of(folder / "long" / "cohort.csv", folder / "long-study"),
        results_of(folder / "short" / "sheet.csv", folder / "short-study"),
    )
