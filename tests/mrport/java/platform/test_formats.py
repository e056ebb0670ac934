"""Number and date formats, and Calendar, against the JVM."""

import functools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrport.java.lang import Unsupported

NUMBER_PATTERNS = ["#.##", "0.00", "#,##0.###", "#", "000", ".00", "#.0#%", "0.###E0", "##0.##E00", "00.0E0", "#.#####"]
NUMBER_PATTERNS += ["$#,##0.00;(#)", "'#'0' x'", "#,####.", ".##", "0.0000000000", "###,###", "#.00", "0.000"]
DATE_PATTERNS = ["yyyy-MM-dd'T'HH:mm:ss.SSS", "dd/MMM/yyyy:HH:mm:ss Z", "yyyyMMddHHmm", "M/d/yy h:mm a", "YYYY-MM-dd"]
DATE_PATTERNS += [
    "EEE MMM dd HH:mm:ss z yyyy",
    "EEEE, MMMM d, y G",
    "yyyy D k K",
    "yy w u",
    "y M W E",
    "y M F E",
    "HH:mm",
]
DATE_PATTERNS += ["yyyy-MM-dd HH:mmXXX", "yyyy-MM-dd hh 'o''clock' X", "yyMMdd"]
TIME_PATTERNS = ["yyyy-MM-dd HH:mm:ss", "yyyyMMddHHmmssSSS", "d/M/yy h:mm a", "EEE, dd MMM uuuu HH:mm Z", "y D kk"]
TIME_PATTERNS += ["MMMM d, yyyy K a X", "yyyy-MM-dd'T'HH:mm:ss.SSXXX VV", "yyyy-MM-dd hh:mm", "yyyyMMdd"]
ZONES = st.sampled_from(["UTC", "America/New_York", "Europe/Paris", "PST", "GMT+5:30", "Asia/Tokyo", "Nowhere"])

decimals = st.builds(lambda digits, places: digits / 10**places, st.integers(-(10**5), 10**5), st.integers(0, 8))
millis = st.integers(0, 2 * 10**12) | st.integers(-60, 60).map(lambda step: 1_604_210_400_000 + step * 1_800_000)
edits = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 1), st.sampled_from(["", *"01239 -:a"])), max_size=2)


def edited(text, changes):
    def edit(text, change):
        at, length, new = change[0] % (len(text) + 1), *change[1:]
        return text[:at] + new + text[at + length :]

    return functools.reduce(edit, changes, text)


@given(st.sampled_from(NUMBER_PATTERNS), decimals | st.floats(), st.sampled_from([6, 6, 6, 4, 4, 5, 0, 1, 2, 3]))
def test_numbers_print(java, pattern, value, mode):
    code = """{ var format = new DecimalFormat(pattern); format.setRoundingMode(RoundingMode.values()[mode]);
        return format.format(value) + " " + format.format((long) value) + " " + format.format((float) value); }"""
    java.function("String pattern, double value, int mode", code).agree(pattern, value, mode)


@given(st.sampled_from(NUMBER_PATTERNS), st.text("0012,.-E%$()", max_size=7))
def test_numbers_parse(java, pattern, text):
    code = """{ var at = new ParsePosition(0); Number got = new DecimalFormat(pattern).parse(text, at);
        return got + " " + (got instanceof Long) + at.getIndex(); }"""
    java.function("String pattern, String text", code).agree(pattern, text)


@given(st.sampled_from(DATE_PATTERNS), ZONES, millis | st.integers(-(10**14), 10**13), edits, st.booleans())
def test_dates_print_and_parse(java, pattern, zone, moment, changes, lenient):
    start = "var format = new SimpleDateFormat(pattern); format.setTimeZone(TimeZone.getTimeZone(zone));"
    show = java.function("String pattern, String zone, long at", f"{{ {start} return format.format(new Date(at)); }}")
    show.agree(pattern, zone, moment)
    code = f"{{ {start} format.setLenient(lenient); return format.parse(text).getTime(); }}"
    text = edited(show.answer(pattern, zone, moment), [] if " z " in pattern else changes)
    java.function("String pattern, String zone, boolean lenient, String text", code).agree(pattern, zone, lenient, text)


@given(st.sampled_from(TIME_PATTERNS), millis, edits)
def test_times_print_and_parse(java, pattern, moment, changes):
    code = 'Instant.ofEpochMilli(at).atZone(ZoneId.of("Europe/Paris")).format(DateTimeFormatter.ofPattern(pattern))'
    show = java.function("String pattern, long at", code)
    show.agree(pattern, moment)
    text = edited(show.answer(pattern, moment), changes)
    for kind in ("LocalDate", "LocalDateTime", "ZonedDateTime"):
        parse = java.function(
            "String pattern, String text", f"{kind}.parse(text, DateTimeFormatter.ofPattern(pattern))"
        )
        parse.agree(pattern, text)


_STEPS = """{
    Calendar it = Calendar.getInstance(TimeZone.getTimeZone(zone));
    it.setTimeInMillis(at);
    String seen = "";
    for (int[] step : steps) {
        if (step[0] < 3) it.set(step[1], step[1] == Calendar.YEAR ? 2000 + step[2] : step[2]);
        if (step[0] == 3) it.add(step[1], step[2]);
        if (step[0] == 4) it.clear(step[1]);
        if (step[0] == 5) seen += it.get(step[1]) + "/" + it.getActualMaximum(step[1] == 1 ? 5 : step[1]) + " ";
        if (step[0] == 6) it.setFirstDayOfWeek(Calendar.MONDAY);
        if (step[0] == 8) it.setTimeZone(TimeZone.getTimeZone("Asia/Tokyo"));
        if (step[0] == 9) it.setMinimalDaysInFirstWeek(4);
        if (step[0] == 7) it.roll(step[1] % 2 == 0 ? Calendar.MONTH : Calendar.DATE, step[2]);
    }
    for (int field = 0; field < 17; field++) seen += it.get(field) + " ";
    return seen + it.getTimeInMillis();
}"""


@given(ZONES, millis, st.lists(st.tuples(st.integers(0, 9), st.integers(1, 14), st.integers(-3, 14)), max_size=5))
def test_calendars(java, zone, moment, steps):
    java.function("String zone, long at, int[][] steps", _STEPS).agree(zone, moment, steps)


def test_cases(java):
    java.agree(
        "NumberFormat.getInstance().format(1234567.0005) + NumberFormat.getCurrencyInstance(Locale.US).format(-1.005)",
        'NumberFormat.getPercentInstance().format(0.285) + NumberFormat.getIntegerInstance().parse("-1,234.9x")',
        "{ var f = NumberFormat.getInstance(); f.setMaximumFractionDigits(1); f.setMinimumIntegerDigits(5);"
        ' f.setGroupingUsed(false); return f.format(2.25) + f.format(new BigDecimal("2.35")); }',
        "{ var s = new DecimalFormatSymbols(); s.setDecimalSeparator(','); s.setGroupingSeparator('.');"
        ' var f = new DecimalFormat("#,##0.0", s); return f.format(-1234.5) + f.parse("1.234,5"); }',
        'new DecimalFormat("0.0").format("text")',
        'new DecimalFormat("0.#0")',
        "MessageFormat.format(\"{0} isn''t '{1}' {1} {2} {3}\", 12345.6789, \"x\", new Date(0))",
        'Normalizer.normalize("é ﬁ", Normalizer.Form.NFKD).length()',
        '{ try { return new SimpleDateFormat("yyyy-MM").parse("2020/1"); } catch (ParseException e) {'
        ' return e + " " + e.getErrorOffset(); } }',
        'new SimpleDateFormat("yyyy-qq")',
        'TimeZone.getTimeZone("GMT+0").getID() + TimeZone.getTimeZone("No/Where").getID()',
        "new String[][] {new DateFormatSymbols().getShortMonths(), DateFormatSymbols.getInstance().getWeekdays()}",
        "DateFormat.getDateTimeInstance().format(new Date(0)) + DateFormat.getDateInstance(DateFormat.FULL).format(0L)",
        "DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.SHORT).format(new Date(0))",
        "new GregorianCalendar(2020, Calendar.FEBRUARY, 30).getTime()",
        "{ var c = new GregorianCalendar(2020, 1, 30); c.setLenient(false); return c.getTime(); }",
        'java.sql.Date.valueOf("2020-2-3") + " " + java.sql.Date.valueOf("2020-02-03").toLocalDate().getDayOfWeek()',
        'ChronoUnit.DAYS.between(LocalDate.EPOCH, LocalDate.parse("20200301", DateTimeFormatter.BASIC_ISO_DATE))',
        'DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneId.of("Asia/Tokyo")).format(Instant.ofEpochMilli(120))',
        'Instant.from(DateTimeFormatter.ofPattern("yyyy-MM-dd HH").withZone(ZoneOffset.UTC).parse("2020-02-30 24"))',
        "Month.of(2).plus(13).getDisplayName(TextStyle.SHORT, Locale.US) + DayOfWeek.MONDAY.minus(1).getValue()",
        "{ switch (LocalDate.of(2020, 1, 4).getDayOfWeek()) { case SATURDAY: return 1; default: return 0; } }",
        'String.format("%.1f %,d", new BigDecimal("0.25"), BigInteger.TEN.pow(20))',
    )


def test_every_zone_is_named_as_in_java_or_refused(java):
    from mrport.java.time import TimeZone

    code = """{ var all = new StringJoiner(" ");
        for (String id : TimeZone.getAvailableIDs())
            all.add(id + "," + TimeZone.getTimeZone(id).getDisplayName(false, TimeZone.SHORT));
        return all; }"""
    wrong = {}
    for name, expected in (pair.split(",") for pair in java.answers(code)[0].split()):
        try:
            if not name.startswith("SystemV") and (ours := TimeZone.get_time_zone(name).names[0]) != expected:
                wrong[name] = ours, expected
        except Unsupported:
            continue
    assert not wrong


@pytest.mark.parametrize(
    "code",
    ['new SimpleDateFormat("zzzz")', 'DateTimeFormatter.ofPattern("QQQ")', 'MessageFormat.format("{0,choice,0#a}", 1)'],
)
def test_a_constant_pattern_that_cannot_be_honoured_is_refused(java, code):
    assert len(java.refusals(code)) == 1
