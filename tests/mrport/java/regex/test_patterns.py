import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrport.java.lang import Unsupported
from mrport.java.regex import Pattern

ATOMS = [*"aabbAé😀 ,-]}.^$", *(f"\\{letter}" for letter in "dwWsSbBRAzZnhv1.")]
ATOMS += [r"\p{L}", r"\P{Lu}", r"\p{Lower}", r"\p{IsLatin}", r"\Qa.\E", r"\x61", r"\0141"]
MEMBERS = [*"abA-^]é😀", "a-c", r"\d", r"\W", r"\p{L}", "&&", "[^b]", r"\]", "à-ÿ"]
COUNTS = st.sampled_from(["", "", "", "*", "+", "?", "{2}", "{1,2}", "*?", "+?", "++"])
OPENINGS = st.sampled_from(["", "", "?:", "?=", "?!", "?<=", "?<!", "?>", "?<n>", "?i:"])
CLASSES = st.lists(st.sampled_from(MEMBERS), min_size=1, max_size=3).map(lambda members: f"[{''.join(members)}]")


def alternatives(atoms):
    sequences = st.lists(st.builds("{}{}".format, atoms, COUNTS), max_size=3).map("".join)
    return st.lists(sequences, min_size=1, max_size=2).map("|".join)


PLAIN = st.sampled_from(ATOMS) | CLASSES
PATTERNS = alternatives(PLAIN | st.builds("({}{})".format, OPENINGS, alternatives(PLAIN)))
FLAGS = st.sampled_from([0, 0, 0, 1, 2, 4, 8, 9, 16, 32, 66, 256])
SUBJECTS = st.text("ab", max_size=5) | st.text("abA ,\n\r1_éÉ😀\u0301²\U0001d41a", max_size=5)
EVERYTHING = """{ var p = Pattern.compile(r, flags); var m = p.matcher(s); String o = "" + m.matches() + m.lookingAt();
    for (m.reset(); m.find();) for (int g = 0; g <= m.groupCount(); g++) o += " " + m.start(g) + m.group(g) + m.end(g);
    return o + String.join("|", p.split(s)) + p.split(s, 2).length + m.replaceAll("<$0>") + m.replaceFirst("x")
        + s.replaceAll(r, "") + s.matches(r); }"""


@settings(max_examples=max(settings().max_examples, 300))
@given(PATTERNS, FLAGS, SUBJECTS)
def test_a_pattern_matches_as_in_java_or_is_refused(java, pattern, flags, subject):
    with contextlib.suppress(Unsupported):
        java.function("String r, int flags, String s", EVERYTHING).agree(pattern, flags, subject)


@given(st.text("$\\{}n012a", max_size=5), st.sampled_from(["ab", "c", "b"]))
def test_replacements(java, replacement, subject):
    code = '{ try { return s.replaceAll("(?<n>a)?(b)", r); } catch (RuntimeException e) { return "" + e; } }'
    java.function("String r, String s", code).agree(replacement, subject)


def test_patterns_that_jobs_use(java):
    matcher = '{{ var m = Pattern.compile("(?<x>[a-z])(\\\\d)?").matcher("😀a1 b"); {} }}'.format
    java.agree(
        r'"a,\"b,c\",d".split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1)',
        r'"http://a.bc/d/e".matches("^(https?://)?([\\da-z.-]+)\\.([a-z.]{2,6})([/\\w .-]*)*/?$")',
        r'"Hi, wörld!❤️ 😀".replaceAll("[^\\p{L}\\p{Nd}\\s]+|\\bhi\\b", "")',
        r'"a中b".replaceAll("[\\u4e00-\\u9fa5]|\\p{InGreek}|[\\p{Punct}&&[^-]]", "")',
        '"a.b".split(Pattern.quote("."))',
        '"a".replaceAll("a", Matcher.quoteReplacement("$1"))',
        '"a".split("*")',
        matcher("return m.group();"),
        matcher('m.find(); return m.group("x") + m.start("x") + m.group(3);'),
        matcher("return m.find(4) + m.group(2) + m.start(2) + m.find() + m.find();"),
        matcher('m.region(3, 6); m.find(); return m.start() + " " + m.regionEnd();'),
        matcher('var b = new StringBuffer(); while (m.find()) m.appendReplacement(b, "$2"); return m.appendTail(b);'),
        matcher("return m.replaceAll(r -> r.group().toUpperCase()) + m.reset().results().count();"),
    )


def test_a_constant_pattern_that_cannot_be_translated_is_refused_before_the_job_starts(java):
    reasons = java.refusals(r'"a".split("\\Ga")', 'Pattern.compile("(?<=a{1,2})b")')
    assert ["is not supported" in reason for reason in reasons] == [True, True]


def test_a_group_that_java_may_fill_differently_cannot_be_read():
    matcher = Pattern("(?:.(a))+.a").matcher("abaaa")
    assert matcher.find()
    assert matcher.group() == "baaa"
    with pytest.raises(Unsupported, match="group 1"):
        matcher.group(1)
