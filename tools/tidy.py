"""Runs clang-tidy on the files whose content, headers or flags have not passed it before."""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = [ROOT / ".clang-tidy", ROOT / "tools" / "packages.txt", ROOT / "environment.yml"]


@dataclass
class Unit:
    """One source file and the compiler call that builds it, less its output."""

    source: Path
    directory: Path
    command: list[str]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if not source.is_relative_to(build):
            command = shlex.split(entry["command"])
            output = command.index("-o")
            del command[output : output + 2]
            units.append(Unit(source, Path(entry["directory"]), command))
    return units


def content_key(unit: Unit) -> str:
    """Hashes all that decides the verdict. The checkout's own path is left out."""
    rule = subprocess.check_output([*unit.command, "-MM"], cwd=unit.directory, text=True)
    inputs = shlex.split(rule.replace("\\\n", " "))[1:]
    digest = hashlib.sha256(shlex.join(unit.command).replace(str(ROOT), "").encode())
    for path in [*SETTINGS, *(unit.directory / name for name in inputs)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def passes(unit: Unit, build: Path, cache: Path) -> bool:
    stamp = cache / content_key(unit)
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", "-p", str(build), str(unit.source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: all)")
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    wanted = [path.resolve() for path in arguments.paths] or [ROOT]
    units = [u for u in read_units(build) if any(u.source.is_relative_to(p) for p in wanted)]
    arguments.cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = list(pool.map(lambda unit: passes(unit, build, arguments.cache), units))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files are clean")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
