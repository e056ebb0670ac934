"""Writes docs/java-library.md from the translator's tables: python scripts/list_java_classes.py"""

import itertools
from pathlib import Path

from mrport.port.java.translate.library import entries

PAGE = Path(__file__).resolve().parents[1] / "docs/java-library.md"

INTRODUCTION = """\
# Library classes in translated Java

These are the classes that [translated Java](translate.md) may use, beside [Hadoop's own](classes.md). A member that
cannot be given Java's answer is refused by name before the job starts, and `mrport scan` lists those too.
`python scripts/list_java_classes.py` writes this page from the translator's tables.

| Package | Classes |
|---|---|
"""


def split(name: str) -> tuple[str, str]:
    package = ".".join(itertools.takewhile(lambda step: not step[0].isupper(), name.split(".")))
    return package, name.removeprefix(f"{package}.")


def page() -> str:
    usable = (entry.java for entry in entries().values() if not entry.java.startswith("org.apache.hadoop."))
    groups = itertools.groupby(sorted(map(split, usable)), key=lambda pair: pair[0])
    return INTRODUCTION + "".join(
        f"| `{package}` | {', '.join(name for _, name in names)} |\n" for package, names in groups
    )


if __name__ == "__main__":
    PAGE.write_text(page())
