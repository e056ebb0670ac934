from hypothesis import given
from hypothesis import strategies as st

from mrcore.io import Text
from mrcore.utf16 import joined

LETTERS = "aAbiI ,\t\n\r\0\x1c\x85\xa0\u2003éÉßÿµ\u0130\u0131\u01c5\u212a\uff5e😀\U00010400\U00010428"
TEXT = (st.text("ab, ", max_size=6) | st.lists(st.sampled_from([*LETTERS, "\ud83d", "\ude00"]), max_size=6)).map(
    lambda chars: joined("".join(chars))
)
PLACE = st.integers(-2, 7)


@given(TEXT)
def test_one_string(sweep, s):
    calls = """length() isEmpty() isBlank() trim() strip() stripLeading() stripTrailing() toLowerCase() hashCode()
        toUpperCase() toUpperCase(Locale.ROOT) toCharArray().length chars().sum() codePoints().count() intern()
        lines().count() stripIndent() startsWith("a") endsWith("b") contains(",") equals("a") replace("a","bb")
        replace('a','b') replace("","-") indexOf('a') lastIndexOf('a') indexOf(0x1F600) indexOf(0xDE00)"""
    splits = ['","', '",", -1', '",", 2', '", "', r'"\\t"', '"[,]"', '""', r'"\\s+"', '"|"', r'"\\W"']
    sweep(
        "String s",
        *(f"s.{call}" for call in calls.split()),
        *(f"Arrays.toString(s.split({given})) + s.split({given}).length" for given in splits),
        "new String(s.toCharArray()).equals(s)",
        "new StringBuilder(s).reverse()",
    ).agree(s)


@given(TEXT, TEXT, PLACE, PLACE)
def test_two_strings_and_places(sweep, s, t, i, j):
    calls = """charAt(i) substring(i) substring(i,j) indexOf(t) indexOf(t,i) lastIndexOf(t) lastIndexOf(t,i) contains(t)
        startsWith(t) startsWith(t,i) endsWith(t) equals(t) equalsIgnoreCase(t) compareTo(t) concat(t) repeat(i)
        replace(t,"x") regionMatches(i,t,j,2) regionMatches(i,t,0,j) codePointAt(i) codePointBefore(i) indent(i)
        codePointCount(i,j) offsetByCodePoints(i,j) contentEquals(t) subSequence(i,j)"""
    sweep(
        "String s, String t, int i, int j",
        *(f"s.{call}" for call in calls.split()),
        "String.join(t, s, null, s)",
        "new String(s.toCharArray(), i, j)",
    ).agree(s, t, i, j)


@given(st.text(LETTERS, max_size=3), st.text(LETTERS, max_size=3))
def test_order_that_ignores_case(sweep, s, t):
    sweep("String s, String t", "s.compareToIgnoreCase(t)", "s.regionMatches(true, 0, t, 0, 2)").agree(s, t)


@given(TEXT, TEXT, PLACE, PLACE)
def test_builder(sweep, s, t, i, j):
    calls = """insert(i,t) insert(i,1.1f) delete(i,j) deleteCharAt(i) replace(i,j,t) charAt(i) substring(i,j) length()
        indexOf(t,i) lastIndexOf(t) append(t,i,j) append(t.toCharArray()) append(1e7).append(true) reverse()"""
    built = "new StringBuilder(s).append(t).append('c')"
    sweep("String s, String t, int i, int j", *(f"{built}.{call}" for call in calls.split())).agree(s, t, i, j)


@given(st.lists(st.sampled_from([0, 65, 0x80, 0xBF, 0xC3, 0xD8, 0xDC, 0xE0, 0xED, 0xF0, 0xFE, 0xFF]), max_size=6), TEXT)
def test_charsets(sweep, data, s):
    names = ["UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16BE", "UTF-16LE", "Cp1252"]
    sweep(
        "byte[] data, String s",
        *(f'new String(data, Charset.forName("{name}"))' for name in names),
        *(f'Arrays.toString(s.getBytes(Charset.forName("{name}")))' for name in names),
        "new String(data) + Arrays.toString(s.getBytes())",
    ).agree(bytes(data), s)


@given(st.integers(0, 0x250) | st.integers(-1, 0x110000))
def test_characters(sweep, code):
    tests = """Letter Digit LetterOrDigit Alphabetic LowerCase UpperCase TitleCase Whitespace SpaceChar ISOControl
        Defined JavaIdentifierStart JavaIdentifierPart Mirrored Ideographic"""
    names = [*(f"is{name}" for name in tests.split()), "toLowerCase", "toUpperCase", "toTitleCase", "getType"]
    calls = (f"Character.{name}({given})" for name in [*names, "getNumericValue"] for given in ("c", "(char) c"))
    sweep("int c", *calls, "Character.digit(c, 16)", "Character.toString(c)").agree(code)


def test_nulls_and_the_rest(java):
    null = "{{ String s = null; return {}; }}".format
    java.agree(
        *map(null, ['s.equals("a")', '"a".equals(s)', '"a".equalsIgnoreCase(s)', "s.length()", "s.isEmpty()"]),
        *map(null, ['"a".contains(s)', '"a".indexOf(s)', '"a".compareTo(s)', '"a".split(s)', 's.split(",")']),
        *map(null, ["s.trim()", "s.toString()", "new String(s)", "new StringBuilder(s)", "String.valueOf(s)"]),
        *map(null, ["new StringBuilder().append(s)", '"a".concat(s)', '"a".startsWith(s)', 's.contains("a")']),
        "\"a\".equals((Object) 'a')",
        '"ΟΔΟΣ ΟΔΟΣ. Σ".toLowerCase()',
        r'"a\\tb\\101\\s".translateEscapes()',
        "{ var b = new StringBuffer(\"abc\"); b.setLength(2); b.setCharAt(0, 'x'); b.setLength(3); return b; }",
        '{ var b = new StringBuilder(); for (char c : "😀".toCharArray()) b.append(c); return b + ""; }',
        '{ CharSequence c = new StringBuilder("a😀"); return c.length() + "" + c.charAt(0) + c.subSequence(1, 3); }',
        '{ char[] c = new char[4]; "abc".getChars(1, 3, c, 1); return String.valueOf(c); }',
        'new String("中文⊕♁".getBytes("GBK"), "gbk") + StandardCharsets.UTF_8 + Charset.defaultCharset().name()',
    )


def test_text_joins_surrogates_and_replaces_lone_ones():
    assert Text("\ud83d" + "\ude00" + "\ude00").get_bytes() == "😀?".encode()


def test_splitting_at_blanks_and_classes(java):
    split = java.function("String text, String pattern", "text.split(pattern)")
    for text in ("", " ", "\t a  b ", "a\x1cb\x0bc", "a\xa0b\u2003c d", "é ,b,,", ",", "\na"):
        for pattern in (r"\s+", r"\s", "[ ,]+", r"\W+"):
            split.agree(text, pattern)
