"""Java's regular expressions, with a pattern that cannot be used as a refusal of the script."""

import re
from collections.abc import Container, Iterator

from mrcore.lib import regex
from mrport.verify.hive.errors import Refused


def compile_java(pattern: str, text: str = "", groups: Container[int] = ()) -> re.Pattern[str]:
    try:
        return regex.compile_java(pattern, text, groups)
    except regex.PatternError as error:
        raise Refused(str(error)) from None


def matches(pattern: str, subject: str) -> Iterator[re.Match[str]]:
    try:
        yield from regex.matches(pattern, subject)
    except regex.PatternError as error:
        raise Refused(str(error)) from None
