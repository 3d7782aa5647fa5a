"""Every relative link, picture and anchor in the Markdown files resolves."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
HEADING = re.compile(r"^#+ +(.*\S)", re.MULTILINE)
# [text](target), [label]: target, and the src or href of an HTML tag.
TARGET = re.compile(r'(?:\]\(|^\[[^\]\n]+\]: +|\b(?:src|href)=")([^\s)"]+)', re.MULTILINE)


def pages() -> Iterator[Path]:
    """Walks the tree, since a source archive has no git. Skips builds and environments."""
    for folder, folders, files in os.walk(ROOT):
        if {"CMakeCache.txt", "pyvenv.cfg"} & set(files) or "conda-meta" in folders:
            folders.clear()
            continue
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "build", "node_modules"))
        )
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(".md"))


def without(pattern: re.Pattern[str], text: str) -> str:
    """Removes the matches but keeps their line breaks, so that line numbers stay right."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def prose(page: Path) -> str:
    return without(CODE_BLOCK, page.read_text(encoding="utf-8"))


@cache
def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives the headings. It numbers repeated ones from 1."""
    counts: Counter[str] = Counter()
    for heading in HEADING.findall(prose(page)):
        text = re.sub(r"\]\([^)]*\)", "", heading).lower()
        counts[re.sub(r"[^\w -]", "", text).replace(" ", "-")] += 1
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    text = without(CODE_SPAN, prose(page))
    for match in TARGET.finditer(text):
        url = urlsplit(match[1])
        if url.scheme or url.netloc:
            continue
        line = text.count("\n", 0, match.start()) + 1
        where = f"{page.relative_to(ROOT)}:{line}: {match[1]}"
        target = (page.parent / unquote(url.path)).resolve() if url.path else page
        if not target.is_relative_to(ROOT) or not target.exists():
            yield f"{where}: no such file in the repository"
        elif target.suffix == ".md" and url.fragment and url.fragment not in anchors(target):
            yield f"{where}: no such heading"


all_pages = list(pages())
assert ROOT / "docs/README.md" in all_pages, all_pages
problems = [problem for page in all_pages for problem in broken_links(page)]
if problems:
    sys.exit("\n".join(problems))
