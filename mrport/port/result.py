"""What a port produced, as plain data."""

import difflib
from collections.abc import Iterator
from pathlib import Path

from attrs import Factory, frozen

from mrport.findings import Finding
from mrport.verify.judge import Comparison


@frozen
class PortedFile:
    name: str
    """Its path within the tree, with forward slashes."""
    source: str
    ported: str
    encoding: str
    """Of both texts. Their line endings are the file's own."""
    ported_name: str = Factory(lambda self: self.name, takes_self=True)

    @property
    def changed(self) -> bool:
        return self.source != self.ported

    def diff(self) -> Iterator[str]:
        """A unified diff, as `patch -p1` takes it."""
        before, after = _lines(self.source), _lines(self.ported)
        is_new = self.ported_name != self.name
        origin = "/dev/null" if is_new else f"a/{self.name}"
        for line in difflib.unified_diff([] if is_new else before, after, origin, f"b/{self.ported_name}"):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")  # splitlines would also cut at a form feed.
    return [f"{line}\n" for line in whole] + [rest] * bool(rest)


@frozen
class Port:
    root: Path
    """The folder that the files' names start from."""
    files: tuple[PortedFile, ...]
    """The Python of the jobs. If the port was refused, each one's ported text is its source."""
    copies: tuple[str, ...]
    """The other files, which go along as they are."""
    findings: tuple[Finding, ...]
    """Why it was refused, if it was."""
    notes: tuple[Finding, ...]
    comparison: Comparison | None = None

    @property
    def origins(self) -> dict[str, str]:
        """Each file to be written, and the name of the one that it comes from."""
        return {file.ported_name: file.name for file in self.files} | {name: name for name in self.copies}
