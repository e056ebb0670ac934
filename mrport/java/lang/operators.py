"""Java's operators and casts, where Python's own would give another answer."""

import math
from typing import Any, TypeVar

from mrcore import jvm, native
from mrport.java.lang.errors import (
    ArithmeticException,
    ArrayIndexOutOfBoundsException,
    ClassCastException,
    NegativeArraySizeException,
    NullPointerException,
    UnknownMessage,
)

T = TypeVar("T")

_LEAST_LONG = -(2**63)
_MOST_LONG = 2**63 - 1


def int32(value: int, /) -> int:
    return native.wrap(value, 32)


def long64(value: int, /) -> int:
    return native.wrap(value, 64)


def short16(value: int, /) -> int:
    return native.wrap(value, 16)


def byte8(value: int, /) -> int:
    return native.wrap(value, 8)


def char16(value: int, /) -> str:
    return chr(value & 0xFFFF)


def float32(value: float, /) -> float:
    """The nearest 32-bit float."""
    if isinstance(value, int) and abs(value) >> 53:
        # Going through a double would round twice, so the bits that it drops are folded into one that it keeps.
        kept = abs(value) >> 11 | bool(abs(value) & 0x7FF)
        return math.copysign(native.narrow(kept << 11), value)
    return native.narrow(value)


def to_int(value: float, /) -> int:
    """`(int) value`."""
    if -2147483648.0 < value < 2147483647.0:
        return int(value)
    return 2147483647 if value > 0 else -2147483648 if value < 0 else 0


def to_long(value: float, /) -> int:
    """`(long) value`."""
    if -9.223372036854775808e18 < value < 9.223372036854775808e18:
        return int(value)
    return _MOST_LONG if value > 0 else _LEAST_LONG if value < 0 else 0


def div(a: int, b: int, /) -> int:
    """Rounds towards zero. The one quotient that overflows is left for the caller to wrap."""
    if not b:
        unbox(b)
        raise ArithmeticException("/ by zero")
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def rem(a: int, b: int, /) -> int:
    """Has the sign of `a`."""
    return a % b if a >= 0 and b > 0 else a - b * div(a, b)


def fdiv(a: float, b: float, /) -> float:
    if b != 0:
        return a / b
    return math.nan if a == 0 or a != a else math.copysign(math.inf, a) * math.copysign(1.0, b)


def frem(a: float, b: float, /) -> float:
    return math.nan if b == 0 or math.isinf(a) else math.fmod(a, b)


def unsigned_shift(value: int, distance: int, bits: int, /) -> int:
    """`value >>> distance`."""
    distance &= bits - 1
    return (value & (1 << bits) - 1) >> distance if distance else int(value)


def index(position: int, /) -> int:
    """An index that Python must not count from the end. It fails as one that is too large does."""
    if position < 0:
        raise IndexError(f"index {position} is negative")
    return position


def element(array: Any, at: int, /) -> Any:
    """`array[at]`, for a program that reads the message of a bad index."""
    if 0 <= at < len(array):
        return array[at]
    raise ArrayIndexOutOfBoundsException(f"Index {at} out of bounds for length {len(array)}")


def unbox(value: T | None, /) -> T:
    if value is None:
        raise NullPointerException(UnknownMessage("a value is null"))
    return value


non_null = unbox
"""Its name where the value is no box, and is only checked."""


def cast(value: Any, cls: Any, /) -> Any:
    if value is None or isinstance(value, cls):
        return value
    raise ClassCastException(
        UnknownMessage(f"{type(value).__name__} cannot be cast to {getattr(cls, '__name__', cls)}")
    )


def new_array(fill: Any, *sizes: int) -> Any:
    """Nested lists of `fill`. If that is `bytearray`, the innermost arrays are of bytes."""
    for size in sizes:
        if size < 0:
            raise NegativeArraySizeException(str(size))
    if len(sizes) > 1:
        return [new_array(fill, *sizes[1:]) for _ in range(sizes[0])]
    return bytearray(sizes[0]) if fill is bytearray else [fill] * sizes[0]


def double_text(value: float, /) -> str:
    """As Java prints a double, or a Double that may be null."""
    if type(value) is float and 1e-3 <= abs(value) < 1e7:
        return repr(value)
    return "null" if value is None else jvm.double_text(value)


def float_text(value: float, /) -> str:
    return "null" if value is None else jvm.float_text(value)
