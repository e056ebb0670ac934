"""Classes that have no instances of their own, because Python's values stand for them."""

from typing import Any

from mrport.java.lang.operators import byte8, float32, int32, short16, to_int, to_long


class Kind(type):
    """Lets `isinstance` ask the class's `holds`."""

    def __instancecheck__(cls: Any, value: object) -> bool:
        return bool(cls.holds(value))


class Object(metaclass=Kind):
    @staticmethod
    def holds(value: object) -> bool:
        return value is not None


class String(metaclass=Kind):
    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is str


class CharSequence(metaclass=Kind):
    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is str or hasattr(value, "sub_sequence")


class Comparable(metaclass=Kind):
    @staticmethod
    def holds(value: object) -> bool:
        return isinstance(value, (str, int, float)) or hasattr(type(value), "compare_to")


class Number(metaclass=Kind):
    """Its conversions take a box, or any object that has the method."""

    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is not bool and (isinstance(value, (int, float)) or hasattr(value, "double_value"))

    @staticmethod
    def int_value(value: Any) -> int:
        if isinstance(value, int):
            return int32(value)
        return to_int(value) if isinstance(value, float) else int(value.int_value())

    @staticmethod
    def long_value(value: Any) -> int:
        if isinstance(value, int):
            return int(value)
        return to_long(value) if isinstance(value, float) else int(value.long_value())

    @staticmethod
    def short_value(value: Any) -> int:
        return short16(Number.int_value(value))

    @staticmethod
    def byte_value(value: Any) -> int:
        return byte8(Number.int_value(value))

    @staticmethod
    def double_value(value: Any) -> float:
        return float(value if isinstance(value, (int, float)) else value.double_value())

    @staticmethod
    def float_value(value: Any) -> float:
        return float32(value if isinstance(value, (int, float)) else value.float_value())
