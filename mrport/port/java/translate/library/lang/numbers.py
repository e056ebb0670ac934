"""The numeric boxes, Boolean, Number, Math and StrictMath."""

from mrport.port.java.translate.library.lang.forms import pure_rows
from mrport.port.java.translate.rows import Cell, Entry, Refusal, Row, Use, functions, helpers

_BITS = (
    "toHexString toOctalString toBinaryString toUnsignedString signum highestOneBit lowestOneBit numberOfLeadingZeros "
    "numberOfTrailingZeros rotateLeft rotateRight reverse reverseBytes divideUnsigned remainderUnsigned"
)


def _box(name: str, primitive: str, size: int, rows: dict[str, Cell]) -> Entry:
    python = f"$lang.{name}"
    parse = f"{python}.parse_{primitive}({{*}})"
    boxed = "{}" if name in ("Integer", "Double") else f"{python}({{}})"
    shared = {
        f"parse{primitive.title()}": parse,
        "valueOf new(String)": boxed.format(parse),
        f"valueOf({primitive}) new({primitive})": boxed.format("{0}"),
        f"{primitive}Value": "{self}",
        f"toString({primitive})": f"$lang.{primitive}_text({{0}})" if primitive in ("float", "double") else "str({0})",
        f"hashCode({primitive})": f"{python}.hash_code({{0}})",
        "compare": f"{python}.compare({{*}})",
        "compareTo": f"{python}.compare({{self}}, {{0}})",
        "TYPE": f'$lang.classes.primitive("{primitive}")',
        "MIN_VALUE": f"{python}.MIN_VALUE",
        "MAX_VALUE": f"{python}.MAX_VALUE",
        "SIZE": str(size),
        "BYTES": str(size // 8),
    }
    annotation = "float" if name in ("Double", "Float") else "int"
    return Entry(f"java.lang.{name}", python, pure_rows(shared) | rows, annotation)


def _wide(name: str, primitive: str, size: int, rows: dict[str, str]) -> Entry:
    python, parse = f"$lang.{name}", f"parse{primitive.title()}"
    part = "$lang.strings.substring($lang.strings.text_of({0}), {1}, {2})"
    shared = {
        f"parseUnsigned{primitive.title()}(String) parseUnsigned{primitive.title()}(String,int)": (
            f"{python}.parse_unsigned({{*}})"
        ),
        f"{parse}(CharSequence,int,int,int)": f"{python}.parse_{primitive}({part}, {{3}})",
        f"get{name}": f"$lang.System.number_property({python}, {{*}})",
        f"parseUnsigned{primitive.title()}": f"{python}.parse_unsigned({part}, {{3}})",
        "bitCount": f"{python}.count_bits({{0}})",
        "sum": f"$lang.{primitive}{size}({{0}} + {{1}})",
        "max": "max({0}, {1})",
        "min": "min({0}, {1})",
    }
    static = functions(python, f"{_BITS} decode compareUnsigned toString({primitive},int)", pure=True)
    return _box(name, primitive, size, static | pure_rows(shared | rows))


def _narrow(name: str, size: int, more: str = "") -> Entry:
    python = f"$lang.{name}"
    rows = pure_rows({"toUnsignedInt toUnsignedLong": f"{{0}} & {(1 << size) - 1:#X}".replace("0X", "0x")})
    return _box(name, name.lower(), size, rows | functions(python, f"decode compareUnsigned {more}", pure=True))


def _floating(name: str, size: int, exponent: int, static: str, rows: dict[str, str]) -> Entry:
    python, primitive = f"$lang.{name}", name.lower()
    constants = ("POSITIVE_INFINITY", "NEGATIVE_INFINITY", "NaN", "MIN_NORMAL")
    shared = {constant: f"{python}.{constant}" for constant in constants} | {
        "isNaN()": "$py.math.isnan({self})",
        "isNaN": "$py.math.isnan({0})",
        "isInfinite()": "$py.math.isinf({self})",
        "isInfinite": "$py.math.isinf({0})",
        "isFinite": "$py.math.isfinite({0})",
        "max": "$lang.Math.max({0}, {1})",
        "min": "$lang.Math.min({0}, {1})",
        "MAX_EXPONENT": str(exponent),
        "MIN_EXPONENT": str(1 - exponent),
    }
    return _box(name, primitive, size, pure_rows(shared | rows) | functions(python, f"toHexString {static}", pure=True))


def _checked(name: str, formula: str, count: int) -> dict[str, str]:
    """The int and long forms of a method that throws where it would overflow."""
    return {
        f"{name}({','.join(['int'] * count)})": f"$lang.Math.exact({formula}, 32)",
        name: f"$lang.Math.exact({formula}, 64)",
    }


_EXACT_ROWS = {
    **functions("$lang.Math", "sqrt floor ceil rint round max min signum toRadians toDegrees getExponent", pure=True),
    **functions("$lang.Math", "asin acos atan atan2 cbrt cosh exp hypot", pure=True),
    "random": "$py.random.random()",
    **pure_rows(
        {
            "PI": "$py.math.pi",
            "E": "$py.math.e",
            "abs": "abs({0})",
            "abs(int)": "$lang.int32(abs({0}))",
            "abs(long)": "$lang.long64(abs({0}))",
            "absExact(int)": "$lang.Math.abs_exact({0}, 32)",
            "absExact(long)": "$lang.Math.abs_exact({0}, 64)",
            "max(int,int) max(long,long)": "max({0}, {1})",
            "min(int,int) min(long,long)": "min({0}, {1})",
            "round(float)": "$lang.Math.round_float({0})",
            "floorDiv(int,int)": "$lang.int32({0} // {1})",
            "floorDiv": "$lang.long64({0} // {1})",
            "floorMod": "{0} % {1}",
            **_checked("addExact", "{0} + {1}", 2),
            **_checked("subtractExact", "{0} - {1}", 2),
            **_checked("multiplyExact", "{0} * {1}", 2),
            **_checked("incrementExact", "{0} + 1", 1),
            **_checked("decrementExact", "{0} - 1", 1),
            **_checked("negateExact", "-{0}", 1),
            "toIntExact": "$lang.Math.exact({0}, 32)",
            "multiplyFull": "{0} * {1}",
            "multiplyHigh": "{0} * {1} >> 64",
            "copySign": "$py.math.copysign({0}, {1} if {1} == {1} else 1.0)",
            "IEEEremainder": "$lang.Math.ieee_remainder({0}, {1})",
            "fma(double,double,double)": "$lang.Math.fma({*})",
            "scalb(double,int)": "$lang.Math.scalb({*})",
            "scalb(float,int)": "$lang.float32($lang.Math.scalb({*}))",
            "getExponent(float)": "$lang.Math.get_exponent({0}, 127)",
            "ulp(double)": "$py.math.ulp({0})",
            "ulp(float)": "$lang.Math.float_ulp({0})",
            "nextAfter(double,double)": "$py.math.nextafter({*})",
            "nextAfter(float,double)": "$lang.Math.float_after({*})",
            "nextUp(double)": "$py.math.nextafter({0}, $py.math.inf)",
            "nextUp(float)": "$lang.Math.float_after({0}, $py.math.inf)",
            "nextDown(double)": "$py.math.nextafter({0}, -$py.math.inf)",
            "nextDown(float)": "$lang.Math.float_after({0}, -$py.math.inf)",
        }
    ),
}
_ROUNDED = "log log10 log1p expm1 pow sin cos tan sinh tanh"
_NOT_STRICT = Refusal("StrictMath's last digit is not reproduced.", "Use Math.")
_LAST_DIGIT = (
    "Math's exp, log, pow, sin and their kin may differ from the JVM's in the last digit of a double, for up to"
    " 1 argument in 200. The JVM's own last digit depends on the processor."
)


def _approximate(name: str) -> Cell:
    def choose(use: Use) -> Row:
        is_square = name == "pow" and use.arguments[1].constant == 2
        return Row(f"$lang.Math.{name}({{*}})", pure=True, note="" if is_square else _LAST_DIGIT)

    return choose


ENTRIES = [
    _wide("Integer", "int", 32, {"toUnsignedLong": "{0} & 0xFFFFFFFF"}),
    _wide("Long", "long", 64, {}),
    _narrow("Short", 16, "reverseBytes"),
    _narrow("Byte", 8),
    _floating(
        "Double",
        64,
        1023,
        "doubleToLongBits longBitsToDouble",
        {"doubleToRawLongBits": "$lang.Double.double_to_long_bits({0})", "sum": "{0} + {1}"},
    ),
    _floating(
        "Float",
        32,
        127,
        "floatToIntBits intBitsToFloat",
        {
            "floatToRawIntBits": "$lang.Float.float_to_int_bits({0})",
            "sum": "$lang.float32({0} + {1})",
            "new(double)": "$lang.Float($lang.float32({0}))",
        },
    ),
    Entry(
        "java.lang.Number",
        "$lang.Number",
        helpers("$lang.Number", "intValue longValue shortValue byteValue doubleValue floatValue", pure=True),
        annotation="float",
    ),
    Entry(
        "java.lang.Boolean",
        "$lang.Boolean",
        pure_rows(
            {
                "parseBoolean valueOf(String) new(String)": "$lang.Boolean.parse_boolean({0})",
                "valueOf(boolean) new(boolean)": "{0}",
                "booleanValue": "{self}",
                "toString(boolean)": "{0!s}",
                "hashCode(boolean)": "$lang.hash_code({0})",
                "compare": "$lang.Boolean.compare({0}, {1})",
                "compareTo": "$lang.Boolean.compare({self}, {0})",
                "logicalAnd": "{0} & {1}",
                "logicalOr": "{0} | {1}",
                "logicalXor": "{0} != {1}",
                "getBoolean": "$lang.Boolean.parse_boolean($lang.System.get_property({0}))",
                "TYPE": '$lang.classes.primitive("boolean")',
                "TRUE": "True",
                "FALSE": "False",
            }
        ),
        annotation="bool",
    ),
    Entry(
        "java.lang.Math", "$lang.Math", _EXACT_ROWS | {name: _approximate(name) for name in f"exp {_ROUNDED}".split()}
    ),
    Entry(
        "java.lang.StrictMath",
        "$lang.StrictMath",
        _EXACT_ROWS
        | dict.fromkeys(_ROUNDED.split(), _NOT_STRICT)
        | functions("$lang.StrictMath", "exp log", pure=True),
    ),
]
