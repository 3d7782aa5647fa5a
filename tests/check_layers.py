"""Holds every #include in src/ against the table of layers in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

allowed = {}
for line in (ROOT / "docs/architecture.md").read_text().splitlines():
    if row := re.fullmatch(r"\| `(\w+)` \|[^|]*\|([^|]*)\|", line):
        allowed[row[1]] = {"core", "embedded", row[1], *re.findall(r"`(\w+)`", row[2])}

faults = []
sources = [p for p in (ROOT / "src").rglob("*") if p.suffix in (".h", ".cpp")]
for path in sources:
    layer = path.relative_to(ROOT / "src").parts[0]
    if layer not in allowed:
        faults.append(f"{path}: the table has no row for {layer}")
    elif not path.name.endswith("_test.cpp"):
        used = set(re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE))
        faults += [f"{path}: {layer} may not use {other}" for other in used - allowed[layer]]

print("\n".join(faults) or f"{len(sources)} files keep to their layers")
sys.exit(1 if faults or not sources else 0)
