"""Logging, and commons-lang's members that take objects."""

import pickle

import pytest

from mrport.java.logging import Level, fill, get_logger


def test_a_message_goes_to_standard_error_as_it_is(capsys):
    log = pickle.loads(pickle.dumps(get_logger("a.B")))
    log.info("5% of %s", ValueError("why"))
    log.debug("hidden")
    log.warning(fill("{} and {}", 1.0, None, True))
    assert capsys.readouterr() == ("", "INFO a.B: 5% of %s\nValueError: why\nWARN a.B: 1.0 and null true\n")
    assert not log.is_enabled_for(Level.DEBUG)


def test_accents_are_stripped_from_every_letter(java):
    code = "org.apache.commons.lang3.StringUtils.stripAccents(text)"
    java.function("String text", code).agree("".join(map(chr, range(0x2500))))


def test_each_library_logs(java):
    java.agree(
        '{ var log = java.util.logging.Logger.getLogger("a"); log.severe("%"); log.fine(() -> "x");'
        ' log.log(java.util.logging.Level.INFO, "{0}", 1); return log.getName(); }',
        '{ var log = org.slf4j.LoggerFactory.getLogger("a"); log.trace("{} {}", 1, 2); return log.isTraceEnabled(); }',
        "{ var log = org.apache.commons.logging.LogFactory.getLog(Cases.class);"
        " log.trace(1, new Exception()); return 0; }",
        '{ var log = org.apache.log4j.Logger.getLogger("b"); log.trace("x");'
        ' return org.apache.log4j.Level.toLevel("warn"); }',
    )


@pytest.mark.parametrize("package", ["org.apache.commons.lang", "org.apache.commons.lang3"])
def test_commons(java, package):
    java.agree(
        "StringUtils.join(Arrays.asList(1, null, 2.5f), \", \") + StringUtils.join(new Object[] {1L, 'c'}, '-')",
        'StringUtils.join(List.of("a", "b").iterator(), "") + StringUtils.join(new String[] {"a", "b"}, "/", 1, 2)',
        "ArrayUtils.toPrimitive(new Integer[] {1, null}, 7)",
        "ArrayUtils.toPrimitive(new Long[] {1L, null})",
        'ArrayUtils.toString(new String[][] {{"a", null}}) + ArrayUtils.contains(new Long[] {1L}, 1)',
        'ArrayUtils.addAll(new String[] {"a"}, new String[] {"b"})',
        "new HashCodeBuilder(3, 5).append(-1L).append(true).append('c').append(0.5f).append(0.1).append(\"s\")"
        ".append((Object) null).append(new int[] {1, 2}).append((byte) -1).append(List.of(1)).toHashCode()",
        'new EqualsBuilder().append(1, 1).append("a", "a").append(0.0, -0.0).isEquals()',
        'new CompareToBuilder().append(1, 1).append("a", "d").toComparison()',
        "new CompareToBuilder().append('a', 'd').toComparison()",
        "new CompareToBuilder().append((short) 1, (short) 9).toComparison()",
        "new CompareToBuilder().append((byte) 1, (byte) 9).toComparison()",
        'new CompareToBuilder().append(true, true).append(null, "d").toComparison()',
        imports=f"{package}.* {package}.builder.*",
    )
