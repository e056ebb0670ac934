"""The locales whose answers are known. The default is taken to be US."""

from typing import ClassVar

from mrport.java.lang import strings
from mrport.java.lang.errors import Unsupported
from mrport.java.lang.operators import int32

_KNOWN = ("", "en", "en_US")


class Locale:
    java_name = "java.util.Locale"
    ROOT: ClassVar["Locale"]
    ENGLISH: ClassVar["Locale"]
    US: ClassVar["Locale"]

    def __init__(self, language: str, country: str = "") -> None:
        self.language = language.lower()
        self.country = country.upper()
        if str(self) not in _KNOWN:
            raise Unsupported(f"the locale {self} is not supported: only ROOT, ENGLISH and US are")

    @staticmethod
    def for_language_tag(tag: str) -> "Locale":
        language, _, country = tag.partition("-")
        return Locale("" if language == "und" else language, country)

    def to_language_tag(self) -> str:
        return str(self).replace("_", "-") or "und"

    def __str__(self) -> str:
        return f"{self.language}_{self.country}" if self.country else self.language

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Locale) and str(self) == str(other)

    def __hash__(self) -> int:
        return self.hash_code()

    def hash_code(self) -> int:
        return int32((strings.hash_code(self.language) * 31 * 31 + strings.hash_code(self.country)) * 31)


Locale.ROOT = Locale("")
Locale.ENGLISH = Locale("en")
Locale.US = Locale("en", "US")
