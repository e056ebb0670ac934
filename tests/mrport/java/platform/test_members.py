"""Each member that takes plain values, against the JVM."""

import functools

import pytest
from hypothesis import given, settings

from .members import Members, between, lists, mostly, one_of, seeds, texts


def _text(random):
    letters = random.choice(["ab", "aAb ", "a,b", "aA1 ,.\t\r\n", "aé É😀\xa0٣"])
    return texts(letters, random.choice([1, 2, 5, 12]))(random)


def _decimal(random):
    digits = texts("0012559", 6)
    return random.choice(["", "-"]) + (digits(random) or "1") + random.choice(["", f".{digits(random)}", "E3", "E-9"])


def _uri(random):
    starts = ["", "", "http://", "file:", "HTTP://u@h.x:80/", "/", "a:", "http://[::1]", "//", "ftp://a.b"]
    pieces = [*"aab/////.:?#@_é1", "..", "./", "%2f", "%C3%A9", "%2F"] + list(" %[+") * (random.random() < 0.2)
    return random.choice(starts) + texts(pieces, 6)(random)


def _millis(random):
    return random.choice([random.randint(-(10**14), 10**13), random.randint(0, 2 * 10**12), 1_609_459_200_000])


_STRING = mostly(_text, None, "")
_SMALL = {"int": between(-2, 9), "boolean": one_of(True, False), "char": one_of(*"ab ,")}
_TEXTS = {**_SMALL, "String": _STRING, "String[]": mostly(lists(_STRING), None), "char[]": lists(_SMALL["char"])}
_NUMERALS = {**_SMALL, "String": mostly(texts("0011239.-+eExLf", 4), None), "long": between(-9, 9)}
_NUMBERS = {
    **_SMALL,
    "String": mostly(_decimal, "", "1e", "0", "0.00", "1" * 25),
    "long": between(-(10**18), 10**18),
    "double": one_of(0.1, -2.5, 1e22, 1e-7, 100.0, 0.0, float("nan")),
    "BigInteger": lambda random: str(random.randint(-(10 ** (size := random.choice([1, 3, 25]))), 10**size)),
    "RoundingMode": between(0, 7),
    "MathContext": between(0, 47),
}
_MADE_NUMBERS = {
    "BigDecimal": ("String", "new BigDecimal(%s)"),
    "BigInteger": ("String", "new BigInteger(%s)"),
    "RoundingMode": ("int", "RoundingMode.values()[%s]"),
    "MathContext": ("int", "new MathContext(%s, RoundingMode.HALF_DOWN)"),
}
_NAMES = {**_SMALL, "String": texts([*"ab//.", ".."], 5)}
_CLOCK = {"int": between(-3, 70), "long": _millis, "boolean": _SMALL["boolean"]}
_STAMPS = one_of("2020-02-29 1:2:3.25", "2020-1-1", "1999-12-31 23:59:59", "2020-13-01", "x", "2020-01-31 a:b:c")
_DISK = "exists isFile isDirectory canRead canWrite canExecute length lastModified setLastModified createNewFile mkdir"
_DISK += " mkdirs delete deleteOnExit renameTo list listFiles createTempFile setReadable setWritable setExecutable"
_DISK += " setReadOnly"

_ZONES = one_of("UTC", "+05:30", "America/New_York", "Australia/Lord_Howe", "GMT+2", "Z")
_UNITS = "NANOS MICROS MILLIS SECONDS MINUTES HOURS HALF_DAYS DAYS WEEKS MONTHS YEARS DECADES"
_FIELDS = "MILLI_OF_SECOND SECOND_OF_DAY CLOCK_HOUR_OF_AMPM AMPM_OF_DAY DAY_OF_WEEK DAY_OF_YEAR EPOCH_DAY YEAR_OF_ERA"
_ISO = one_of(
    *("2020-02-29", "2021-02-29", "10:15", "10:15:30.12", "24:00", "2020-03-08T02:30:00", "2020-03-08t02:30:00.5Z"),
    *("2020-11-01T01:30-05:00[America/New_York]", "2020-11-01T01:30:00+01:00", "P1Y-2M3W", "-P2DT-3H4.5S", "PT", "+1"),
    *("+0130", "UTC+01:00", "Europe/Paris", "Nowhere", "PT-0.5S", "+12020-01-01"),
)


def _moment(random):
    near_change = random.choice([1_583_650_800_000, 1_604_210_400_000, 1_580_428_800_000])
    return random.choice([random.randint(0, 2 * 10**12), near_change + random.randint(-60, 60) * 1_800_000])


def _chosen(kind, names):
    return "int", f"new {kind}[] {{{', '.join(f'{kind}.{name}' for name in names.split())}}}[%s]"


_ZONED = 'Instant.ofEpochMilli(%s).atZone(ZoneId.of("America/New_York"))'
_MADE_TIMES = {
    "Instant": ("long", "Instant.ofEpochMilli(%s)"),
    "ZonedDateTime": ("long", _ZONED),
    **{name: ("long", f"{_ZONED}.to{name}()") for name in ("LocalDate", "LocalTime", "LocalDateTime")},
    **{f"Chrono{name}": ("long", f"{_ZONED}.to{name}()") for name in ("LocalDate", "LocalDateTime")},
    **dict.fromkeys(("Temporal", "TemporalAccessor", "ChronoZonedDateTime"), ("long", _ZONED)),
    "Duration": ("long", "Duration.ofMillis(%s - 1583650800000L)"),
    **dict.fromkeys(("Period", "TemporalAmount"), ("int", "Period.of(1, %s, -3)")),
    "ZoneId": ("String", "ZoneId.of(%s)"),
    "ZoneOffset": ("int", "ZoneOffset.ofTotalSeconds(%s * 900)"),
    "Month": ("int", "Month.of(%s)"),
    "DayOfWeek": ("int", "DayOfWeek.of(%s)"),
    "TemporalUnit": _chosen("ChronoUnit", _UNITS),
    "TemporalField": _chosen("ChronoField", _FIELDS),
}
_TIMES = {
    **{name: _moment for name, (plain, _) in _MADE_TIMES.items() if plain == "long"},
    "int": mostly(between(0, 13), -1, 31, 60, 366),
    "long": mostly(between(-30, 30), 10**5),
    "String": _ISO,
    "ZoneId": _ZONES,
    "TemporalUnit": between(0, 11),
    "TemporalField": between(0, 7),
    "boolean": _SMALL["boolean"],
}
_TIME_CLASSES = "LocalDate LocalTime LocalDateTime Instant ZonedDateTime Duration Period ZoneId ZoneOffset"
_UNSTEADY = "now getDeclaringClass"

_MARKUP = texts(["&", "&#", ";", ";", "amp", "&eacute;", "&lt", "apos", "x", "41", "-", "128512", *"é€ж😀<'\","], 6)

CLASSES = {
    **{f"org.apache.commons.{name}.StringEscapeUtils": {"values": {"String": _MARKUP}} for name in ("lang", "lang3")},
    "org.apache.commons.lang.StringUtils": {"values": _TEXTS, "without": "indexOfAnyBut"},
    "org.apache.commons.lang3.StringUtils": {
        "values": _TEXTS,
        "without": "substringAfter(String,int) substringAfterLast(String,int) substringBefore(String,int)"
        " join(char[],char,int,int)",
    },
    "org.apache.commons.lang.math.NumberUtils": {"values": _NUMERALS},
    "org.apache.commons.lang3.math.NumberUtils": {"values": _NUMERALS},
    "org.apache.commons.lang3.ArrayUtils": {"values": {**_SMALL, "int[]": mostly(lists(between(0, 3), 5), None)}},
    "java.math.BigDecimal": {"values": {**_NUMBERS, "MathContext": between(0, 9)}, "made": _MADE_NUMBERS},
    "java.math.BigInteger": {"values": {**_NUMBERS, "int": between(-2, 17)}, "made": _MADE_NUMBERS},
    "java.net.URI": {
        "values": {"URI": _uri, "String": mostly(_uri, None), **_SMALL},
        "made": {"URI": ("String", "new URI(%s)")},
        "without": "new(String,String,String) new(String,String,String,String) new(String,String,String,String,String)"
        " new(String,String,String,int,String,String,String)",
    },
    "java.net.URL": {
        "values": {"String": _uri},
        "made": {"URL": ("String", "new URL(%s)")},
        "without": "new(URL,String) new(String,String,String)",
    },
    "java.io.File": {"values": _NAMES, "made": {"File": ("String", "new File(%s)")}, "without": _DISK},
    "java.nio.file.Path": {
        "values": _NAMES,
        "made": {"Path": ("String", "Paths.get(%s)")},
        "imports": "java.nio.file.Path java.nio.file.Paths",
        "without": "iterator spliterator",
    },
    "java.util.Date": {
        "values": _CLOCK,
        "made": {"Date": ("long", "new Date(%s)")},
        "without": "new()",
        "after": 'got + " " + it.getTime()',
    },
    "java.sql.Timestamp": {
        "values": {**_CLOCK, "String": _STAMPS},
        "made": {"Timestamp": ("long", "new Timestamp(%s)"), "Date": ("long", "new Date(%s)")},
        "imports": "java.sql.Timestamp",
        "after": 'got + " " + it',
    },
    "java.util.concurrent.TimeUnit": {
        "values": {"long": one_of(1, -90, 10**11, -(2**63)), "TimeUnit": between(0, 6)},
        "made": {"TimeUnit": ("int", "TimeUnit.values()[%s]")},
        "without": "sleep hashCode getDeclaringClass",
    },
    **{
        f"java.time.{name}": {
            "values": _TIMES,
            "made": _MADE_TIMES,
            "without": _UNSTEADY,
            "imports": "java.time.chrono.*",
        }
        for name in _TIME_CLASSES.split()
    },
    "java.nio.ByteBuffer": {
        "values": {**_SMALL, "byte": between(-128, 127), "long": _millis, "float": one_of(0.1), "ByteBuffer": _text},
        "made": {"ByteBuffer": ("String", "ByteBuffer.wrap(%s.getBytes())")},
        "imports": "java.nio.*",
        "after": 'got + " " + it + it.hashCode()',
        "without": "array",
    },
}


@functools.cache
def members(java, name):
    return Members(java, name, **CLASSES[name])


@pytest.mark.parametrize("name", CLASSES)
@settings(max_examples=settings().max_examples // 20)
@given(random=seeds)
def test_each_member_agrees(java, name, random):
    members(java, name).agree(random)
