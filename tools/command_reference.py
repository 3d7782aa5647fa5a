"""Writes docs/reference/commands.md from the help, or checks that it is up to date."""

import argparse
import difflib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference" / "commands.md"
HEADING = """# Commands

This page is each command's `--help`. After a change, make it anew with
`./dev run python tools/command_reference.py build/bin/kinfant`.
"""


def help_texts(program: Path, words: list[str]) -> Iterator[tuple[str, str]]:
    """The name and help of a command, and then of each command below it."""
    printed = subprocess.check_output(["kinfant", *words, "--help"], executable=program, text=True)
    text = "\n".join(line.rstrip() for line in printed.strip().splitlines())
    yield " ".join(["kinfant", *words]), re.sub(r"\n{3,}", "\n\n", text)
    listing = text.partition("\nSUBCOMMANDS:\n")[2].partition("\n\n")[0]
    for word in re.findall(r"^  (\w+)", listing, re.MULTILINE):
        yield from help_texts(program, [*words, word])


def ends_with_example(name: str, texts: dict[str, str]) -> bool:
    """The example must call this command or one below it, with options that it has."""
    example = texts[name].rpartition("\nExample:\n  ")[2] + " "
    if not example.startswith(name + " "):
        return False
    called = max((other for other in texts if example.startswith(other + " ")), key=len)
    options = re.split(r"[\s,]+", texts[called].rpartition("\nExample:\n")[0])
    return all(word in options for word in example.split() if word.startswith("-"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if it is stale")
    arguments = parser.parse_args()

    texts = dict(help_texts(arguments.program, []))
    if bare := [name for name in texts if not ends_with_example(name, texts)]:
        print("The help does not end with a valid example:", ", ".join(bare))
        return 1
    page = HEADING + "".join(
        f"\n## {name}\n\n```text\n{text}\n```\n" for name, text in texts.items()
    )
    if not arguments.check:
        PAGE.write_text(page)
        return 0
    changes = list(difflib.unified_diff(PAGE.read_text().splitlines(), page.splitlines(), n=0))
    if changes:
        print(f"{PAGE} is stale; its first lines say how to make it anew.", *changes, sep="\n")
    return 1 if changes else 0


if __name__ == "__main__":
    sys.exit(main())
