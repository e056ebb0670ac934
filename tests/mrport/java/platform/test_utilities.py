"""commons-lang's smaller classes, Date's own parser, and odds and ends of Hadoop."""

import socket

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mrport.java import net
from mrport.port.java.translate.library.hadoop import extras

WORDS = '{null, "", "t", "Y", "oN", "yes", "TRUE", "1", "0", "f", "n", "No", "off", "false", "tru"}'
MOMENT = "new Date(951_782_400_123L)"
PATTERN = "\"G yyyy yy M MM MMM MMMM d dd H HH h m mm s S SSS E EEEE a D K k Z 'at x'\""


@pytest.mark.parametrize("package", ["org.apache.commons.lang", "org.apache.commons.lang3"])
def test_both_versions(java, package):
    caught = "{{ try {{ {}; return 0; }} catch (RuntimeException e) {{ return e.toString(); }} }}".format
    units = ("Years", "Months", "Weeks", "Days", "Hours", "Minutes", "Seconds", "Milliseconds")
    java.agree(
        f'{{ String s = ""; for (String word : new String[] {WORDS})'
        ' s += BooleanUtils.toBoolean(word) + " " + BooleanUtils.toBooleanObject(word); return s; }',
        '"" + BooleanUtils.isTrue(null) + BooleanUtils.isNotFalse(null) + BooleanUtils.negate(null)',
        'ObjectUtils.defaultIfNull(null, "a") + ObjectUtils.toString(null) + ObjectUtils.toString(1f, "b")',
        '"" + ObjectUtils.compare(null, "a") + ObjectUtils.compare(null, "a", true) + ObjectUtils.compare("a", "d")',
        '"" + ObjectUtils.equals(1, 1L) + ObjectUtils.notEqual(null, null) + ObjectUtils.hashCode(null)',
        'RandomStringUtils.randomNumeric(9).matches("[0-9]{9}") + RandomStringUtils.random(3, "a")',
        "RandomStringUtils.randomAlphabetic(-1)",
        *map(caught, ('Validate.isTrue(false, "5% no")', 'Validate.notNull(null, "none")', "Validate.notNull(1)")),
        " + ".join(f'" " + DateUtils.add{unit}({MOMENT}, -13).getTime()' for unit in units),
        f"DateUtils.isSameDay({MOMENT}, new Date({MOMENT}.getTime() + DateUtils.MILLIS_PER_DAY))",
        f"DateFormatUtils.format({MOMENT}, {PATTERN}) + DateFormatUtils.formatUTC(5L, {PATTERN})",
        f'FastDateFormat.getInstance({PATTERN}, TimeZone.getTimeZone("Asia/Tokyo")).format({MOMENT})',
        "CharEncoding.UTF_16BE",
        *(
            f"{{ var n = new Mutable{name}({start}); n.increment(); n.add(Double.valueOf(2.5)); n.subtract(1);"
            f' return n + " " + n.hashCode() + n.intValue() + n.doubleValue() + n.compareTo(new Mutable{name}()); }}'
            for name, start in (("Int", "Integer.MAX_VALUE"), ("Long", "Long.MAX_VALUE"), ("Double", "1e7"))
        ),
        imports=f"{package}.* {package}.time.* {package}.mutable.*",
    )


def test_what_only_one_version_has(java):
    java.agree(
        'WordUtils.capitalizeFully(" ǆa BC\\td") + WordUtils.capitalize("a.b c", new char[] {\'.\'})',
        'WordUtils.uncapitalize("AB C") + WordUtils.capitalize(null)',
        '{ var map = new HashMap<Pair<String, Long>, Integer>(); for (String s : "z a q a".split(" "))'
        ' map.merge(Pair.of(s, 7L), 1, Integer::sum); return map + "" + new TreeMap<>(map).firstKey().getLeft(); }',
        '{ var pair = new MutablePair<>(1, 0.5f); pair.setLeft(2); return pair.setValue(1f) + "" + pair; }',
        'new ImmutablePair<>("a", null).equals(new AbstractMap.SimpleEntry<>("a", null))',
        'ImmutablePair.of(1, 2).right + "" + ObjectUtils.firstNonNull(null, 2) + ObjectUtils.isEmpty(List.of())',
        '{ try { Validate.validState(false, "%d%%", 5); } catch (Exception e) { return e.toString(); } return 0; }',
        imports="org.apache.commons.lang.WordUtils org.apache.commons.lang3.tuple.* org.apache.commons.lang3.*",
    )


PARTS = "Jan ma dec Sat GMT utc EST pdt am PM x 1 5 12 13 31 69 70 1999 2024 0530 (a(b)c) é"


@given(st.lists(st.sampled_from([*PARTS.split(), *"   ,/:+-."]), max_size=12).map("".join))
@example("Sat, 12 Aug 1995 13:30:00 GMT+0430 (x)")
@example("2/29/2024 12:05 am")
@example("1999/12/31 23:59:59")
@example("31-Dec-69 1:2:3 PST")
def test_dates_own_parser(java, text):
    java.function("String text", "new Date(text).getTime()").agree(text)


def test_odds_and_ends_of_hadoop(java, tmp_path):
    site = tmp_path / "my site.xml"
    site.write_text("<configuration><property><name>a</name><value>b</value></property></configuration>")
    java.agree(
        *(" + ".join(f"{one.java}.{key}" for key in one.rows) for one in extras.ENTRIES[1:]),
        '{ var bytes = java.nio.ByteBuffer.wrap("aé€😀".getBytes()); String s = "";'
        ' while (bytes.hasRemaining()) s += Text.bytesToCodePoint(bytes) + " "; return s; }',
        'org.apache.hadoop.util.StringUtils.format("%.1f %s", 0.25, 1f) + (org.apache.hadoop.util.Time.now() > 0)',
        f'{{ var conf = new Configuration(false); conf.addResource(new java.net.URL("{site.as_uri()}"));'
        ' return conf.get("a"); }',
        imports="org.apache.hadoop.io.Text org.apache.hadoop.conf.Configuration",
    )


def test_the_local_hosts_name_is_the_systems():
    assert net.InetAddress.get_local_host().get_host_name() == socket.gethostname()
