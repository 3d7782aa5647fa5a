"""MEMD of 12 channels of red noise, against PySDKit, each on one core."""

import subprocess
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from programs import built
from pysdkit import MEMD
from threadpoolctl import threadpool_limits

CHANNELS = 12
SAMPLES = 9000
TARGET_RATIO = 50


def red_noise(samples: int) -> NDArray[np.float64]:
    """The signal of the unit tests: a first-order autoregression of MINSTD's numbers."""
    signal = np.zeros((samples, CHANNELS))
    state = 1
    for t in range(samples):
        for c in range(CHANNELS):
            state = 48271 * state % 2147483647
            signal[t, c] = (0.95 * signal[t - 1, c] if t else 0) + state / 2147483647 - 0.5
    return signal


def run(folder: Path) -> None:
    signal = red_noise(SAMPLES)
    signal.tofile(folder / "signal")
    command = [built("bench/bench_memd"), folder / "signal", folder / "modes"]
    ours_s = float(np.median([float(subprocess.check_output(command)) for _ in range(5)]))
    ours = np.fromfile(folder / "modes").reshape(-1, SAMPLES, CHANNELS)

    with threadpool_limits(1):
        start = time.process_time()
        theirs = MEMD().fit_transform(signal.T)
        theirs_s = time.process_time() - start

    print(f"MEMD, {CHANNELS} channels x {SAMPLES} samples, CPU time")
    print(f"  Kinfant  {ours_s:7.3f} s, {len(ours) - 1} modes (median of 5 runs)")
    print(f"  PySDKit  {theirs_s:7.3f} s, {len(theirs) - 1} modes")
    print(f"  {theirs_s / ours_s:.0f} times as fast (target: {TARGET_RATIO})")
    if ours.shape != theirs.shape or (difference := np.abs(ours - theirs).max()) > 1e-8:
        raise RuntimeError("The two decompositions differ.")
    print(f"  Largest difference {difference:.1e}, in a signal of RMS {signal.std():.2f}")
