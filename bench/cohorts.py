"""Simulated cohorts of pose files, and what their evaluation found."""

import json
from pathlib import Path

from measure import measure
from programs import KINFANT

COMMON = ["--threads", "2", "--quiet", "--offline"]
TASK = ["--target", "movement", "--positive", "fidgety-absent"]


def simulate_cohort(folder: Path, infants: int, seconds: int, noise: float) -> Path:
    """Returns its sheet. The noise is in trunk lengths."""
    size = ["--infants", str(infants), "--seconds", str(seconds), "--noise", str(noise)]
    measure([KINFANT, "simulate", "-o", folder, *size, *COMMON])
    return folder / "cohort.csv"


def simulate_study(folder: Path, infants: int, seconds: int, noise: float) -> Path:
    sheet = simulate_cohort(folder / "cohort", infants, seconds, noise)
    measure([KINFANT, "batch", sheet, "-o", folder / "study", *COMMON])
    return folder / "study"


def metric(evaluation: Path, method: str, name: str) -> float:
    """From the folder that `evaluate` wrote."""
    methods = json.loads((evaluation / "evaluation.json").read_text())["methods"]
    return float(methods[method][name]["value"])
