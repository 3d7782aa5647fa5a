"""Installs the build, moves the installation, and builds and runs examples/cpp against it.

Usage: check_package.py BUILD_FOLDER COMPILER
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
build, compiler = sys.argv[1:]


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    run("cmake", "--install", build, "--prefix", folder / "installed")
    prefix = (folder / "installed").rename(folder / "moved")

    example = folder / "example"
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_CXX_COMPILER={compiler}", "-GNinja"]
    run("cmake", "-S", ROOT / "examples/cpp", "-B", example, *options)
    run("cmake", "--build", example)
    assert str(prefix) in run("ldd", example / "measures")

    kinfant = prefix / "bin/kinfant"
    poses = folder / "simulated-1-001.csv"
    run(kinfant, "simulate", "-o", folder, "--infants", "1", "--seconds", "20")
    run(kinfant, "analyze", poses, "-o", folder / "analysis")
    expected = json.loads((folder / "analysis/result.json").read_text())["measures"]
    printed = dict(line.split() for line in run(example / "measures", poses).splitlines())

    assert list(printed) == list(expected), set(printed) ^ set(expected)
    assert expected["left_wrist_speed_mean"] > 0
    for measure, value in expected.items():
        if value is None:
            assert printed[measure] == "nan", measure
        else:
            assert math.isclose(float(printed[measure]), value, rel_tol=1e-5), measure
