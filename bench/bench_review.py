"""The list of `kinfant review` with 4,000 recordings, each rated by two raters.

Its peer is the same study's index.html, a static page with no server behind it, in the same
Chromium.
"""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from bench_review_list import make_study
from measure import measure
from programs import KINFANT, ROOT


def rate_all(study: Path) -> None:
    with closing(sqlite3.connect(study / "private" / "ratings.sqlite")) as database, database:
        for rater, period in (("a", 5), ("b", 7)):
            database.execute("INSERT INTO raters VALUES (?, ?)", (rater, rater))
            database.execute(
                "INSERT INTO ratings (key, rater_key, is_consensus, version, disclosure, category,"
                " note) SELECT key, ?, 0, 1, 'blind', iif(id % ?, 'continual', 'absent'), ''"
                " FROM recordings",
                (rater, period),
            )
    measure([KINFANT, "batch", study, "--waiting", "--quiet"])


def run(folder: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        print("Skipped: there is no chromium on the PATH.")
        return
    study = make_study(folder)
    rate_all(study)
    command = [str(KINFANT), "review", str(study), "--no-browser", "--offline", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().strip()
            peer = (study / "index.html").as_uri()
            subprocess.run(["node", ROOT / "bench/review.js", chromium, address, peer], check=True)
        finally:
            server.terminate()
