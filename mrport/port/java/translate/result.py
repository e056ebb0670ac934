"""What a translation produced, as plain data."""

from pathlib import Path

from attrs import frozen

from mrport.findings import Finding


@frozen
class Module:
    name: str
    """What the other modules import it as: `first_visit`."""
    java: Path
    text: str
    """Valid Python, with the comments, but not yet formatted."""
    lines: tuple[int, ...]
    """For each line of the text, the line of Java that it came from."""
    files: tuple[Path, ...]
    """The same for its file, since files that need one another in order to load share a module."""

    def place(self, line: int) -> tuple[Path, int]:
        """Where in the Java a line of the text came from."""
        at = min(line, len(self.lines)) - 1
        return self.files[at], self.lines[at]


@frozen
class Translation:
    modules: tuple[Module, ...]
    """The driver's first. There are none if there are findings."""
    findings: tuple[Finding, ...]
    """Why it was refused, if it was."""
    notes: tuple[Finding, ...] = ()
