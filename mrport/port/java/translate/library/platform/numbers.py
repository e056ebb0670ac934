"""java.math, and the formats of numbers and messages."""

from mrport.port.java.translate.library.platform.forms import attributes, checked, enumeration, plain, settable
from mrport.port.java.translate.rows import Cell, Entry, Row, methods

_INTEGER, _DECIMAL, _FORMAT = "$math.BigInteger", "$math.BigDecimal", "$text.DecimalFormat"
_MODES = "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN UNNECESSARY"
_SHARED = (
    "add subtract multiply divide pow abs negate signum min max compareTo intValue longValue floatValue doubleValue"
)
_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
_EXACT: dict[str, Cell] = {f"{name}ValueExact": f"{{self}}.exact({bits})" for name, bits in _BITS.items()}
_OPERATORS = {"and": "&", "or": "|", "xor": "^", "andNot": "& ~"}
_AFFIXES = ("PositivePrefix", "PositiveSuffix", "NegativePrefix", "NegativeSuffix")
_DIGITS = [f"{end}{part}Digits" for end in ("Minimum", "Maximum") for part in ("Integer", "Fraction")]

ENTRIES = [
    plain(
        "java.math.BigInteger",
        _INTEGER,
        f"{_SHARED} remainder divideAndRemainder mod modInverse modPow sqrt gcd shiftLeft shiftRight testBit setBit"
        " clearBit flipBit getLowestSetBit bitLength bitCount isProbablePrime nextProbablePrime toByteArray"
        " toString(int)",
        new="new(String) new(String,int) valueOf",
        fields="ZERO ONE TWO TEN",
        pure=True,
        rows={
            **_EXACT,
            **{name: f"{_INTEGER}({{self}}.value {sign} {{0}}.value)" for name, sign in _OPERATORS.items()},
            "not": f"{_INTEGER}(~{{self}}.value)",
            "new(byte[])": f"{_INTEGER}.of_bytes({{0}})",
            "new(int,byte[])": f"{_INTEGER}.of_bytes({{1}}, {{0}})",
        },
    ),
    plain(
        "java.math.BigDecimal",
        _DECIMAL,
        f"{_SHARED} remainder(BigDecimal) divideAndRemainder(BigDecimal) divideToIntegralValue(BigDecimal) round plus"
        " setScale stripTrailingZeros scaleByPowerOfTen movePointLeft movePointRight ulp precision toBigInteger"
        " toBigIntegerExact toPlainString toEngineeringString sqrt",
        new="new(String) new(double) new(int) new(long) new(BigInteger) new(BigInteger,int) valueOf",
        static="valueOf(double)",
        fields="ZERO ONE TEN",
        pure=True,
        rows={
            **_EXACT,
            **attributes("scale"),
            **{f"ROUND_{name}": Row(str(place), pure=True) for place, name in enumerate(_MODES.split())},
            **{
                f"new({kind},MathContext)": f"{_DECIMAL}({{0}}).round({{1}})"
                for kind in ("String", "double", "int", "long", "BigInteger")
            },
            "new(BigInteger,int,MathContext)": f"{_DECIMAL}({{0}}, {{1}}).round({{2}})",
            "new(char[])": f"{_DECIMAL}($lang.strings.from_chars({{0}}))",
            "unscaledValue": f"{_INTEGER}({{self}}.unscaled)",
        },
    ),
    enumeration("java.math.RoundingMode", "$math.RoundingMode", _MODES, {"valueOf(int)": "$math.RoundingMode.of({0})"}),
    plain(
        "java.math.MathContext",
        "$math.MathContext",
        new="new(int) new(int,RoundingMode)",
        fields="UNLIMITED DECIMAL32 DECIMAL64 DECIMAL128",
        rows=attributes("getPrecision getRoundingMode"),
    ),
    Entry(
        "java.text.Format",
        rows={"format(Object)": "{self}.format({0})", "parseObject": "{self}.parse({*})", "clone": "{self}.clone()"},
        annotation="$py.typing.Any",
    ),
    plain(
        "java.text.NumberFormat",
        _FORMAT,
        "format(double) format(long) parse",
        static="getInstance getIntegerInstance getPercentInstance getCurrencyInstance",
        rows={
            **settable("GroupingUsed ParseIntegerOnly", "is"),
            **settable(f"RoundingMode {' '.join(_DIGITS)}"),
            **methods(" ".join(f"set{name}" for name in _DIGITS)),
            "getNumberInstance": f"{_FORMAT}.get_instance({{*}})",
        },
    ),
    plain(
        "java.text.DecimalFormat",
        _FORMAT,
        "getDecimalFormatSymbols setDecimalFormatSymbols",
        new="new()",
        rows={
            **settable("DecimalSeparatorAlwaysShown ParseBigDecimal", "is"),
            **settable(f"GroupingSize Multiplier {' '.join(_AFFIXES)}"),
            **{f"set{name}": f"{{self}}.set_affix({place}, {{0}})" for place, name in enumerate(_AFFIXES)},
            "new": checked(f"{_FORMAT}({{*}})", "text.numbers:split_pattern"),
            "applyPattern": checked("{self}.apply_pattern({0})", "text.numbers:split_pattern"),
        },
    ),
    plain(
        "java.text.DecimalFormatSymbols",
        "$text.DecimalFormatSymbols",
        new="new getInstance",
        rows={
            **settable("DecimalSeparator GroupingSeparator MinusSign Percent Infinity ExponentSeparator"),
            "getNaN": "{self}.nan",
            "setNaN": settable("Nan")["setNan"],
        },
    ),
    plain("java.text.ParsePosition", "$text.ParsePosition", new="new", rows=settable("Index ErrorIndex")),
    plain(
        "java.text.MessageFormat",
        "$text.MessageFormat",
        rows={
            "new(String)": checked("$text.MessageFormat({0})", "text.messages:split_message"),
            "format(String,Object[])": checked("$text.MessageFormat({0}).format({1})", "text.messages:split_message"),
        },
    ),
    Entry(
        "java.text.Normalizer",
        rows={"normalize": "$text.normalize({*})", "isNormalized": "$text.normalize({*}) == str({0})"},
    ),
    enumeration("java.text.Normalizer.Form", "$text.NormalForm", "NFD NFC NFKD NFKC"),
]
