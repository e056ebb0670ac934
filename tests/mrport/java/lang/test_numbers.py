import math
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mrport.java.lang import Math
from tests.jvm.twins import Cases

INT = st.integers(-(2**31), 2**31 - 1) | st.sampled_from([0, 1, -1, -(2**31), 2**31 - 1])
LONG = st.integers(-(2**63), 2**63 - 1) | st.sampled_from([0, 1, -1, -(2**63), 2**63 - 1])
DOUBLE = st.floats() | st.floats(-10, 10) | st.integers(-9, 9).map(lambda halves: halves / 2)
UNARY = """toString toHexString toOctalString toBinaryString toUnsignedString signum bitCount highestOneBit hashCode
    lowestOneBit numberOfLeadingZeros numberOfTrailingZeros reverse reverseBytes"""
BINARY = "compare compareUnsigned divideUnsigned remainderUnsigned sum max min"


@pytest.mark.parametrize(("box", "kind", "values"), [("Integer", "int", INT), ("Long", "long", LONG)])
@given(st.data())
def test_integers(sweep, box, kind, values, data):
    sweep(
        f"{kind} a, {kind} b, int n",
        *(f"{box}.{name}(a)" for name in UNARY.split()),
        *(f"{box}.{name}(a, b)" for name in BINARY.split()),
        *(f"{box}.{name}(a, n)" for name in ("toString", "toUnsignedString", "rotateLeft", "rotateRight")),
        *(f"{box}.valueOf(a).{name}Value()" for name in ("byte", "short", "int", "long", "float", "double")),
        *(f"Math.{name}(a)" for name in ("abs", "absExact", "negateExact", "incrementExact", "toIntExact")),
        *(f"Math.{name}(a, b)" for name in ("floorDiv", "floorMod", "addExact", "multiplyExact", "multiplyHigh")),
        f"((Object) a).hashCode() + {box}.valueOf(a).compareTo(b) + Short.compare((short) a, (short) b)",
        "Byte.toUnsignedInt((byte) a) + Byte.compareUnsigned((byte) a, (byte) b)",
    ).agree(data.draw(values), data.draw(values), data.draw(st.integers(-2, 70)))


NUMERAL = st.text("0019+-.eExXpf#_ ٥", max_size=6) | st.integers(-(2**64), 2**64).map(str) | st.floats().map(str)  # noqa: RUF001


@given(NUMERAL, st.sampled_from([10, 10, 16, 2, 36, 1, 37]))
@example("1.00000017881393421514957253748434595763683319091796875001", 10)
@example("-2147483648", 10)
@example("1.2.3", 10)
def test_parsing(sweep, text, radix):
    sweep(
        "String s, int r",
        *(f"{name}(s, r)" for name in ("Integer.parseInt", "Long.parseLong", "Short.parseShort", "Byte.valueOf")),
        *(f"{box}.{name}(s)" for box in ("Integer", "Long", "Byte") for name in ("decode", "valueOf")),
        *("Double.parseDouble(s)", "Float.parseFloat(s)", "Boolean.parseBoolean(s)", "Integer.parseUnsignedInt(s)"),
    ).agree(text, radix)


@given(DOUBLE, DOUBLE)
def test_floating(sweep, x, y):
    both = "abs signum round ulp nextUp nextDown getExponent"
    sweep(
        "double x, double y, float f, float g",
        *(f"Math.{name}({given})" for name in both.split() for given in "xf"),
        *(f"Math.{name}({given})" for name in ("max", "min", "nextAfter") for given in ("x, y", "f, g")),
        *(f"Math.{name}(x)" for name in "sqrt floor ceil rint toRadians toDegrees asin acos atan cbrt".split()),  # noqa: SIM905
        *(f"Math.{name}(x, y)" for name in ("atan2", "hypot", "IEEEremainder")),
        *(f'Double.{name}(x) + " " + Float.{name}(f)' for name in ("toString", "toHexString", "hashCode", "isNaN")),
        *("Double.compare(x, y)", "Float.valueOf(f).equals(g)", "Double.valueOf(x).longValue()", "StrictMath.exp(x)"),
        "StrictMath.log(x)",
        *("Math.fma(x, y, x)", "Math.scalb(x, (int) y)", "Float.intBitsToFloat(Float.floatToIntBits(f))"),
    ).agree(x, y, x, y)


def test_special_values_of_the_rounded_functions(java):
    values = ["0.0", "-0.0", "1.0", "-1.0", "-2.0", "1e300", "-1e300", "1 / 0.0", "-1 / 0.0", "0 / 0.0", "0.5", "-3.0"]
    loop = f"for (double x : new double[] {{{', '.join(values)}}})"
    names = ["exp", "log", "log10", "log1p", "expm1", "sin", "cos", "tan", "sinh", "cosh", "tanh"]
    show = '{{ String o = ""; {} o += " " + (float) Math.{}; return o; }}'.format
    java.agree(*(show(loop, f"{name}(x)") for name in names), show(loop + loop.replace(" x ", " y "), "pow(x, y)"))


@pytest.mark.parametrize("name", ["exp", "log", "log10", "sin", "cos", "tan"])
def test_the_last_digit_seldom_differs(java, name):
    draw = random.Random(0).uniform
    values = [draw(0, 50) for _ in range(1000)]
    code = f"{{ for (int i = 0; i < xs.length; i++) xs[i] = Math.{name}(xs[i]); return xs; }}"
    answers = map(float, java.function("double[] xs", code).answer(values).strip("[]").split(","))
    gaps = [abs(answer - getattr(Math, name)(x)) / math.ulp(answer) for x, answer in zip(values, answers, strict=True)]
    assert max(gaps) <= 1
    assert sum(gaps) <= 100  # Measured at under 10, but another C library or processor may give more.


def test_nulls_and_constants(java):
    java.agree(
        *(f"{name}((String) null)" for name in ("Integer.parseInt", "Long.valueOf", "Double.parseDouble")),
        *(
            f"{box}.{name}"
            for box in ("Long", "Byte", "Float", "Double")
            for name in ("MIN_VALUE", "MAX_VALUE", "SIZE")
        ),
        "{ Integer i = null; return i.intValue(); }",
        "{ Long n = null; return n.toString(); }",
        "Long.valueOf(1).equals(1)",
        "Boolean.TRUE.compareTo(false) + Boolean.hashCode(true)",
    )


def test_a_file_is_told_once_that_maths_last_digit_may_differ(java):
    def notes(code):
        return Cases(java, [("double x", code)], "", "").translation.notes

    (note,) = notes("Math.log(x) + Math.exp(x) + Math.pow(x, 3)")
    assert "last digit" in note.reason
    assert not notes("Math.pow(x, 2) + Math.sqrt(x) + StrictMath.log(x)")
