"""Whether the small-movement score tells simulated fidgety movements through video, and no noise.

The infants without them are made livelier, until they move as fast on average. KINFANT_BENCH_VIDEO
names a real clip, whose first frame is held still under sensor noise.
"""

import json
import os
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
from cohorts import COMMON
from copies import load, save
from measure import measure
from programs import KINFANT
from sklearn.metrics import roc_auc_score

SCORE = "small_movement_variety"
GROUPS = {
    "fidgety-present": ["--seed", "181"],
    "fidgety-absent": ["--seed", "182", "--ages", "18", "--trend", "0.042"],
}


def through_video(folder: Path) -> None:
    scores = []
    for movement, options in GROUPS.items():
        cohort, study = folder / movement, folder / f"{movement}-study"
        size = ["--infants", "12", "--seconds", "20", "--video", "--movement", movement]
        measure([KINFANT, "simulate", "-o", cohort, *size, *options, *COMMON])
        measure([KINFANT, "batch", cohort / "cohort.csv", "-o", study, *COMMON])
        table = pd.read_csv(study / "recordings.csv")
        speed = table.filter(regex="(arm|leg)_speed_mean$").mean(axis=None)
        scores.append(table[SCORE].dropna())
        print(
            f"  {movement}: mean speed {speed:.2f}, {len(scores[-1])} scores"
            f" from {scores[-1].min():.2f} to {scores[-1].max():.2f}"
        )
    labels = [1] * len(scores[0]) + [0] * len(scores[1])
    print(f"  AUC {roc_auc_score(labels, pd.concat(scores)):.2f} (target: 0.9)", flush=True)


def on_a_still(clip: Path, folder: Path) -> None:
    frame = load(clip)[0][0]
    rng = np.random.default_rng(18)
    for levels in (3, 8):
        noisy = (frame + rng.normal(0, levels, frame.shape) for _ in range(600))
        frames = (np.clip(one, 0, 255).astype(np.uint8) for one in noisy)
        video = save(frames, Fraction(30), folder / "still.mp4")
        measure([KINFANT, "analyze", video, "-o", folder / "still", *COMMON])
        result = json.loads((folder / "still" / "result.json").read_text())
        found = {value for name, value in result["measures"].items() if name.endswith(SCORE)}
        codes = {finding["code"] for finding in result["findings"]}
        print(f"  A still with noise of {levels} grey levels: scores {found}, findings {codes}")


def run(folder: Path) -> None:
    through_video(folder)
    if clip := os.environ.get("KINFANT_BENCH_VIDEO"):
        on_a_still(Path(clip), folder)
