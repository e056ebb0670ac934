"""How the Python reads."""

import ast
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrport.port.java import Tree, load_program
from mrport.port.java.translate import translate
from mrport.port.java.translate.declarations.formatting import formatted
from mrport.port.java.translate.declarations.unparsing import Expressions
from mrport.port.java.translate.porting import translated

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[5] / "examples"


def translation(folder, java):
    (folder / "Job.java").write_bytes(dedent(java).encode())
    return translate(Tree(folder / "Job.java").units, None)


def module(folder, java):
    result = translation(folder, java)
    assert not result.findings, "\n".join(map(str, result.findings))
    return result.modules[0]


def loaded(folder, java):
    names = {}
    exec(module(folder, java).text.encode(), names)
    return names


@pytest.fixture(scope="module")
def pairs():
    made = (one for unit in Tree(HERE / "pairs").units for one in translate([unit], None).modules)
    return formatted({one.name: one.text for one in made})


@pytest.mark.parametrize("expected", sorted((HERE / "pairs").glob("*.txt")), ids=lambda path: path.stem)
def test_pairs(pairs, expected):
    assert pairs[expected.stem] == expected.read_text("utf-8")


def test_the_old_examples_reach_the_new_api_and_ruff_finds_no_fault(tmp_path, pairs):
    texts = {f"pairs/{name}.py": text for name, text in pairs.items()}
    for name in ("word_count", "secondary_sort", "reduce_join"):
        result = translated(load_program(EXAMPLES / name / "java", main="OldApi"))
        assert not result.findings
        texts |= formatted({f"{name}/{module}.py": text for module, text in result.texts.items()})
    for name, text in texts.items():
        assert "from mapred " not in text and "noqa" not in text and "class OldApi" not in text
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    ruff = [
        sys.executable,
        "-m",
        "ruff",
        "--isolated",
        "--config",
        "target-version = 'py311'",
    ]
    for words in (
        ["format", "--check"],
        ["check"],
        ["check", "--select", "E,F,W,I,B,UP,SIM,C4,RUF,PIE,RET", "--ignore", "E501"],
    ):
        done = subprocess.run([*ruff, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_a_rule_that_would_change_the_code_is_waived(tmp_path):
    java = "class Job { static double most(double a, double b) { if (b >= a) a = b; return a; } }"
    text = formatted({"job": module(tmp_path, java).text})["job"]
    assert "if b >= a:  # noqa: PLR1730\n" in text and text.count("noqa") == 1


def test_lines_lead_back_to_the_java(tmp_path):
    made = module(tmp_path, "class Job {\n static int f(int a) {\n\n  a += 1;\n  // why\n  return 7 / a;\n }\n}")
    lines = dict(zip((line.split()[0] if line else "" for line in made.text.splitlines()), made.lines, strict=True))
    assert (lines["def"], lines["a"], lines["return"]) == (2, 4, 6)


def test_comments_stay_comments(tmp_path):
    names = loaded(
        tmp_path,
        '''\
        // -*- coding: utf-16 -*-
        /** Ends in a quote, and has """, \\N{x} and C:\\new\\ "*/
        class Job { // a\x0cb\x85c\u2028raise SystemExit
            /* one\rraise SystemExit */
            /** \\*/
            static int f() { return 1; /* """ */ }
        }
        ''',
    )
    assert names["f"]() == 1
    assert names["__doc__"].strip() == 'Ends in a quote, and has """, \\N{x} and C:\\new\\ "'
    assert names["f"].__doc__ == "\\"


@settings(max_examples=60)
@given(st.text(st.characters() | st.sampled_from("\"'\\{}#\n\ud800")), st.text("\"'\\{}#a", max_size=3))
def test_text_stays_text(text, key):
    field = ast.FormattedValue(ast.Subscript(ast.Name("table"), ast.Constant(key)), -1, None)
    nested = ast.FormattedValue(ast.JoinedStr([ast.Constant(text), field]), -1, None)
    written = Expressions({}).text(ast.Tuple([ast.Constant(text), ast.JoinedStr([ast.Constant(text), field, nested])]))
    assert eval(written.encode(), {"table": {key: "x"}}) == (text, f"{text}x{text}x")


def test_long_chains(tmp_path):
    branches = " else ".join(f"if (n == {n}) found = {2 * n};" for n in range(4000))
    names = loaded(
        tmp_path,
        f"""class Job {{
            static int pick(int n) {{ int found; {branches} else found = -1; return found; }}
            static String join(String s) {{ return {" + ".join(["s"] * 1200)}; }}
            static double sum(double d) {{ return {" + ".join(["d"] * 1200)}; }}
        }}""",
    )
    assert [names["pick"](n) for n in (0, 499, 500, 3999, 4000)] == [0, 998, 1000, 7998, -1]
    assert (names["join"]("a"), names["sum"](1.0)) == ("a" * 1200, 1200.0)


def test_what_python_cannot_compile_is_refused_at_its_line(tmp_path):
    loops = "".join(f"for (String s{n} : all)\n" for n in range(30))
    (finding,) = translation(tmp_path, f"class Job {{ static void f(String[] all) {{\n{loops} f(all); }} }}").findings
    assert "Python cannot compile" in finding.reason and finding.line > 20
