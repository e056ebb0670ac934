"""commons-lang 2 and 3."""

from collections.abc import Iterator

from mrport.port.java.model import Array, Primitive, is_a
from mrport.port.java.translate.library.platform.builders import reflective_rows
from mrport.port.java.translate.library.platform.forms import constants, same
from mrport.port.java.translate.rows import Cell, Choice, Entry, Refusal, Row, Use, functions, snake_case

_STRINGS = """abbreviate abbreviateMiddle capitalize center chomp chop compare compareIgnoreCase containsAny
    containsIgnoreCase containsNone containsOnly containsWhitespace contains countMatches defaultIfBlank defaultIfEmpty
    defaultString deleteWhitespace difference endsWithIgnoreCase endsWith equalsIgnoreCase equals getDigits
    getLevenshteinDistance indexOfAny indexOfIgnoreCase indexOf isAllLowerCase isAllUpperCase isAlphaSpace
    isAlphanumericSpace isAlphanumeric isAlpha isAsciiPrintable isBlank isEmpty isMixedCase isNotBlank isNotEmpty
    isNumericSpace isNumeric isWhitespace lastIndexOfIgnoreCase lastIndexOf lastOrdinalIndexOf leftPad left length
    lowerCase mid normalizeSpace ordinalIndexOf overlay removeAll removeEndIgnoreCase removeEnd removeFirst
    removeIgnoreCase removePattern removeStartIgnoreCase removeStart remove repeat replaceAll replaceChars replaceEach
    replaceFirst replaceIgnoreCase replaceOnceIgnoreCase replaceOnce replacePattern replace reverseDelimited reverse
    rightPad right rotate splitByCharacterTypeCamelCase splitByCharacterType splitByWholeSeparatorPreserveAllTokens
    splitByWholeSeparator splitPreserveAllTokens split startsWithIgnoreCase startsWith stripAll stripEnd stripStart
    stripToEmpty stripToNull strip substringAfterLast substringAfter substringBeforeLast substringBefore
    substringBetween substringsBetween substring swapCase toCodePoints toRootLowerCase toRootUpperCase trimToEmpty
    trimToNull trim truncate uncapitalize unwrap upperCase wrapIfMissing wrap stripAccents"""
_WITH_ARRAY = {
    1: """firstNonBlank firstNonEmpty getCommonPrefix isAllBlank isAllEmpty isAnyBlank isAnyEmpty isNoneBlank
        isNoneEmpty indexOfDifference stripAll(String[])""",
    2: """containsAnyIgnoreCase endsWithAny equalsAny equalsAnyIgnoreCase lastIndexOfAny startsWithAny containsAny
        containsNone containsOnly indexOfAny(CharSequence,char[]) indexOfAny(String,char[]) indexOfAnyBut getIfBlank
        getIfEmpty""",
    3: "appendIfMissing appendIfMissingIgnoreCase prependIfMissing prependIfMissingIgnoreCase",
}
"""By their count of parameters: those whose varargs stay one list."""
_BOXES = {"long": "$lang.Long", "float": "$lang.Float", "short": "$lang.Short", "char": "$lang.Character"}
_PLAIN = {
    "int": "int",
    "long": "int",
    "short": "int",
    "double": "float",
    "float": "float",
    "boolean": "bool",
    "char": "str",
}
_WRAPPERS = {"int": "Integer", "char": "Character"}
_ARRAYS = "$commons.ArrayUtils"


def _call(owner: str, key: str, count: int) -> Row:
    arguments = ", ".join(f"{{{place}}}" for place in range(count))
    return Row(f"{owner}.{snake_case(key.partition('(')[0])}({arguments})")


def _string_utils(owner: str) -> dict[str, Cell]:
    rows = functions(owner, _STRINGS) | constants(owner, "EMPTY SPACE LF CR INDEX_NOT_FOUND")
    rows |= {key: _call(owner, key, count) for count, keys in _WITH_ARRAY.items() for key in keys.split()}
    for name in ("substringBefore", "substringAfter", "substringAfterLast"):
        rows[f"{name}(String,int)"] = f"{owner}.{snake_case(name)}({{0}}, $lang.Character.to_string({{1}}))"
    for name in ("wrap", "unwrap", "wrapIfMissing"):
        rows[f"{name}(String,char)"] = f'{owner}.{snake_case(name)}({{0}}, {{1}}.strip("\\0"))'
    for text in ("String", "CharSequence"):
        rows[f"indexOfDifference({text},{text})"] = f"{owner}.index_of_first_difference({{0}}, {{1}})"
        rows[f"indexOfAny({text},{text}[])"] = f"{owner}.index_of_any_of({{0}}, {{1}})"
    primitives = ("int[]", "short[]", "long[]", "double[]", "char[]", "boolean[]")
    for separator, more in (("char", primitives), ("String", ())):
        for kind in ("Object[]", "Iterable", "Collection", *more):
            rows[f"join({kind},{separator})"] = f"{owner}.join({{0}}, {{1}})"
        for kind in ("Object[]", "List", *more):
            rows[f"join({kind},{separator},int,int)"] = f"{owner}.join_range({{*}})"
        rows[f"join(Iterator,{separator})"] = f"{owner}.join({{0}} and $util.iterate({{0}}), {{1}})"
    return rows | {
        "containsAny(CharSequence,CharSequence[])": f"{owner}.contains_any_of({{0}}, {{1}})",
        "indexOfAny(CharSequence,int,char[])": Refusal("A call of indexOfAny from a position is not supported."),
        "getBytes(String,Charset)": '$lang.strings.get_bytes({0} or "", {1} or $lang.StandardCharsets.UTF_8)',
        "toEncodedString": "$lang.strings.from_bytes({0}, {1} or $lang.StandardCharsets.UTF_8)",
        "valueOf": "None if {0} is None else $lang.strings.from_chars({0})",
        "join(Object[])": f"{owner}.join({{0}})",
        "join(float[],char)": f"{owner}.join({_ARRAYS}.converted({{0}}, $lang.Float), {{1}})",
        "joinWith": f"{owner}.join($lang.unbox({{1}}), {{0}})",
    }


def _escapes(owner: str, languages: str) -> dict[str, Cell]:
    keys = (f"{way}{language}(String)" for way in ("escape", "unescape") for language in languages.split())
    return functions(owner, " ".join(keys))


def _exact_equality(template: str) -> Cell:
    def choose(use: Use) -> Choice:
        given = use.arguments[0].type
        if isinstance(given, Array) and str(given.element) in ("double", "float"):
            return Refusal("The versions of ArrayUtils differ on searching floating-point numbers.", "Use a loop.")
        return template

    return choose


def _array_text(use: Use) -> Choice:
    given = use.arguments[0].type
    if not isinstance(given, Array) or "float" in str(given) or "java.util." in str(given):
        return Refusal("ArrayUtils.toString is supported for arrays of other things than floats and collections.")
    return f"{_ARRAYS}.to_string({{*}})"


def _array_utils() -> dict[str, Cell]:
    rows = functions(_ARRAYS, "clone subarray remove")
    for name in ("indexOf", "lastIndexOf", "contains", "removeElement"):
        rows[name] = _exact_equality(f"{_ARRAYS}.{snake_case(name)}({{*}})")
    for kind, python in {**_PLAIN, "Object": "", "byte": ""}.items():
        rows[f"reverse({kind}[])"] = f"{_ARRAYS}.reverse({{0}})"
        if kind != "byte":
            rows[f"add({kind}[],{kind})"] = f"{_ARRAYS}.add({{*}})"
            rows[f"EMPTY_{kind.upper()}_ARRAY"] = "[]"
        if python:
            box = _WRAPPERS.get(kind, kind.title())
            rows[f"toObject({kind}[])"] = f"{_ARRAYS}.converted({{0}}, {_BOXES.get(kind, python)})"
            unboxed = f"toPrimitive({box}[]) toPrimitive({box}[],{kind})"
            rows |= same(unboxed, f"{_ARRAYS}.converted({{0}}, {python}, {{*1}})")
    return rows | {
        "addAll": f"{_ARRAYS}.add_all({{0}}, {{1}})",
        "isEmpty": "not {0}",
        "isNotEmpty": "bool({0})",
        "getLength": "len({0} or ())",
        "isSameLength": "len({0} or ()) == len({1} or ())",
        "toString": _array_text,
        "EMPTY_STRING_ARRAY": "[]",
        "EMPTY_BYTE_ARRAY": "bytearray()",
        "INDEX_NOT_FOUND": "-1",
    }


def _number_utils(is_number: str) -> dict[str, Cell]:
    owner = "$commons.NumberUtils"
    rows = functions(owner, "isDigits isCreatable stringToInt toByte toShort toInt toLong toFloat")
    rows |= functions(owner, "toDouble(String) toDouble(String,double)")
    for name in ("min", "max"):
        for kind in ("int", "long", "short"):
            rows[f"{name}({kind}[])"] = f"{owner}.extreme({name}, {{0}})"
            rows[f"{name}({kind},{kind},{kind})"] = f"{name}({{*}})"
        rows[f"{name}imum"] = f"{name}({{*}})"
    return rows | {"isNumber": f"{owner}.{is_number}({{0}})"}


def _append(objects: str) -> Cell:
    """An Object may turn out to be an array, which cannot be told from a List."""

    def choose(use: Use) -> Choice:
        given = use.arguments[0].type
        if isinstance(given, Array):
            return Refusal("This builder is not supported for an array of this type.", "Append its items in a loop.")
        return "{self}.append({*})" if isinstance(given, Primitive) or is_a(given, "java.util.Collection") else objects

    return choose


def _builders(package: str) -> Iterator[Entry]:
    hashes: dict[str, Cell] = {
        "append": _append("{self}.append_object({0})"),
        **{f"append({kind})": f"{{self}}.append({box}({{0}}))" for kind, box in _BOXES.items()},
        "append(boolean)": "{self}.append(int(not {0}))",
        "appendSuper": "{self}.append({0})",
        **same("append(Object[]) append(int[]) append(double[])", "{self}.append_all({0})"),
        **same("toHashCode hashCode build", "{self}.hash_code()"),
    }
    equalities: dict[str, Cell] = {
        "append": _append("{self}.append_object({*})"),
        **{f"append({kind}[],{kind}[])": "{self}.append({*})" for kind in ("int", "long", "char", "double")},
        "appendSuper": "{self}.append({0}, True)",
        **same("isEquals build", "{self}.is_equal"),
    }
    comparisons: dict[str, Cell] = {
        "append": _append("{self}.append({*})"),
        "appendSuper": "{self}.append_super({0})",
        **same("toComparison build", "{self}.comparison"),
    }
    for kind in ("char", "short", "byte"):  # Version 3 gives the difference of these.
        first, second = ("ord({0})", "ord({1})") if kind == "char" else ("{0}", "{1}")
        comparisons[f"append({kind},{kind})"] = (
            f"{{self}}.append_super({first} - {second})"
            if package.endswith("3")
            else f"{{self}}.append({first}, {second})"
        )
    for name, rows in (("HashCode", hashes), ("Equals", equalities), ("CompareTo", comparisons)):
        python, reflective = f"$commons.{name}Builder", reflective_rows(name, is_new=package.endswith("3"))
        yield Entry(f"{package}.builder.{name}Builder", python, {"new": f"{python}({{*}})", **rows, **reflective})


_OLD, _NEW = "org.apache.commons.lang", "org.apache.commons.lang3"
ENTRIES = [
    Entry(f"{_OLD}.StringUtils", rows=_string_utils("$commons.StringUtils2")),
    Entry(f"{_NEW}.StringUtils", rows=_string_utils("$commons.StringUtils")),
    *(Entry(f"{package}.ArrayUtils", rows=_array_utils()) for package in (_OLD, _NEW)),
    *(Entry(f"{package}.NumberUtils", rows=_number_utils("is_number")) for package in (_OLD, f"{_OLD}.math")),
    Entry(f"{_NEW}.math.NumberUtils", rows=_number_utils("is_creatable")),
    Entry(f"{_OLD}.StringEscapeUtils", rows=_escapes("$commons.StringEscapeUtils2", "Html Xml Csv")),
    Entry(f"{_NEW}.StringEscapeUtils", rows=_escapes("$commons.StringEscapeUtils", "Html4 Xml")),
    *_builders(_OLD),
    *_builders(_NEW),
]
