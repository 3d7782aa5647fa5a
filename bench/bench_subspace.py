"""Pose-LBP's subspace ensemble in ten folds, against scikit-learn, each on one core.

Every feature varies here, which is Kinfant's worst case: it skips constant ones, and at most 117
of the 289 Pose-LBP features can vary.
"""

import subprocess
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from programs import built
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

FEATURES = 289
LEARNERS = 200
FOLDS = 10
PEER_FOLDS = 2  # The folds are equally large, and all ten take scikit-learn a quarter of an hour.
CLASS_SIZES = np.array([2306, 331, 911, 661, 1357])  # The paper's.
TARGET_RATIO = 10
# Kinfant adds distances in single precision, so a near tie can go to another neighbour.
MOST_DIFFERING_VOTES = 1e-4


def scikit_learn_scores(
    rows: NDArray[np.float32],
    labels: NDArray[np.int32],
    folds: NDArray[np.int32],
    subspaces: NDArray[np.int32],
) -> NDArray[np.float64]:
    """What BaggingClassifier does, but on given subspaces, so that the results can be compared."""
    scores = np.zeros((len(rows), len(CLASS_SIZES)))
    for fold in range(PEER_FOLDS):
        held_out = folds == fold
        scaled = StandardScaler().fit(rows[~held_out]).transform(rows)
        training, test = scaled[~held_out], scaled[held_out]
        for subspace in subspaces:
            learner = KNeighborsClassifier(1, metric="cityblock", algorithm="brute")
            learner.fit(training[:, subspace], labels[~held_out])
            scores[held_out] += learner.predict_proba(test[:, subspace])
    return scores / LEARNERS


def run(folder: Path) -> None:
    random = np.random.default_rng(1)
    every_label = np.repeat(np.arange(len(CLASS_SIZES), dtype=np.int32), CLASS_SIZES)
    labels = random.permutation(every_label)
    count = len(labels)
    centres = 0.25 * random.standard_normal((len(CLASS_SIZES), FEATURES))
    rows = (centres[labels] + random.standard_normal((count, FEATURES))).astype(np.float32)
    folds = np.arange(count, dtype=np.int32) % FOLDS
    rows.tofile(folder / "rows")
    labels.tofile(folder / "labels")
    folds.tofile(folder / "folds")

    ours_s = float(subprocess.check_output([built("bench/bench_subspace"), folder]))
    ours = np.fromfile(folder / "scores").reshape(count, -1)
    subspaces = np.fromfile(folder / "subspaces", dtype=np.int32).reshape(LEARNERS, -1)
    with threadpool_limits(1):
        start = time.process_time()
        theirs = scikit_learn_scores(rows, labels, folds, subspaces)
        theirs_s = time.process_time() - start

    both = folds < PEER_FOLDS
    differing = np.abs(ours - theirs)[both].sum() / 2 / both.sum()
    votes = both.sum() * LEARNERS
    print(f"Subspace ensemble, {count} x {FEATURES}, {LEARNERS} learners, CPU time")
    print(f"  Kinfant       {ours_s:7.2f} s for {FOLDS} folds")
    print(f"  scikit-learn  {theirs_s:7.2f} s for {PEER_FOLDS} of them")
    ratio = (theirs_s / PEER_FOLDS) / (ours_s / FOLDS)
    print(f"  {ratio:.0f} times as fast for each fold (target: {TARGET_RATIO})")
    print(f"  {differing * votes:.0f} of {votes} votes differ")
    if differing > MOST_DIFFERING_VOTES:
        raise RuntimeError("The two ensembles differ.")
