"""The ranges of the integers that the library's methods give."""

from collections.abc import Sequence

from mrport.port.java.model import INT, Method
from mrport.port.java.translate.bodies.values import BITS, LENGTHS, SPANS, Span, Value

_NATURAL = Span(0, SPANS[INT].high)
_PLACES = Span(-1, LENGTHS.high - 1)
_TEXTS = ("java.lang.String", "java.lang.StringBuilder", "java.lang.StringBuffer", "java.lang.CharSequence")
_BY_NAME = [
    (_TEXTS, {"length": LENGTHS, "indexOf": Span(-1, LENGTHS.high), "lastIndexOf": Span(-1, LENGTHS.high)}),
    (("java.lang.String",), dict.fromkeys(("compareTo", "compareToIgnoreCase"), Span(-LENGTHS.high, LENGTHS.high))),
    (("java.util.List",), {"size": LENGTHS, "indexOf": _PLACES, "lastIndexOf": _PLACES}),
    (("java.util.Collection", "java.util.Map"), {"size": _NATURAL}),
    (("java.util.StringTokenizer",), {"countTokens": LENGTHS}),
    (("java.util.regex.MatchResult",), {"groupCount": LENGTHS}),
    (("java.lang.System",), {"currentTimeMillis": Span(0, 2**62)}),
    (("java.lang.Enum",), {"ordinal": Span(0, 0xFFFF)}),
    (("org.apache.hadoop.io.Text", "org.apache.hadoop.io.BytesWritable"), {"getLength": LENGTHS}),
    (("java.lang.Integer", "java.lang.Long", "java.lang.Double"), dict.fromkeys(("compare", "compareTo"), Span(-1, 1))),
]


def of_result(method: Method, given: Sequence[Value]) -> Span | None:
    if method.result not in BITS:
        return None
    match method.full_name, [value.span for value in given]:
        case "java.lang.Math#min", [first, second]:
            return Span(*map(min, first, second))
        case "java.lang.Math#max", [first, second]:
            return Span(*map(max, first, second))
        case "java.lang.Math#abs", [only] if only.low > SPANS[method.result].low:
            return Span(0, max(map(abs, only)))
        case "java.lang.Math#floorMod", [_, bound] if bound.low > 0:
            return Span(0, bound.high - 1)
        case "java.util.Random#nextInt", [bound] if bound.high > 0:
            return Span(0, bound.high - 1)
    return next(
        (spans[method.name] for owners, spans in _BY_NAME if method.name in spans and method.owner.is_a(*owners)), None
    )
