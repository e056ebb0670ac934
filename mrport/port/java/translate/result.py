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


@frozen
class Translation:
    modules: tuple[Module, ...]
    """The driver's first. There are none if there are findings."""
    findings: tuple[Finding, ...]
    """Why it was refused, if it was."""
    notes: tuple[Finding, ...] = ()
