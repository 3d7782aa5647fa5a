"""`evaluate --method cima` on a simulated cohort of the paper's size, on two threads."""

from pathlib import Path

from cohorts import COMMON, TASK, metric, simulate_study
from measure import measure
from programs import KINFANT

INFANTS = 377
SECONDS = 300
NOISE = 0.005  # In trunk lengths. Noise gives MEMD the most extrema, and so the most work.
TARGET_S = 15 * 60
TARGET_MB = 2048


def run(folder: Path) -> None:
    study, output = simulate_study(folder, INFANTS, SECONDS, NOISE), folder / "evaluation"
    options = [*TASK, "--method", "cima", "--folds", "6", *COMMON]
    usage = measure([KINFANT, "evaluate", study, "-o", output, *options])

    print(f"evaluate --method cima, {INFANTS} recordings of {SECONDS} s, 6 folds, with controls")
    print(f"  Wall time    {usage.wall_s:6.0f} s (target: under {TARGET_S})")
    print(f"  CPU time     {usage.cpu_s:6.0f} s")
    print(f"  Peak memory  {usage.peak_mb:6.0f} MB (target: under {TARGET_MB})")
    print(f"  AUC {metric(output, 'cima', 'auc'):.3f}, on simulated infants")
