"""Functions whose last digit in Java is often not the C library's.

Java's specification fixes the method and the coefficients of most, by naming fdlibm's, so the same arithmetic in the
same order gives the same bits. HotSpot's own log10 is nearly always the nearest double, so that is what ours seeks.
"""

import math
from functools import cache

from mrcore import native

_HALF_PI = math.pi / 2
_HALF_PI_REST = 6.123233995736766e-17
_ARCSINE_TOP = (
    *(1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01),
    *(-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05),
)
_ARCSINE_BOTTOM = (
    *(1.0, -2.40339491173441421878e00, 2.02094576023350569471e00),
    *(-6.88283971605453293030e-01, 7.70381505559019352791e-02),
)
_ARCTANGENT = (
    *(3.33333333333329318027e-01, -1.99999999998764832476e-01, 1.42857142725034663711e-01),
    *(-1.11111104054623557880e-01, 9.09088713343650656196e-02, -7.69187620504482999495e-02),
    *(6.66107313738753120669e-02, -5.83357013379057348645e-02, 4.97687799461593236017e-02),
    *(-3.65315727442169155270e-02, 1.62858201153657823623e-02),
)
# Below each limit, a point to work from, and its arctangent in two parts.
_ANCHORS = (
    (0.6875, 0.5, 4.63647609000806093515e-01, 2.26987774529616870924e-17),
    (1.1875, 1.0, 7.85398163397448278999e-01, 3.06161699786838301793e-17),
    (2.4375, 1.5, 9.82793723247329054082e-01, 1.39033110312309984516e-17),
)
_EXPONENTIAL = (
    *(1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05),
    *(-1.65339022054652515390e-06, 4.13813679705723846039e-08),
)
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
_LOG_SERIES = (
    6.666666666666735130e-01,
    3.999999999940941908e-01,
    2.857142874366239149e-01,
    2.222219843214978396e-01,
    1.818357216161805012e-01,
    1.531383769920937332e-01,
    1.479819860511658591e-01,
)


def _polynomial(x: float, coefficients: tuple[float, ...]) -> float:
    total = 0.0
    for coefficient in reversed(coefficients):
        total = coefficient + x * total
    return total


def _high_word(x: float) -> int:
    return native.double_bits(x) >> 32


def _from_high_word(word: int) -> float:
    return native.bits_double(word << 32)


def _leading(x: float) -> float:
    """Its first 21 bits, whose products are exact."""
    return _from_high_word(_high_word(x))


def _arcsine_excess(square: float) -> float:
    return square * _polynomial(square, _ARCSINE_TOP) / _polynomial(square, _ARCSINE_BOTTOM)


def _root_in_parts(square: float) -> tuple[float, float, float]:
    root = math.sqrt(square)
    lead = _leading(root)
    return root, lead, (square - lead * lead) / (root + lead)


def asin(x: float) -> float:
    if not abs(x) < 1:
        return x * _HALF_PI if abs(x) == 1 else math.nan
    if abs(x) < 0.5:
        return x if abs(x) < 2.0**-27 else x + x * _arcsine_excess(x * x)
    square = (1 - abs(x)) * 0.5
    excess, (root, lead, rest) = _arcsine_excess(square), _root_in_parts(square)
    if _high_word(abs(x)) >= _high_word(0.975):
        return math.copysign(_HALF_PI - (2 * (root + root * excess) - _HALF_PI_REST), x)
    small = 2 * root * excess - (_HALF_PI_REST - 2 * rest)
    return math.copysign(_HALF_PI / 2 - (small - (_HALF_PI / 2 - 2 * lead)), x)


def acos(x: float) -> float:
    if not abs(x) < 1:
        return math.acos(x) if abs(x) == 1 else math.nan
    if abs(x) < 0.5:
        return _HALF_PI - (x - (_HALF_PI_REST - x * _arcsine_excess(x * x)))
    square = (1 - abs(x)) * 0.5
    excess, (root, lead, rest) = _arcsine_excess(square), _root_in_parts(square)
    return math.pi - 2 * (root + (excess * root - _HALF_PI_REST)) if x < 0 else 2 * (lead + (excess * root + rest))


def _arctangent_shortfall(x: float) -> float:
    square = x * x
    fourth = square * square
    return x * (square * _polynomial(fourth, _ARCTANGENT[::2]) + fourth * _polynomial(fourth, _ARCTANGENT[1::2]))


def atan(x: float) -> float:
    size = abs(x)
    if not size >= 0.4375:
        return x if size < 2.0**-29 else x - _arctangent_shortfall(x)
    for limit, anchor, high, low in _ANCHORS:  # noqa: B007  The last two are used below.
        if size < limit:
            step = (size - anchor) / (1 + anchor * size)
            break
    else:
        step, high, low = -1 / size, _HALF_PI, _HALF_PI_REST
    return math.copysign(high - ((_arctangent_shortfall(step) - low) - step), x)


def atan2(y: float, x: float) -> float:
    if not (x and y and math.isfinite(x) and math.isfinite(y)):
        return math.atan2(y, x)
    scale = _high_word(abs(y)) - _high_word(abs(x)) >> 20
    angle = _HALF_PI if scale > 60 else 0.0 if x < 0 and scale < -60 else atan(abs(y / x))
    return math.copysign(angle if x > 0 else math.pi - (angle - 2 * _HALF_PI_REST), y)


def exp(x: float) -> float:
    if not -745.1332191019411 <= x <= 709.782712893384:
        return 0.0 if x < 0 else x * math.inf
    if abs(x) < 2.0**-28:
        return 1 + x
    is_small = _high_word(abs(x)) <= _high_word(math.log(2) / 2)
    twos = 0 if is_small else int(1.4426950408889634 * x + math.copysign(0.5, x))
    high, low = x - twos * 6.93147180369123816490e-01, twos * 1.90821492927058770002e-10
    rest = high - low
    bend = rest - rest * rest * _polynomial(rest * rest, _EXPONENTIAL)
    return math.ldexp(1 - ((low - rest * bend / (2 - bend)) - high), twos)


def cosh(x: float) -> float:
    size = abs(x)
    if not _high_word(size) >= 0x3FD62E43:  # Up to about log(2) / 2, the C library goes the same way.
        return math.cosh(x)
    if _high_word(size) < 0x40862E42:
        grown = exp(size)
        return 0.5 * grown + 0.5 / grown if size < 22 else 0.5 * grown
    half = exp(0.5 * size)
    return 0.5 * half * half


def cbrt(x: float) -> float:
    if not x or not math.isfinite(x):
        return x
    size = abs(x)
    if size < 2.0**-1022:
        root = _from_high_word(_high_word(size * 2.0**54) // 3 + 696219795)
    else:
        root = _from_high_word(_high_word(size) // 3 + 715094163)
    ratio = 19 / 35 + root * root / size * root
    root *= 5 / 14 + 45 / 28 / (ratio + 99 / 70 + -864 / 1225 / ratio)
    root = _from_high_word(_high_word(root) + 1)
    quotient = size / (root * root)
    return math.copysign(root + root * ((quotient - root) / (root + root + quotient)), x)


def hypot(x: float, y: float) -> float:
    if not (x and y and math.isfinite(x) and math.isfinite(y)):
        return math.hypot(x, y)
    small, large = sorted((abs(x), abs(y)))
    if _high_word(large) - _high_word(small) > 60 << 20:
        return large + small
    scale = (
        2.0**600 if large > 2.0**500 else 2.0**-1022 if small < 2.0**-1022 else 2.0**-600 if small < 2.0**-500 else 1
    )
    small, large = small / scale, large / scale
    gap = large - small
    if gap > small:
        lead = _leading(large)
        return scale * math.sqrt(lead * lead - (small * -small - (large - lead) * (large + lead)))
    lead, small_lead = _leading(2 * large), _leading(small)
    cross = lead * (small - small_lead) + (2 * large - lead) * small
    return scale * math.sqrt(lead * small_lead - (gap * -gap - cross))


def log10(x: float) -> float:
    if not 0 < x < math.inf:
        return -math.inf if x == 0 else x if x > 0 else math.nan
    fraction, twos = math.frexp(x)
    if fraction < 0.75:
        fraction, twos = fraction * 2, twos - 1
    step = round(fraction * 256)
    gap = fraction - step / 256
    lead, ratio = _leading(gap), gap * 256 / step
    high, low, slope, slope_rest = _near(step)
    two_high, two_low, _, _ = _near(512)
    bend = ratio * ratio * _polynomial(ratio, (-1 / 2, 1 / 3, -1 / 4, 1 / 5, -1 / 6, 1 / 7, -1 / 8)) / math.log(10)
    linear = lead * slope, (gap - lead) * slope, gap * slope_rest
    return math.fsum((twos * two_high, twos * two_low, high, low, *linear, bend))


@cache
def _near(step: int) -> tuple[float, ...]:
    """log10 and its slope at `step / 256`, each as its leading bits and the rest."""
    from decimal import Context, Decimal

    exact = Context(prec=40)
    point = Decimal(step / 256)
    values = exact.log10(point), exact.divide(1, exact.multiply(point, exact.ln(10)))
    leads = [_leading(float(value)) for value in values]
    return tuple(
        part
        for value, lead in zip(values, leads, strict=True)
        for part in (lead, float(exact.subtract(value, Decimal(lead))))
    )


def log(x: float) -> float:
    if not 0 < x < math.inf:
        return -math.inf if x == 0 else x if x > 0 else math.nan
    fraction, exponent = math.frexp(x)
    top = int(fraction * 2**21) - 2**20  # The first twenty bits after the point.
    if top < 0x6A09C:  # Keep the fraction between the square roots of a half and of two.
        fraction, exponent = 2 * fraction, exponent - 1
    f, high, low = fraction - 1, exponent * _LN2_HIGH, exponent * _LN2_LOW
    if top + 2 & 0xFFFFF < 3:
        return high - ((f * f * (0.5 - f * (1 / 3)) - low) - f)
    s = f / (2 + f)
    z = s * s
    w, (c1, c2, c3, c4, c5, c6, c7) = z * z, _LOG_SERIES
    series = z * (c1 + w * (c3 + w * (c5 + w * c7))) + w * (c2 + w * (c4 + w * c6))
    if 0x6147A <= top <= 0x6B851:
        half_square = 0.5 * f * f
        return high - ((half_square - (s * (half_square + series) + low)) - f)
    return high - ((s * (f - series) - low) - f)
