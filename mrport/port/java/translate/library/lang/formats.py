"""Formatter, Locale and Charset."""

from collections.abc import Callable

from mrcore.errors import Throwable, Unsupported
from mrport.port.java.model import is_a
from mrport.port.java.translate.library.lang.forms import pure, pure_rows
from mrport.port.java.translate.rows import Choice, Entry, Operand, Refusal, Use, functions, methods


def unless_unsupported(choice: Choice, operand: Operand | None, check: Callable[[str], object]) -> Choice:
    """Refuses a constant that the runtime would not support. One that is merely wrong throws, as in Java."""
    try:
        if operand and isinstance(operand.constant, str):
            check(operand.constant)
    except Unsupported as reason:
        text = str(reason)
        return Refusal(f"{text[:1].upper()}{text[1:].removesuffix('.')}.")
    except Throwable:
        pass
    return choice


def formatting(choice: Choice, *, on_receiver: bool = False) -> Callable[[Use], Choice]:
    """For a member that takes a format string, perhaps after a Locale."""

    def choose(use: Use) -> Choice:
        from mrport.java.lang import formatter

        pattern = use.receiver if on_receiver else use.arguments[is_a(use.arguments[0].type, "java.util.Locale")]
        return unless_unsupported(choice, pattern, formatter.parse)

    return choose


def with_charset(choice: Choice) -> Callable[[Use], Choice]:
    """For a member whose last argument is a charset or its name."""

    def choose(use: Use) -> Choice:
        from mrport.java.lang import charsets

        return unless_unsupported(choice, use.arguments[-1], charsets.named)

    return choose


def _new_locale(use: Use) -> Choice:
    from mrport.java.lang import Locale

    rest = [str(operand.constant or "") for operand in use.arguments[1:]]
    return unless_unsupported(pure("$lang.Locale({*})"), use.arguments[0], lambda language: Locale(language, *rest))


_STANDARD = ("UTF_8", "UTF_16", "UTF_16BE", "UTF_16LE", "US_ASCII", "ISO_8859_1")

ENTRIES = [
    Entry(
        "java.util.Formatter",
        "$lang.Formatter",
        {
            **dict.fromkeys(
                ("new()", "new(Locale)", "new(Appendable)", "new(Appendable,Locale)", "new(PrintStream)"),
                "$lang.Formatter({*})",
            ),
            **dict.fromkeys(("new(File)", "new(String)", "new(OutputStream)"), "$lang.Formatter($io.PrintStream({0}))"),
            **methods("out flush close"),
            "format": formatting("{self}.format({*})"),
        },
    ),
    Entry(
        "java.util.Locale",
        "$lang.Locale",
        {
            **pure_rows({name: f"$lang.Locale.{name}" for name in ("ROOT", "ENGLISH", "US")}),
            **pure_rows(
                {"getDefault()": "$lang.Locale.US", "getLanguage": "{self}.language", "getCountry": "{self}.country"}
            ),
            **functions("$lang.Locale", "forLanguageTag", pure=True),
            **methods("toLanguageTag", pure=True),
            **dict.fromkeys(("new(String)", "new(String,String)"), _new_locale),
            "setDefault(Locale)": "$lang.unbox({0})",  # Every locale that can be made gives the same answers.
        },
    ),
    Entry(
        "java.nio.charset.Charset",
        "$lang.Charset",
        {
            "forName": with_charset(pure("$lang.Charset.for_name({0})")),
            "isSupported": with_charset(pure("$lang.Charset.is_supported({0})")),
            **pure_rows({"defaultCharset": "$lang.StandardCharsets.UTF_8", "name displayName()": "{self}.name()"}),
            **methods("compareTo", pure=True),
        },
    ),
    Entry(
        "java.nio.charset.StandardCharsets",
        "$lang.StandardCharsets",
        pure_rows({name: f"$lang.StandardCharsets.{name}" for name in _STANDARD}),
    ),
]
