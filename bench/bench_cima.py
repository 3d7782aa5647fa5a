"""`evaluate --method cima` on a simulated cohort of the paper's size, on two threads."""

import json
from pathlib import Path

from measure import KINFANT, measure

INFANTS = 377
SECONDS = 300
NOISE = 0.005  # In trunk lengths. Noise gives MEMD the most extrema, and so the most work.
TARGET_S = 15 * 60
TARGET_MB = 2048


def run(folder: Path, infants: int = INFANTS) -> None:
    cohort, study, output = folder / "cohort", folder / "study", folder / "evaluation"
    common = ["--threads", "2", "--quiet"]
    size = ["--infants", str(infants), "--seconds", str(SECONDS), "--noise", str(NOISE)]
    measure([KINFANT, "simulate", "-o", cohort, *size, *common])
    measure([KINFANT, "batch", cohort / "cohort.csv", "-o", study, "--offline", *common])

    task = ["--target", "movement", "--positive", "fidgety-absent", "--method", "cima"]
    usage = measure([KINFANT, "evaluate", study, *task, "--folds", "6", "-o", output, *common])

    auc = json.loads((output / "evaluation.json").read_text())["methods"]["cima"]["auc"]["value"]
    print(f"evaluate --method cima, {infants} recordings of {SECONDS} s, 6 folds, with controls")
    print(f"  Wall time    {usage.wall_s:6.0f} s (target: under {TARGET_S})")
    print(f"  CPU time     {usage.cpu_s:6.0f} s")
    print(f"  Peak memory  {usage.peak_mb:6.0f} MB (target: under {TARGET_MB})")
    print(f"  AUC {auc:.3f}, on simulated infants")
