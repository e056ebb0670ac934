"""Which locales the formats can honour."""

from mrport.java import lang

_ENGLISH = ("en_US", "en")
_SAME_DIGITS = (*_ENGLISH, "", "en_GB", "zh", "zh_CN", "zh_TW", "ja", "ja_JP", "ko", "ko_KR")
"""Those that write plain numbers as the US does."""


def is_english(locale: object) -> bool:
    return str(lang.unbox(locale)) in _ENGLISH


def require_english(locale: object, user: str) -> None:
    if not is_english(locale):
        raise lang.Unsupported(f"{user} in the locale '{locale}' is not supported, but only in US English")


def require_same_digits(locale: object, user: str) -> None:
    if str(lang.unbox(locale)) not in _SAME_DIGITS:
        require_english(locale, user)
