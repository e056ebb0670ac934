"""The modules that a piece of code may import when it runs."""

import contextlib
import dis
import importlib.util
from collections.abc import Iterator
from types import CodeType

_IMPORT = dis.opmap["IMPORT_NAME"]


def imports_in(code: CodeType, package: str | None) -> Iterator[str]:
    """Their full names. `from a import b` gives `a` and `a.b`, since `b` may be a module."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imports_in(constant, package)
    if _IMPORT not in code.co_code[::2]:
        return
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, members, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opcode == _IMPORT:
            with contextlib.suppress(ImportError):  # A relative import that cannot work fails when it is run.
                name = importlib.util.resolve_name("." * level.argval + step.argval, package)
                yield name
                yield from (f"{name}.{member}" for member in members.argval or ())


def with_parents(name: str) -> list[str]:
    """`a`, `a.b` and `a.b.c` for `a.b.c`."""
    words = name.split(".")
    return [".".join(words[:end]) for end in range(1, len(words) + 1)]
