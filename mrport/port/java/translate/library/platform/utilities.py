"""commons-lang's smaller classes."""

from collections.abc import Iterator

from mrport.port.java.model import Array
from mrport.port.java.translate.library.lang.forms import pure, pure_rows
from mrport.port.java.translate.library.platform.forms import checked, same, settable
from mrport.port.java.translate.rows import Cell, Choice, Entry, Refusal, Use, functions, methods

_OLD, _NEW = "org.apache.commons.lang", "org.apache.commons.lang3"
_OBJECTS, _BOOLEANS, _RANDOM = "$commons.ObjectUtils", "$commons.BooleanUtils", "$commons.RandomStringUtils"
_UNITS = {"Years": 1, "Months": 2, "Weeks": 3, "Days": 5, "Hours": 11, "Minutes": 12, "Seconds": 13, "Milliseconds": 14}
"""With Calendar's numbers for them."""
_FORMAT, _CHECK = "$commons.FastDateFormat", "commons.dates:check_pattern"


def _unless_array(template: str) -> Cell:
    refusal = Refusal("This is not supported for an array.", "Use the methods of Arrays.")
    return lambda use: refusal if any(isinstance(one.type, Array) for one in use.arguments) else template


def _objects(*, is_new: bool) -> dict[str, Cell]:
    rows: dict[str, Cell] = {
        **functions(_OBJECTS, "compare"),
        "defaultIfNull": "{1} if {0} is None else {0}",
        "equals(Object,Object)": _unless_array("$lang.equals({0}, {1})"),
        "notEqual": _unless_array("not $lang.equals({0}, {1})"),
        "hashCode(Object)": _unless_array("0 if {0} is None else $lang.hash_code({0})"),
        "toString(Object)": _unless_array('"" if {0} is None else $lang.to_string({0})'),
        "toString(Object,String)": _unless_array("{1} if {0} is None else $lang.to_string({0})"),
    }
    return rows | (
        {"firstNonNull": f"{_OBJECTS}.first_non_null({{0}})", "isNotEmpty": f"not {_OBJECTS}.is_empty({{0}})"}
        | functions(_OBJECTS, "isEmpty")
        if is_new
        else {}
    )


def _booleans(*, is_new: bool) -> dict[str, Cell]:
    parsed = f"{_BOOLEANS}.to_boolean_object({{0}}{', takes_digits=True' * is_new})"
    return pure_rows(
        {
            "isTrue toBoolean(Boolean)": "{0} is True",
            "isFalse": "{0} is False",
            "isNotTrue": "{0} is not True",
            "isNotFalse": "{0} is not False",
            "negate": "None if {0} is None else not {0}",
            "toBooleanDefaultIfNull": "{1} if {0} is None else {0}",
            "toBoolean(int) toBooleanObject(int)": "{0} != 0",
            "toInteger(boolean)": "int({0})",
            "toBoolean(String)": f"{parsed} is True",
            "toBooleanObject(String)": parsed,
        }
    )


def _random() -> dict[str, Cell]:
    kinds = ("Alphabetic", "Alphanumeric", "Numeric", "Ascii")
    rows: dict[str, Cell] = {f"random{one}(int)": f"{_RANDOM}.random({{0}}, {_RANDOM}.{one.upper()})" for one in kinds}
    return rows | same("random(int,String) random(int,char[])", f"{_RANDOM}.random({{0}}, {{1}})")


def _validate(*, is_new: bool) -> dict[str, Cell]:
    def that(test: str, error: str = "IllegalArgumentException", value: str = "{0}") -> Cell:
        def choose(use: Use) -> Choice:
            is_plain = len(use.arguments) < 3 or is_new
            call = f"$commons.Validate.that({test}, {value}, $lang.{error}, {{*1}})"
            return call if is_plain else Refusal("This form of Validate is not supported.", "Join the message with +.")

        return choose

    rows = {"isTrue": that("{0}", value="None"), "notNull": that("{0} is not None")}
    if is_new:
        rows["notNull"] = that("{0} is not None", "NullPointerException")
        rows["validState"] = that("{0}", "IllegalStateException", "None")
        rows["isTrue(boolean,Supplier)"] = Refusal("A message that is supplied later is not supported.")
    return rows


def _dates(package: str) -> Iterator[Entry]:
    added = {f"add{unit}": f"$commons.DateUtils.add({{0}}, {field}, {{1}})" for unit, field in _UNITS.items()}
    spans = {"SECOND": "1000", "MINUTE": "60_000", "HOUR": "3_600_000", "DAY": "86_400_000"}
    rows = functions("$commons.DateUtils", "isSameDay") | {f"MILLIS_PER_{unit}": pure(n) for unit, n in spans.items()}
    yield Entry(f"{package}.time.DateUtils", rows={**rows, **added})
    formats: dict[str, Cell] = {}
    for when in ("long", "Date"):
        utc = '$time.TimeZone.get_time_zone("UTC")'
        zones = {
            f"format({when},String)": "",
            f"format({when},String,TimeZone)": "{2}",
            f"formatUTC({when},String)": utc,
        }
        formats |= {key: checked(f"{_FORMAT}({{1}}, {zone}).format({{0}})", _CHECK, 1) for key, zone in zones.items()}
    yield Entry(f"{package}.time.DateFormatUtils", rows=formats)
    rows = same("getInstance(String) getInstance(String,TimeZone)", checked(f"{_FORMAT}({{*}})", _CHECK))
    rows |= same("format(long) format(Date)", "{self}.format({0})") | {"getPattern": "{self}.pattern"}
    # Otherwise Format's rows would serve, and they are SimpleDateFormat's.
    rows |= same(
        "format parseObject", Refusal("This form of FastDateFormat is not supported.", "Use a SimpleDateFormat.")
    )
    yield Entry(f"{package}.time.FastDateFormat", _FORMAT, rows)


def _pairs() -> Iterator[Entry]:
    for name, made in (("Pair", "ImmutablePair"), ("ImmutablePair",) * 2, ("MutablePair",) * 2):
        rows = same("of(Object,Object)", f"$commons.{made}({{*}})")
        rows |= pure_rows({"getLeft left": "{self}.left", "getRight right": "{self}.right"})
        rows |= {"compareTo": "{self}.compare_to({0})"} if name == "Pair" else {"new": f"$commons.{name}({{*}})"}
        rows |= settable("Left Right") if name == "MutablePair" else {}
        rows |= same("left(Object) right(Object)", Refusal("A pair with one side is not supported.", "Use of."))
        yield Entry(f"{_NEW}.tuple.{name}", f"$commons.{name}", rows)


def _mutable(package: str, name: str, primitive: str, box: str) -> Entry:
    python = f"$commons.Mutable{name}"
    rows = same(f"new() new({primitive}) new(Number)", f"{python}({{*}})") | methods("getValue setValue add subtract")
    rows |= {"increment": "{self}.add(1)", "decrement": "{self}.subtract(1)", f"to{box}": "{self}.get_value()"}
    rows |= methods("compareTo")
    if package == _NEW:
        rows |= {
            "addAndGet": "{self}.add({0})",
            "incrementAndGet": "{self}.add(1)",
            "decrementAndGet": "{self}.add(-1)",
        }
        rows |= methods("getAndAdd") | {"getAndIncrement": "{self}.get_and_add(1)"}
    return Entry(f"{package}.mutable.Mutable{name}", python, rows)


def _entries(package: str) -> Iterator[Entry]:
    is_new = package == _NEW
    yield Entry(f"{package}.ObjectUtils", rows=_objects(is_new=is_new))
    yield Entry(f"{package}.BooleanUtils", rows=_booleans(is_new=is_new))
    yield Entry(f"{package}.RandomStringUtils", rows=_random())
    yield Entry(f"{package}.Validate", rows=_validate(is_new=is_new))
    charsets = ("UTF_8", "UTF_16", "UTF_16BE", "UTF_16LE", "US_ASCII", "ISO_8859_1")
    yield Entry(f"{package}.CharEncoding", rows={name: pure(f'"{name.replace("_", "-")}"') for name in charsets})
    yield from _dates(package)
    for kind in (("Int", "int", "Integer"), ("Long", "long", "Long"), ("Double", "double", "Double")):
        yield _mutable(package, *kind)


ENTRIES = [
    *_entries(_OLD),
    *_entries(_NEW),
    *_pairs(),
    Entry(f"{_OLD}.WordUtils", rows=functions("$commons.WordUtils", "capitalize capitalizeFully uncapitalize")),
]
