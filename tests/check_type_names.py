"""Finds types of one name in two headers. A word has one meaning, and within one namespace the
linker would silently give both the same constructors and destructor."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFINITION = re.compile(
    r"^(?:struct|class|enum class|using) (?:KINFANT_API )?(\w+)(?: final)? [{:=]", re.MULTILINE
)

headers = defaultdict(list)
for folder in ("include", "src", "apps", "tests"):
    for path in (ROOT / folder).rglob("*.h"):
        for name in DEFINITION.findall(path.read_text()):
            headers[name].append(str(path.relative_to(ROOT)))

faults = [f"{name}: {', '.join(paths)}" for name, paths in headers.items() if len(paths) > 1]
print("\n".join(faults) or f"{len(headers)} types have names of their own")
sys.exit(1 if faults or not headers else 0)
