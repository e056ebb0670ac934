"""java.time."""

from mrport.port.java.translate.library.platform.forms import attributes, checked, enumeration, exception, plain, same
from mrport.port.java.translate.rows import Cell, Entry, Refusal, functions, methods, snake_case

_UNIT, _FIELD = "$time.ChronoUnit", "$time.ChronoField"
_DATE_UNITS, _TIME_UNITS = "Years Months Weeks Days", "Hours Minutes Seconds Millis Nanos"
_DATE_FIELDS = {"Year": "YEAR", "Month": "MONTH_OF_YEAR", "DayOfMonth": "DAY_OF_MONTH", "DayOfYear": "DAY_OF_YEAR"}
_TIME_FIELDS = {
    "Hour": "HOUR_OF_DAY",
    "Minute": "MINUTE_OF_HOUR",
    "Second": "SECOND_OF_MINUTE",
    "Nano": "NANO_OF_SECOND",
}
_DATE_PARTS, _TIME_PARTS = "Year Month MonthValue DayOfMonth DayOfYear DayOfWeek", "Hour Minute Second Nano"
_FORMATS = """ISO_LOCAL_DATE ISO_DATE BASIC_ISO_DATE ISO_LOCAL_TIME ISO_TIME ISO_LOCAL_DATE_TIME ISO_OFFSET_DATE_TIME
    ISO_DATE_TIME ISO_ZONED_DATE_TIME ISO_INSTANT"""
_FIELDS = """NANO_OF_SECOND NANO_OF_DAY MICRO_OF_SECOND MICRO_OF_DAY MILLI_OF_SECOND MILLI_OF_DAY SECOND_OF_MINUTE
    SECOND_OF_DAY MINUTE_OF_HOUR MINUTE_OF_DAY HOUR_OF_AMPM CLOCK_HOUR_OF_AMPM HOUR_OF_DAY CLOCK_HOUR_OF_DAY AMPM_OF_DAY
    DAY_OF_WEEK DAY_OF_MONTH DAY_OF_YEAR EPOCH_DAY MONTH_OF_YEAR YEAR_OF_ERA YEAR INSTANT_SECONDS OFFSET_SECONDS"""
_MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
_CYCLIC = "getValue plus minus getDisplayName"
_NO_FIELDS = same("get getLong", Refusal("Reading a field of this class is not supported.", "Use getValue."))
_NO_ORDINAL = Refusal("The order of ChronoFields is not supported.")


def _moves(units: str) -> dict[str, Cell]:
    ways = [(way, unit) for way in ("plus", "minus") for unit in units.split()]
    return {f"{way}{unit}": f"{{self}}.{way}({{0}}, {_UNIT}.{unit.upper()})" for way, unit in ways}


def _parts(holder: str, names: str, fields: dict[str, str]) -> dict[str, Cell]:
    getters: dict[str, Cell] = {f"get{name}": f"{{self}}{holder}.{snake_case(name)}" for name in names.split()}
    return getters | {f"with{name}": f"{{self}}.with_({_FIELD}.{field}, {{0}})" for name, field in fields.items()}


def _temporal(name: str, static: str, rows: dict[str, Cell], fields: str = "") -> Entry:
    shared = "plus minus get getLong isBefore isAfter isEqual compareTo format truncatedTo until(Temporal,TemporalUnit)"
    rows = {"with(TemporalField,long)": "{self}.with_({*})", **rows} if name != "Instant" else rows
    static += " now() now(ZoneId) parse from"
    return plain(f"java.time.{name}", f"$time.{name}", shared, static=static, fields=fields, rows=rows)


_DATED_AND_TIMED: dict[str, Cell] = {
    **_moves(f"{_DATE_UNITS} {_TIME_UNITS}"),
    **_parts(".date", _DATE_PARTS, _DATE_FIELDS),
    **_parts(".time", _TIME_PARTS, _TIME_FIELDS),
    "toLocalDate": "{self}.date",
    "toLocalTime": "{self}.time",
}
_DURATION_UNITS = f"Days {_TIME_UNITS}".split()
_PERIOD_PARTS = ("Years", "Months", "Days")
_AMOUNT = "multipliedBy negated isZero isNegative"

ENTRIES = [
    _temporal(
        "LocalDate",
        "of ofYearDay",
        {
            **_moves(_DATE_UNITS),
            **_parts("", _DATE_PARTS, _DATE_FIELDS),
            **methods("isLeapYear lengthOfMonth lengthOfYear atStartOfDay atTime(LocalTime) atTime(int,int)"),
            **methods("atTime(int,int,int) atTime(int,int,int,int)"),
            "until(ChronoLocalDate)": "$time.Period.between({self}, {0})",
            "ofEpochDay": "$time.LocalDate({0})",
            "ofInstant": "{0}.at_zone({1}).date",
            "toEpochDay": "{self}.epoch_day",
            "EPOCH": "$time.LocalDate(0)",
            "MIN": "$time.LocalDate.of(-999_999_999, 1, 1)",
            "MAX": "$time.LocalDate.of(999_999_999, 12, 31)",
        },
    ),
    _temporal(
        "LocalTime",
        "of",
        {
            **_moves(_TIME_UNITS),
            **_parts("", _TIME_PARTS, _TIME_FIELDS),
            "ofNanoOfDay": "$time.LocalTime({0})",
            "ofSecondOfDay": "$time.LocalTime({0} * 10**9)",
            "ofInstant": "{0}.at_zone({1}).time",
            "toNanoOfDay": "{self}.nano_of_day",
            "toSecondOfDay": "{self}.second_of_day",
            "atDate": "$time.LocalDateTime({0}, {self})",
        },
        "MIN MAX MIDNIGHT NOON",
    ),
    _temporal(
        "LocalDateTime",
        "of ofEpochSecond",
        {
            **_DATED_AND_TIMED,
            **methods("atZone"),
            "ofInstant": "{0}.at_zone({1}).local",
            "toInstant": "{self}.at_zone({0}).instant",
            "toEpochSecond": "{self}.at_zone({0}).instant.seconds",
        },
    ),
    _temporal(
        "Instant",
        "ofEpochSecond ofEpochMilli",
        {
            **_moves(_TIME_UNITS),
            **methods("toEpochMilli atZone"),
            **attributes("getNano"),
            "getEpochSecond": "{self}.seconds",
        },
        "EPOCH",
    ),
    _temporal(
        "ZonedDateTime",
        "of",
        {
            **_DATED_AND_TIMED,
            **attributes("getZone getOffset"),
            "ofInstant(Instant,ZoneId)": "{0}.at_zone({1})",
            "toInstant": "{self}.instant",
            "toEpochSecond": "{self}.instant.seconds",
            "toLocalDateTime": "{self}.local",
            "withZoneSameInstant": "{self}.instant.at_zone({0})",
            "withZoneSameLocal": "{self}.with_local({self}.local, {0})",
        },
    ),
    plain(
        "java.time.Duration",
        "$time.Duration",
        f"{_AMOUNT} plus minus dividedBy abs compareTo",
        static="of between parse",
        fields="ZERO",
        rows={
            **_moves(" ".join(_DURATION_UNITS)),
            **attributes("getSeconds getNano"),
            **{f"of{unit}(long)": f"$time.Duration.of({{0}}, {_UNIT}.{unit.upper()})" for unit in _DURATION_UNITS},
            **{f"to{unit}": f"{{self}}.to({_UNIT}.{unit.upper()})" for unit in _DURATION_UNITS},
            **{
                f"to{unit}Part": f"$lang.rem({{self}}.to({_UNIT}.{unit.upper()}), {count})"
                for unit, count in (("Hours", 24), ("Minutes", 60), ("Seconds", 60))
            },
            "toDaysPart": f"{{self}}.to({_UNIT}.DAYS)",
            "toMillisPart": "{self}.nano // 1_000_000",
            "toNanosPart": "{self}.nano",
            "ofSeconds(long,long)": "$time.Duration({0} * 10**9 + {1})",
        },
    ),
    plain(
        "java.time.Period",
        "$time.Period",
        f"{_AMOUNT} plus minus normalized toTotalMonths",
        new="of",
        static="between parse",
        fields="ZERO",
        rows={
            **attributes("getYears getMonths getDays"),
            **{f"of{part}": f"$time.Period({part.lower()}={{0}})" for part in _PERIOD_PARTS},
            **{
                f"{way}{part}": f"{{self}}.{way}($time.Period({part.lower()}={{0}}))"
                for way in ("plus", "minus")
                for part in _PERIOD_PARTS
            },
            "ofWeeks": "$time.Period(days=7 * {0})",
        },
    ),
    plain("java.time.ZoneId", "$time.ZoneId", static="of(String) systemDefault", rows=attributes("getId")),
    plain(
        "java.time.ZoneOffset",
        "$time.ZoneOffset",
        "compareTo",
        new="ofTotalSeconds",
        static="of(String)",
        fields="UTC",
        rows={
            **attributes("getTotalSeconds"),
            **_NO_FIELDS,
            **same("ofHours ofHoursMinutes ofHoursMinutesSeconds", "$time.ZoneOffset.of_parts({*})"),
        },
    ),
    enumeration(
        "java.time.DayOfWeek",
        "$time.DayOfWeek",
        "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY",
        methods(_CYCLIC) | functions("$time.DayOfWeek", "of") | _NO_FIELDS,
    ),
    enumeration(
        "java.time.Month",
        "$time.Month",
        _MONTHS,
        methods(f"{_CYCLIC} length firstDayOfYear")
        | functions("$time.Month", "of")
        | _NO_FIELDS
        | {"minLength": "{self}.length(False)", "maxLength": "{self}.length(True)"},
    ),
    # These two lack a few of Java's constants, and so have no `values`.
    plain(
        "java.time.temporal.ChronoUnit",
        _UNIT,
        fields=f"{_DATE_UNITS} {_TIME_UNITS} Micros Half_Days Decades Centuries Millennia".upper(),
    ),
    plain("java.time.temporal.ChronoField", _FIELD, fields=_FIELDS, rows=same("ordinal compareTo", _NO_ORDINAL)),
    plain(
        "java.time.temporal.TemporalUnit", _UNIT, "isTimeBased isDateBased", rows={"between": "{0}.until({1}, {self})"}
    ),
    Entry("java.time.temporal.TemporalField", _FIELD),
    plain("java.time.temporal.TemporalAccessor", "$time.Temporal", "get getLong"),
    enumeration(
        "java.time.format.TextStyle",
        "$time.TextStyle",
        "FULL FULL_STANDALONE SHORT SHORT_STANDALONE NARROW NARROW_STANDALONE",
    ),
    plain(
        "java.time.format.DateTimeFormatter",
        "$time.DateTimeFormatter",
        "format parse(CharSequence) withZone withLocale",
        fields=_FORMATS,
        rows={
            **attributes("getZone"),
            "ofPattern": checked("$time.DateTimeFormatter({*})", "time.patterns:compile_pattern"),
        },
    ),
    exception("java.time.DateTimeException", "$time.DateTimeException"),
    exception("java.time.format.DateTimeParseException", "$time.DateTimeParseException", made=False),
    exception("java.time.temporal.UnsupportedTemporalTypeException", "$time.UnsupportedTemporalTypeException"),
]
