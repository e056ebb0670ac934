"""Why Java source cannot be read."""

from mrport.findings import Finding


class JavaError(Exception):
    """The message says where, and what to change. It may have several lines."""


class DriverError(JavaError):
    """The source is sound, but has no driver, or several."""


class ParseError(JavaError):
    """A place in a file that is not Java. `line` and `column` count from 1, the column in characters."""

    def __init__(self, file: str, line: int, column: int, reason: str, excerpt: str) -> None:
        super().__init__(file, line, column, reason, excerpt)
        self.file, self.line, self.column, self.reason, self.excerpt = file, line, column, reason, excerpt

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.reason}\n{self.excerpt}"

    @property
    def finding(self) -> Finding:
        shown = self.excerpt.partition("\n")[0].strip()
        return Finding(self.file, self.line, f"Column {self.column}: {self.reason}", f"The line is: {shown}")


class UnreadableError(ParseError):
    """The file may be good Java, but needs its encoding to be named, or is past a limit."""
