"""The recipe pins what environment.yml pins, and every file names the same version."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def found(pattern, name):
    return re.findall(pattern, (ROOT / name).read_text(), re.MULTILINE)


environment = set(found(r"^  - ([\w-]+)=([^=\s]+)=?(\S*)$", "environment.yml"))
recipe = set(
    found(r"^    - ([\w-]+) ([\d.]+(?=\.\*)|\*)(?:\.\*)? ?(\S*)$", "packaging/recipe.yaml")
)
assert len(recipe) > 20, recipe
assert recipe <= environment, recipe - environment

version = found(r"^project\(kinfant VERSION (\S+)", "CMakeLists.txt")
assert version == found(r"^  version: (\S+)", "packaging/recipe.yaml"), version
assert version == found(r"^version: (\S+)", "CITATION.cff"), version
assert version == found(r"^## (\d\S*)", "CHANGELOG.md")[:1], version
