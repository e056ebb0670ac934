"""ToStringBuilder and its styles."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, Self

from mrport.java import lang
from mrport.java.commons.fields import Names, boxed, fields, items
from mrport.java.lang import classes

_NULL = "<null>"
_in_progress: list[object] = []
"""The objects whose text is being made, so that one which holds itself is not followed for ever."""


class Style(NamedTuple):
    class_name: str = "full"
    """With its identity, or `short`, or empty for none."""
    has_field_names: bool = True
    start: str = "["
    lead: str = ""
    separator: str = ","
    end: str = "]"


class ToStringStyle:
    DEFAULT_STYLE: ClassVar = Style()
    MULTI_LINE_STYLE: ClassVar = Style(lead="\n  ", separator="\n  ", end="\n]")
    NO_FIELD_NAMES_STYLE: ClassVar = Style(has_field_names=False)
    SHORT_PREFIX_STYLE: ClassVar = Style("short")
    SIMPLE_STYLE: ClassVar = Style("", has_field_names=False, start="", end="")
    NO_CLASS_NAME_STYLE: ClassVar = Style("")


def _identity(value: object) -> str:
    return f"{classes.get_name(classes.class_of(value))}@{lang.identity_hash_code(value):x}"


class ToStringBuilder:
    def __init__(self, subject: object, style: Style | None = None) -> None:
        self._subject, self._style = subject, style or ToStringStyle.DEFAULT_STYLE
        self._text = "" if subject is None else self._heading() + self._style.start + self._style.lead

    def _heading(self) -> str:
        if self._style.class_name == "short":
            return classes.get_name(classes.class_of(self._subject)).rpartition(".")[2].replace("$", ".")
        return self._style.class_name and _identity(self._subject)

    def append(self, name: str | None, value: object, kind: str = "") -> Self:
        label = f"{name}=" if name is not None and self._style.has_field_names else ""
        self._text += label + self._shown(value, kind) + self._style.separator
        return self

    def _shown(self, value: Any, kind: str) -> str:
        if value is None:
            return _NULL
        if kind.endswith("[]"):
            return "{" + ",".join(self._shown(one, kind[:-2]) for one in items(value, kind)) + "}"
        if isinstance(value := boxed(value, kind), str | int | float):
            return lang.to_string(value)
        if any(value is one for one in (self._subject, *_in_progress)):
            return _identity(value)
        _in_progress.extend((self._subject, value))
        try:
            return lang.to_string(value)
        finally:
            del _in_progress[-2:]

    def append_super(self, text: str | None) -> Self:
        """Takes the fields out of a text of the same style."""
        style = self._style
        if text is not None:
            start, end = text.find(style.start) + len(style.start), text.rfind(style.end)
            if start != end and start >= 0 and end >= 0:
                fields_text = lang.strings.substring(text, *(lang.strings.length(text[:at]) for at in (start, end)))
                self._text = self._text.removesuffix(style.lead) + fields_text + style.separator
        return self

    append_to_string = append_super

    def __str__(self) -> str:
        """As in Java, each call adds the ending again."""
        if self._subject is None:
            self._text += _NULL
        else:
            self._text = self._text.removesuffix(self._style.separator) + self._style.end
        return lang.strings.joined(self._text)


def reflection_to_string(
    subject: object, style: Style | None = None, excluded: Names = (), *, by_name: bool = False
) -> str:
    builder = ToStringBuilder(subject, style)
    for name, attribute, kind in fields(type(subject), excluded, by_name=by_name):
        builder.append(name, getattr(subject, attribute), kind)
    return str(builder)
