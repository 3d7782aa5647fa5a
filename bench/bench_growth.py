"""Every command, both interfaces and review's pages, on usual input and on ten times as much."""

import json
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from bench_python import in_python
from cohorts import COMMON, TASK, simulate_cohort
from measure import Usage, measure
from programs import KINFANT, built

Rows = Iterator[tuple[str, Usage]]

MOST_GROWTH = 12
NOISE = 0.004
METHODS = ["kinematics", "histograms", "pose-lbp", "cima"]
NETWORKS = ["faigcn", "transcp", "st-gcn"]
BRIEFLY = ["--set", "epochs=2"]  # A network's time is in proportion to its epochs.


def kinfant(*words: str | Path) -> Usage:
    return measure([KINFANT, *words, *COMMON])


def page(address: str, *routes: str) -> Usage:
    """How long its data take to arrive."""
    started = time.perf_counter()
    for route in routes:
        with urllib.request.urlopen(f"{address}api/{route}") as answer:
            answer.read()
    return Usage(time.perf_counter() - started, 0, 0)


def pages(study: Path) -> Rows:
    command = [str(KINFANT), "review", str(study), "--no-browser", *COMMON]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().strip()
            yield "review: the list", page(address, "study", "recordings?rater=a")
            with urllib.request.urlopen(f"{address}api/recordings?rater=a") as answer:
                query = f"?rater=a&recording={json.load(answer)[0]['key']}"
            yield "review: a recording", page(address, f"recording{query}", f"poses{query}")
            yield "review: agreement", page(address, "agreement?rater=a")
        finally:
            server.terminate()


def of_a_study(folder: Path, scale: int) -> Rows:
    study, out = folder / "study", folder / "out"
    size = ["--infants", str(40 * scale), "--seconds", "60", "--noise", str(NOISE), "--seed", "21"]
    yield "simulate", kinfant("simulate", "-o", folder / "cohort", *size)
    for name in ("batch", "batch, unchanged"):
        yield name, kinfant("batch", folder / "cohort" / "cohort.csv", "-o", study)
    for name in METHODS:
        yield f"evaluate {name}", kinfant("evaluate", study, *TASK, "--method", name, "-o", out)
    for name in METHODS + NETWORKS:
        options = ["--method", name, "--folds", "0", *(BRIEFLY if name in NETWORKS else [])]
        yield f"train {name}", kinfant("train", study, *TASK, *options, "-o", folder / name)
    yield "card", kinfant("card", folder / "pose-lbp")
    yield "metrics", kinfant("metrics", out / "predictions.csv", "-o", folder / "metrics")
    for name in ("reliability", "reference", "export", "redcap"):
        yield name, kinfant(name, study, "-o", folder / name)
    yield from pages(study)
    for name in "ab":
        kinfant("raters", "add", study, name, "--url", "https://rating.example.org/")
    yield "raters assign", kinfant("raters", "assign", study)
    infant = json.loads((study / "study.json").read_text())["recordings"][0]["infant"]
    yield "withdraw", kinfant("withdraw", study, infant)


def of_poses(folder: Path, scale: int) -> Rows:
    path = next(simulate_cohort(folder / "long", 1, 180 * scale, NOISE).parent.glob("sim*.csv"))
    out = folder / "analysis"
    yield "convert", kinfant("convert", path, "-o", folder / "converted.csv")
    yield "analyze", kinfant("analyze", path, "-o", out)
    for name in METHODS + NETWORKS:
        model = folder.parent / "1" / name
        yield f"analyze --model {name}", kinfant("analyze", path, "-o", out, "--model", model)
    yield "C++: read and analyze", measure([built("tests/measures"), path])
    figures = in_python("analyze", path, out)
    yield "Python: analyze", Usage(figures["wall_s"], 0, figures["peak_mb"])


def of_a_video(folder: Path, scale: int) -> Rows:
    size = ["--infants", "1", "--seconds", str(12 * scale), "--seed", "21"]
    yield "simulate --video", kinfant("simulate", "-o", folder / "video", "--video", *size)
    video, out = next((folder / "video").glob("*.mp4")), folder / "tracked"
    for options in ([], ["--overlay"], ["--tracker", "parts"]):
        name = " ".join(["analyze", *options])
        yield name, kinfant("analyze", video, "-o", out, "--min-usable", "5", *options)
    yield "tracker score", kinfant("tracker", "score", video, "-o", folder / "scored")
    images = ["--max-images", str(30 * scale)]
    yield "tracker train", kinfant("tracker", "train", video, *images, "-o", folder / "parts")


def run(folder: Path) -> None:
    for title, rows in (
        ("40 and 400 recordings of a minute", of_a_study),
        ("3 and 30 minutes of poses", of_poses),
        ("12 s and 2 minutes of video", of_a_video),
    ):
        print(f"{title}: seconds, megabytes and growth (target: at most {MOST_GROWTH})")
        usual = list(rows(folder / "1", 1))
        for (name, small), (_, large) in zip(usual, rows(folder / "10", 10), strict=True):
            print(
                f"  {name:28}{small.wall_s:8.3f}{large.wall_s:8.3f}"
                f"{small.peak_mb:6.0f}{large.peak_mb:6.0f}{large.wall_s / small.wall_s:6.1f}",
                flush=True,
            )
