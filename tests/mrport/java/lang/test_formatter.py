from hypothesis import given
from hypothesis import strategies as st

SPECIFIER = st.builds(
    "%{}{}{}{}{}".format,
    st.sampled_from(["", "", "", "1$", "2$"]),
    st.text("-#+ 0,(<", max_size=2),
    st.sampled_from(["", "3", "14"]),
    st.sampled_from(["", "", ".0", ".2", ".18"]),
    st.sampled_from("ddffffeEgGsSbhcxXo%nq"),
)
DOUBLE = st.floats() | st.integers(-(10**5), 10**5).map(lambda thousandths: thousandths / 1000)


@given(SPECIFIER, DOUBLE, st.integers(-(2**63), 2**63 - 1))
def test_any_specifier_on_any_value(sweep, pattern, x, n):
    values = ["x", "(float) x", "n", "(int) n", "(byte) n", "'c'", '"é😀"', "n > 0", "(Object) null"]
    sweep("String p, double x, long n", *(f"String.format(p, {value})" for value in values)).agree(pattern, x, n)


def test_arguments_and_destinations(java):
    java.agree(
        'String.format("%.2f %.2f %.2f %a", 0.125, 1.005, 2.675, 0.5)',
        'String.format("%2$s %s %<s %s%n%%", "a", "b")',
        'String.format(Locale.US, "%,d", 1234567)',
        'String.format("%s %s", new Object[] {1, 2L})',
        '"%05d".formatted(-42)',
        'String.format("%,.2f %d", new BigDecimal("1234.565"), new BigInteger("-123456789012345678901"))',
        'String.format("50%")',
        '{ var b = new StringBuilder("a"); new Formatter(b).format("%03d", 7).format("%s", 1f); return b; }',
        "{ var f = new Formatter(); f.close(); return f.toString(); }",
        '{ System.out.printf("%5s|%n", "a"); System.out.format("%d", 1); return 0; }',
        'Locale.US + "" + Locale.US.hashCode()',
    )


def test_odd_positions_and_unknown_locales_and_charsets_are_refused(java):
    codes = 'String.format("%0$d", 1L)', "Locale.GERMANY", 'new Locale("tr")', '"a".getBytes("Big5")'
    assert len(java.refusals(*codes)) == len(codes)


def test_dates_and_times(java):
    every = " ".join(f"%1$t{letter}" for letter in "HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc")
    zoned = 'Calendar c = Calendar.getInstance(TimeZone.getTimeZone("America/New_York")); c.setTimeInMillis(at);'
    code = f'{{ {zoned} return String.format("{every}", c) + String.format("{every}", new Date(at)); }}'
    for at in (0, -1500, 1_500_000_000_123, 951_782_400_000 + 43_200_000):
        java.function("long at", code).agree(at)
    patterns = ("%TB|%<-9ta|%<5td", "%tq", "%.2tY", "%0tY", "%-tY", "%#tY", "%t")
    java.agree(*(f'String.format("{pattern}", 5L)' for pattern in patterns), 'String.format("%tY %tY", null, 5)')


def test_simple_patterns_take_the_short_way_to_the_same_text(java):
    values = '"%s", "é"', '"%3s|%-3s", "\\ud83d\\ude00", "a"', '"%05d %-4d|%3s%%%n", -7, 8L, 9', '"%s", true'
    java.agree(*(f"String.format({one})" for one in (*values, '"%d", "a"', '"%s", 1, 2', '"%2$s%1$s", 1, 2', '"%d"')))
