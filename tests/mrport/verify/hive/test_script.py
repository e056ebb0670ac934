"""Variables, statements, and what is refused."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrport.verify.hive.database import Database
from mrport.verify.hive.errors import Refused
from mrport.verify.hive.values import text

TABLE = "CREATE EXTERNAL TABLE t (a INT, s STRING) LOCATION '${in}';\n"


def test_arguments_options_and_set_become_variables(run, tmp_path):
    script = """SET hivevar:z = ${3}${4}; SET own=6;
        SELECT '${z}', '${a}', '${hiveconf:a}', '${hivevar:b}', ${hiveconf:c} + ${hiveconf:own}, '${d}'"""
    arguments = ["J", "-D", "a=x=y", "RED", "--hivevar", "b=", "--hiveconf", "c=1", "-Dd=4"]
    assert run(script, tmp_path, *arguments) == ["JRED\tx=y\tx=y\t\t7\t4"]


def test_a_value_is_pasted_in_as_hive_pastes_it(run, tmp_path):
    assert run("SELECT '${3}', ${4}", tmp_path, r"it\'s; -- \t«x»", "1 + 2") == ["it's; -- \t«x»\t3"]
    with pytest.raises(Refused, match="ends the statement"):
        run("SELECT ${3}", tmp_path, "1; SELECT 2")


def test_any_text_reaches_duckdb_unchanged():
    database = Database((), "")

    @settings(derandomize=True, deadline=None, database=None)
    @given(st.text() | st.text("'\\\0 a-"))
    def check(content):
        assert list(database.rows(f"SELECT {text(content)}")) == [(content,)]

    check()
    database.close()


def test_duckdb_has_no_files_and_cannot_be_given_them(tmp_path):
    (tmp_path / "f.csv").write_text("a\n1\n")
    database = Database((), "")
    for sql in (f"SELECT * FROM read_csv('{tmp_path}/f.csv')", "SET enable_external_access = true"):
        with pytest.raises(duckdb.Error, match=r"disabled|locked"):
            list(database.rows(sql))
    setting = "SELECT current_setting('autoinstall_known_extensions')"
    assert list(database.rows(setting)) == [(False,)]
    database.close()


def test_a_script_may_have_a_bom_crlf_and_comments(run, tmp_path):
    script = "\ufeff-- it's; ${unset}\r\nSELECT 0;;\r\n/* ; */ SELECT ';--', -- ;\r\n 2\r\n"
    assert run(script, tmp_path) == [";--\t2"]


def test_tables_made_from_queries_and_output_to_a_directory(run, folder):
    script = """CREATE DATABASE d; USE d; DROP TABLE IF EXISTS u;
        CREATE TABLE u AS SELECT a + 1 AS b, s FROM default.t;
        INSERT OVERWRITE DIRECTORY '${out}' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT * FROM u"""
    assert run(TABLE + script, folder({"f": b"1\x01x\n2"})) == ["2,x", "3,\\N"]


def test_a_select_does_not_replace_what_was_written_to_the_output(run, folder):
    script = "INSERT OVERWRITE DIRECTORY '${out}' SELECT s FROM t; SELECT count(*) FROM t"
    assert run(TABLE + script, folder({"f": b"1\x01x"})) == ["x"]


def test_a_table_may_lie_in_a_folder_that_the_user_names(run, folder, tmp_path):
    script = "CREATE EXTERNAL TABLE stop (w STRING) LOCATION '${3}'; SELECT * FROM stop"
    assert run(script, tmp_path, str(folder({"f": b"the"}, "stop"))) == ["the"]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("SELECT rand()", "the function rand is not supported"),
        ("SELECT substr(s) FROM t", "substr with 1 arguments"),
        ("SELECT * FROM read_csv('f')", "anything but a table"),
        ("SELECT * FROM `f.csv`", "no table f.csv"),
        ("SELECT nope FROM t", "no column nope here; the columns are: a, s"),
        ("SELECT a FROM t x JOIN t y", "a is ambiguous"),
        ("SELECT s, count(*) FROM t", "s is neither in GROUP BY"),
        ("SELECT s FROM t GROUP BY 1", "grouping by position"),
        ("SELECT TRANSFORM(s) USING 'cat' FROM t", "TRANSFORM"),
        ("SELECT s FROM t TABLESAMPLE(10 PERCENT)", "TABLESAMPLE"),
        ("SELECT * FROM t x JOIN t y USING (a)", "USING"),
        ("SELECT CAST(s AS TIMESTAMP) FROM t", "TIMESTAMP"),
        ("SELECT CAST(s AS CHAR(3)) FROM t", r"CHAR\(3\)"),
        ("SELECT CAST(s AS BOOLEAN) FROM t", "string to boolean"),
        ("SELECT split(s, ',') FROM t", "printing a column of type array<string>"),
        ("SELECT s RLIKE '(?<=a{1,2})b' FROM t", "look-behind requires fixed-width"),
        (r"SELECT s RLIKE '\\G' FROM t", r"the escape \\G"),
        ("SELECT a | 1 & 2 FROM t", "without parentheses"),
        ("SELECT 0x10", "0x10 is not a number"),
        ("SELECT 1 +", "cannot parse"),
        ("SELECT 'open", "a quote is not closed"),
        ("SELECT '${pip}'", "give it with -D pip=VALUE"),
        ("SELECT '${3}'", "given 2 arguments"),
        ("SELECT '${env:HOME}'", "cannot read the environment"),
        ("SELECT '${in}'", "only as a LOCATION"),
        ("SELECT " + " + ".join("1" * 3000), "nested too deeply"),
        ("SET hive.groupby.position.alias=true", "could change the answer"),
        ("ADD JAR udfs.jar", "ADD JAR"),
        ("LOAD DATA INPATH 'f' INTO TABLE t", "LOAD DATA"),
        ("INSERT INTO t SELECT * FROM t", "this statement"),
        ("INSERT OVERWRITE DIRECTORY 'elsewhere' SELECT 1", "can write only to"),
        ("CREATE TABLE u (a INT)", "needs a LOCATION"),
        ("CREATE TABLE u (a INT) LOCATION 'elsewhere'", "is not inside"),
        ("CREATE TABLE u (a INT) LOCATION '${in}/../x'", "is not inside"),
        ("CREATE TABLE u (a INT) STORED AS ORC LOCATION '${in}'", "ORC"),
        ("CREATE TABLE u (a INT) LOCATION '${in}' TBLPROPERTIES ('serialization.encoding'='GBK')", "encoding"),
    ],
    ids=lambda part: part[:40],
)
def test_a_refusal_has_a_name_and_a_line(prepare, statement, message):
    with pytest.raises(Refused, match=rf"^q\.hql:3: .*{message}"):
        prepare(f"{TABLE}-- A comment.\n{statement};\nSELECT 1")


def test_the_line_is_that_of_the_construct(prepare):
    with pytest.raises(Refused, match=r"^q\.hql:5: the function soundex"):
        prepare(TABLE + "SELECT a, /* one\ntwo */\n  upper(\n    soundex(s))\nFROM t")


def test_a_script_needs_a_select(prepare):
    with pytest.raises(Refused, match="no SELECT"):
        prepare(TABLE)


def test_scripts_that_grow_without_end_are_refused(prepare):
    with pytest.raises(Refused, match="without end"):
        prepare("SELECT '${a}'", "-D", "a=${a}${a}")
    views = "".join(f"CREATE VIEW t{'x' * (n + 1)} AS SELECT p.a FROM t{'x' * n} p, t{'x' * n} q;" for n in range(40))
    with pytest.raises(Refused, match="too large"):
        prepare(TABLE + views)
