"""Runs the benchmarks: every bench_NAME.py here, or those named."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path


def main() -> None:
    paths = sorted(Path(__file__).parent.glob("bench_*.py"))
    names = [path.stem.removeprefix("bench_") for path in paths]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(names))
    chosen = parser.parse_args().names or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(names)}")

    print(f"On {len(os.sched_getaffinity(0))} cores, with a load of {os.getloadavg()[0]:.1f}")
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        with tempfile.TemporaryDirectory(prefix="kinfant-bench-") as folder:
            importlib.import_module(f"bench_{name}").run(Path(folder))


if __name__ == "__main__":
    main()
