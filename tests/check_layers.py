"""Holds the source against the layout that docs/architecture.md gives."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Only a command reaches the messages of these, apart from the command that trains a model again.
MAY_NAME_FLAGS = re.compile(r"src/(cohort|study|batch|sharing|commands)/|train_again")
STRING = re.compile(r'//.*|("(?:\\.|[^"\\\n])*")')

layers = {}
for line in (ROOT / "docs/architecture.md").read_text().splitlines():
    if row := re.fullmatch(r"\| `(\w+)` \|[^|]*\|([^|]*)\|", line):
        layers[row[1]] = set(re.findall(r"`(\w+)`", row[2]))


def table_faults():
    folders = {path.parent.name for path in ROOT.glob("src/*/CMakeLists.txt")}
    yield from (f"{name}: needs both a folder and a row" for name in folders ^ set(layers))
    above = set()
    for layer, uses in layers.items():
        yield from (f"{layer}: the row of {other} must come first" for other in uses - above)
        above.add(layer)


def public_faults(text):
    for header in re.findall(r"^#include (\S+)", text, re.MULTILINE):
        if not re.fullmatch(r'<\w+>|"kinfant/\w+\.h"', header):
            yield f"a public header may not include {header}"


def source_faults(path, text):
    layer = path.parts[1]
    used = set(re.findall(r'^#include "(\w+)/', text, re.MULTILINE))
    for other in used - layers.get(layer, set()) - {"core", "embedded", "kinfant", layer}:
        yield f"{layer} may not use {other}"
    # A source file may also define what a public header declares.
    own = "kinfant" if layer == "core" else f"kinfant::{layer}"
    if path.suffix == ".h" and not re.search(rf"namespace {own}(::HWY_NAMESPACE)? {{", text):
        yield f"is not in the namespace {own}"
    if not MAY_NAME_FLAGS.search(str(path)):
        for string in STRING.findall(text):
            if re.search(r"(?<![\w-])--[a-z]| -o\b", string) and "run: kinfant " not in string:
                yield f"names a flag, not a field in backticks: {string}"


faults = list(table_faults())
paths = [path.relative_to(ROOT) for path in (*ROOT.glob("include/*/*"), *ROOT.glob("src/**/*"))]
sources = [p for p in paths if p.suffix in (".h", ".cpp") and not p.name.endswith("_test.cpp")]
for path in sources:
    text = (ROOT / path).read_text()
    found = public_faults(text) if path.parts[0] == "include" else source_faults(path, text)
    faults += [f"{path}: {fault}" for fault in found]

print("\n".join(faults) or f"{len(sources)} files keep to the layout")
sys.exit(1 if faults or not sources else 0)
