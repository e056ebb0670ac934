"""Pickling many objects one by one, so that a task loads only its own, while their classes go in a snapshot."""

from __future__ import annotations

import io
import pickle
from collections.abc import Iterable, Sequence
from types import FunctionType, ModuleType
from typing import Any


def dump_each(items: Iterable[object]) -> tuple[list[bytes], list[object]]:
    """A pickle for each item, and the classes, functions and modules that they share."""
    shared: dict[int, tuple[int, object]] = {}

    class Pickler(pickle.Pickler):
        def persistent_id(self, item: object) -> int | None:
            if isinstance(item, type | FunctionType | ModuleType):
                return shared.setdefault(id(item), (len(shared), item))[0]
            return None

    def dump(item: object) -> bytes:
        Pickler(file := io.BytesIO()).dump(item)
        return file.getvalue()

    return list(map(dump, items)), [item for _, item in shared.values()]


def load_one(data: bytes, shared: Sequence[object]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, index: int) -> object:
            return shared[index]

    return Unpickler(io.BytesIO(data)).load()
