"""The class names that stand in files.

A file is not trusted, so a name in one is only ever looked up among classes that are already loaded.
"""

from __future__ import annotations

import sys
from typing import Any

from mrcore import reflection
from mrcore.errors import OUR_PACKAGES, ClassNotFoundException
from mrcore.io.writable import Writable

_found: dict[tuple[str, type, tuple[type, ...]], type] = {}
_ANCIENT = {"long": "LongWritable", "UTF8": "UTF8", "MD5Hash": "MD5Hash", "null": "NullWritable"}


def java_name(cls: type) -> str:
    """A class's own `java_name`, or Hadoop's name for it, or else its module and name."""
    stated: str | None = vars(cls).get("java_name")
    if stated:
        return stated
    if _is_ours(cls):
        return reflection.class_name(cls)
    nested = cls.__qualname__.replace(".<locals>", "").replace(".", "$")
    return nested if cls.__module__ == "__main__" else f"{cls.__module__}.{nested}"


def loaded_class(name: str, conf: Any = None, base: type = Writable) -> Any:
    """The loaded subclass of `base` with that Java name or, failing that, the job's one with that simple name."""
    configured = tuple(conf.classes()) if conf is not None else ()
    known = _found.get((name, base, configured))
    if known is None or not (known in configured or _is_current(known)):
        known = _found[name, base, configured] = _search(name, configured, base)
    return known


def _search(name: str, configured: tuple[type, ...], base: type) -> type:
    # A class that was defined again, as in a notebook, gives way to its successor.
    ranked = sorted(reflection.family(base), key=lambda cls: (cls in configured, _is_current(cls)))
    classes = {(cls.__module__, cls.__qualname__): cls for cls in ranked}.values()
    simple = name.replace("$", ".").rpartition(".")[2]
    exact = [cls for cls in classes if java_name(cls) == name]
    similar = [cls for cls in classes if cls.__name__ == simple and not _is_ours(cls) and "java_name" not in vars(cls)]
    candidates = [cls for cls in exact or similar if cls in configured] or exact or similar
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        rivals = " and ".join(sorted(f"{cls.__module__}.{cls.__qualname__}" for cls in candidates))
        raise ClassNotFoundException(f"Class {name!r} could be {rivals}; give just one of them java_name = {name!r}")
    raise ClassNotFoundException(
        f"Class {name!r} not found; define or import a {base.__name__} of that name, or one with java_name = {name!r}"
    )


def _is_ours(cls: type) -> bool:
    return cls.__module__.partition(".")[0] in OUR_PACKAGES


def _is_current(cls: type) -> bool:
    """Whether its module still has it under its name."""
    holder: Any = sys.modules.get(cls.__module__)
    for word in cls.__qualname__.split("."):
        holder = getattr(holder, "__dict__", {}).get(word)
    return holder is cls


class WritableName:
    """Other names for classes, for SequenceFiles that were written before a class was renamed."""

    @staticmethod
    def add_name(cls: type, name: str) -> None:
        # Kept on the class, so that it travels with it to other processes.
        cls._other_names = (*vars(cls).get("_other_names", ()), name)  # type: ignore[attr-defined]

    @staticmethod
    def set_name(cls: type, name: str) -> None:
        cls.java_name = name  # type: ignore[attr-defined]
        _found.clear()

    @staticmethod
    def get_name(cls: type) -> str:
        return java_name(cls)

    @staticmethod
    def get_class(name: str, conf: Any = None) -> Any:
        renamed = (cls for cls in reflection.family(Writable) if name in vars(cls).get("_other_names", ()))
        current = f"org.apache.hadoop.io.{_ANCIENT[name]}" if name in _ANCIENT else name
        return next(renamed, None) or loaded_class(current, conf)
