"""Date, Calendar, their zones and formats, and TimeUnit."""

from mrport.port.java.translate.library.platform.forms import attributes, checked, enumeration, plain, same, settable
from mrport.port.java.translate.rows import Refusal, methods

_PARTS = ("Year", "Month", "Date", "Hours", "Minutes", "Seconds")
_FORMAT = "$text.SimpleDateFormat"
_PATTERN = "text.dates:compile_pattern"
_UNITS = {"Nanos": "NANOSECONDS", "Micros": "MICROSECONDS", "Millis": "MILLISECONDS"}
_UNITS |= {name: name.upper() for name in ("Seconds", "Minutes", "Hours", "Days")}
_CALENDAR_CONSTANTS = """ERA YEAR MONTH WEEK_OF_YEAR WEEK_OF_MONTH DATE DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK
    DAY_OF_WEEK_IN_MONTH AM_PM HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND ZONE_OFFSET DST_OFFSET FIELD_COUNT
    SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST
    SEPTEMBER OCTOBER NOVEMBER DECEMBER AM PM SHORT LONG"""

ENTRIES = [
    plain(
        "java.util.Date",
        "$time.Date",
        "getTime setTime getDay getTimezoneOffset compareTo before after clone toGMTString",
        new="new",
        static="UTC",
        rows={
            **{f"get{name}": f"{{self}}.field({place})" for place, name in enumerate(_PARTS)},
            **{f"set{name}": f"{{self}}.set_field({place}, {{0}})" for place, name in enumerate(_PARTS)},
            "new(String)": "$time.Date($time.legacy.parse({0}))",
            "parse": "$time.legacy.parse({0})",
            "toInstant": "$time.Instant({self}.epoch_nanos())",
            "from": "$time.Date({0}.to_epoch_milli())",
        },
    ),
    plain(
        "java.sql.Date",
        "$time.SqlDate",
        new="new",
        static="valueOf(String)",
        rows={
            "valueOf(LocalDate)": "$time.SqlDate({0}.year - 1900, {0}.month_value - 1, {0}.day_of_month)",
            "toLocalDate": "$time.LocalDate.of({self}.field(0) + 1900, {self}.field(1) + 1, {self}.field(2))",
        },
    ),
    plain(
        "java.sql.Timestamp",
        "$time.Timestamp",
        "setNanos",
        new="new",
        static="valueOf(String)",
        rows={
            **attributes("getNanos"),
            "before(Timestamp)": "{self}.compare_to({0}) < 0",
            "after(Timestamp)": "{self}.compare_to({0}) > 0",
            "from": "$time.Timestamp.of_epoch_nanos({0}.nanos)",
            "valueOf(LocalDateTime)": "{0}.to_timestamp()",
            "toLocalDateTime": "$time.LocalDateTime.of_timestamp({self})",
        },
    ),
    plain(
        "java.util.Calendar",
        "$time.Calendar",
        "getTimeInMillis setTimeInMillis getTime setTime setTimeZone setFirstDayOfWeek setMinimalDaysInFirstWeek get"
        " set clear isSet add roll getMinimum getMaximum getActualMinimum getActualMaximum getWeekYear setWeekDate"
        " getDisplayName clone compareTo before after",
        new="getInstance",
        fields=_CALENDAR_CONSTANTS,
        rows={
            **settable("Lenient", "is"),
            **attributes("getTimeZone getFirstDayOfWeek getMinimalDaysInFirstWeek"),
            "toInstant": "$time.Instant({self}.get_time().epoch_nanos())",
            "hashCode": Refusal("A Calendar's hash code is not supported.", "Use that of its getTime()."),
        },
    ),
    plain("java.util.GregorianCalendar", "$time.Calendar", "isLeapYear", new="new", fields="BC AD"),
    plain(
        "java.util.TimeZone",
        "$time.TimeZone",
        "getOffset(long) getRawOffset getDSTSavings useDaylightTime clone",
        static="getTimeZone getDefault setDefault",
        rows={
            **attributes("getID"),
            "inDaylightTime": "{self}.saving_at({0}.get_time()) != 0",
            "toZoneId": "$time.ZoneId.of_time_zone({self})",
        },
    ),
    enumeration(
        "java.util.concurrent.TimeUnit",
        "$time.TimeUnit",
        " ".join(_UNITS.values()),
        {
            **methods("convert(long,TimeUnit) sleep"),
            **{f"to{name}": f"$time.TimeUnit.{unit}.convert({{0}}, {{self}})" for name, unit in _UNITS.items()},
        },
    ),
    plain(
        "java.text.DateFormatSymbols",
        "$text.DateFormatSymbols",
        "getMonths getWeekdays getShortMonths getShortWeekdays",
        new="new getInstance",
    ),
    plain(
        "java.text.DateFormat",
        _FORMAT,
        "format(Date) parse",
        fields="FULL LONG MEDIUM SHORT DEFAULT",
        rows={
            **settable("Calendar"),
            "isLenient": "{self}.calendar.lenient",
            "setLenient": "{self}.set_lenient({0})",
            "getTimeZone": "{self}.calendar.time_zone",
            "setTimeZone": "{self}.calendar.set_time_zone({0})",
            "getInstance": f"{_FORMAT}()",
            "getDateInstance()": f"{_FORMAT}.styled(2, None)",
            "getDateInstance": f"{_FORMAT}.styled({{0}}, None, {{*1}})",
            "getTimeInstance()": f"{_FORMAT}.styled(None, 2)",
            "getTimeInstance": f"{_FORMAT}.styled(None, {{*}})",
            "getDateTimeInstance()": f"{_FORMAT}.styled(2, 2)",
            "getDateTimeInstance": f"{_FORMAT}.styled({{*}})",
        },
    ),
    plain(
        "java.text.SimpleDateFormat",
        _FORMAT,
        new="new()",
        rows={
            **same("new(String) new(String,Locale)", checked(f"{_FORMAT}({{*}})", _PATTERN)),
            "applyPattern": checked("{self}.apply_pattern({0})", _PATTERN),
            "toPattern": "{self}.pattern",
            "set2DigitYearStart": "{self}.set_2_digit_year_start({0})",
        },
    ),
]
