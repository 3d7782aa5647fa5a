"""Where the programs under test are."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
KINFANT = BUILD / "bin" / "kinfant"


def built(name: str) -> Path:
    """Builds a program that is no part of the default build, given by its path in build/."""
    program = BUILD / name
    command = ["cmake", "--build", str(BUILD), "--target", program.name]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return program
