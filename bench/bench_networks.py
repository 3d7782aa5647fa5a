"""The networks: a training step against PyTorch's and a five-fold evaluation."""

import subprocess
from pathlib import Path

from cohorts import COMMON, TASK, metric, simulate_study
from measure import Usage, measure
from programs import KINFANT, ROOT, built

NETWORKS = ["faigcn", "transcp", "st-gcn"]
INFANTS = 40
NOISE = 0.005
TARGET_START_S = 0.1
TARGET_EVALUATION_S = 20 * 60
TARGET_MB = 2048

REFERENCE = ROOT / "tests" / "networks" / "reference.py"


def median_usage(command: list[str | Path], runs: int) -> Usage:
    return sorted((measure(command) for _ in range(runs)), key=lambda u: u.wall_s)[runs // 2]


def step_ms(command: list[str | Path]) -> list[float]:
    """The wall and the CPU time of a step."""
    return [1000 * float(word) for word in subprocess.check_output(command, text=True).split()]


def compare_steps() -> None:
    driver = built("tests/network_driver")
    print("A training step, wall (and CPU) ms (target: a ratio of wall times of at most 1)")
    for threads in ("1", "2"):
        for name in NETWORKS:
            wall, cpu = step_ms([driver, "time", threads, name])
            # The build environment's Python, whose PyTorch is the same libtorch.
            their_wall, their_cpu = step_ms(["python", "-B", REFERENCE, threads, name])
            print(
                f"  {name:8} {threads} thread(s)  Kinfant {wall:6.1f} ({cpu:6.1f})"
                f"  PyTorch {their_wall:6.1f} ({their_cpu:6.1f})  ratio {wall / their_wall:.2f}"
            )


def time_evaluations(folder: Path, study: Path) -> None:
    print(
        f"evaluate, {INFANTS} recordings of a minute, 5 folds, default settings"
        f" (target: under {TARGET_EVALUATION_S} s and {TARGET_MB} MB)"
    )
    for name in NETWORKS:
        output = folder / name
        usage = measure(
            [KINFANT, "evaluate", study, *TASK, "--method", name, "-o", output, *COMMON]
        )
        auc, accuracy = (metric(output, name, key) for key in ("auc", "accuracy"))
        print(
            f"  {name:8} {usage.wall_s:6.0f} s, CPU {usage.cpu_s:.0f} s, {usage.peak_mb:.0f} MB,"
            f" AUC {auc:.3f} and accuracy {accuracy:.3f} on simulated infants",
            flush=True,
        )


def run(folder: Path) -> None:
    start = median_usage([KINFANT, "--help"], 11)
    print(
        f"kinfant --help: {1000 * start.wall_s:.0f} ms, CPU {1000 * start.cpu_s:.0f} ms"
        f" (target: under {1000 * TARGET_START_S:.0f})"
    )
    compare_steps()
    study = simulate_study(folder, INFANTS, 60, NOISE)
    time_evaluations(folder, study)
