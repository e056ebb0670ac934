"""Each expected answer was observed on Hadoop 3.5.0."""

import types

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrcore.io import Text
from mrcore.util import GenericOptionsParser, ProgramDriver, ReflectionUtils, StringUtils


@pytest.mark.parametrize(
    ("method", "arguments", "expected"),
    [
        ("split", ["a,b\\,c,,d,,"], ["a", "b\\,c", "", "d"]),
        ("split", ["a,,b,,", ","], ["a", "", "b"]),
        ("split", ["", ","], [""]),
        ("split", [""], []),
        ("split", [",", ","], []),
        ("escape_string", ["a,b\\"], "a\\,b\\\\"),
        ("format_time", [3723000], "1hrs, 2mins, 3sec"),
        ("format_time", [3600000], "1hrs, 0sec"),
        ("format_percent", [0.12345, 2], "12.35%"),
        ("byte_desc", [1536], "1.50 KB"),
        ("byte_desc", [1024], "1 KB"),
        ("byte_desc", [5], "5 B"),
        ("byte_desc", [1048575], "1.00 MB"),
        ("human_readable_int", [1536], "1.5 K"),
        ("human_readable_int", [5], "5"),
        ("limit_decimal_to2", [1.005], "1.01"),
        ("camelize", ["aB_cD e"], "AbCd e"),
        ("escape_html", ["a  <b>&\"'"], "a &nbsp;&lt;b&gt;&amp;&quot;'"),
        ("simple_hostname", ["a.b.c"], "a"),
        ("simple_hostname", ["1.2.3.4"], "1.2.3.4"),
    ],
)
def test_string_utils(method, arguments, expected):
    assert getattr(StringUtils, method)(*arguments) == expected


@pytest.mark.parametrize("text", ["a,b", "a\\b"])
def test_a_bare_special_character_is_not_unescaped(text):
    with pytest.raises(ValueError, match=r"unescaped .* at 1"):
        StringUtils.un_escape_string(text)


@given(st.lists(st.text("a,\\\n", min_size=1)))
def test_escaped_fields_survive_joining_and_splitting(fields):
    line = StringUtils.join(",", map(StringUtils.escape_string, fields))
    assert [StringUtils.un_escape_string(field) for field in StringUtils.split(line)] == fields


def test_program_driver(capsys):
    driver, calls = ProgramDriver(), []
    driver.add_class("p", types.SimpleNamespace(main=calls.append), "desc")
    assert [driver.run(["p", "x"]), driver.run(["q"])] == [0, -1]
    assert calls == [["x"]]
    assert capsys.readouterr().out == "Unknown program 'q' chosen.\nValid program names are:\n  p: desc\n"


@pytest.mark.parametrize("target", [None, Text("old")])
def test_copy_fills_its_target_or_makes_one(target):
    source = Text("new")
    made = ReflectionUtils.copy(None, source, target)
    source.set("changed")
    assert made == Text("new")
    assert target is None or made is target


@pytest.mark.parametrize(
    ("words", "remaining", "value"),
    [
        ("in -Dk=v out", "in -D k=v out", None),
        ("in -x -Dk=v", "in -x -Dk=v", None),
        ("in -- -Dk=v -- a", "in -Dk=v a", None),
        ("in -conf=a --D=b --Dk=v -Dz=1", "in -conf a --D b --Dk=v -Dz=1", None),
        ("-D=k=v in", "in", "v"),
        ("-Dk=v -- -Da=b -- c", "-Da=b c", "v"),
    ],
)
def test_options_are_split_even_among_the_jobs_own_words(words, remaining, value):
    parser = GenericOptionsParser(words.split())
    assert (parser.get_remaining_args(), parser.get_configuration().get("k")) == (remaining.split(), value)
