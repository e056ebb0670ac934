"""`mrport port` from Java to Python: the files that it writes, and what it refuses."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mrport.cli.app import app

EXAMPLES = Path(__file__).parents[3] / "examples"
OLD = (EXAMPLES / "word_count/java/OldApi.java").read_text()


@pytest.fixture
def port(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["port", *map(str, arguments)])


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def driver(name, code, head=""):
    return f"{head} public class {name} {{ public static void main(String[] args) {{ {code}; }} }}"


def output_of(script):
    return subprocess.run([sys.executable, script], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_files_that_go_together_share_a_folder_and_others_keep_theirs(port):
    save(
        {
            "src/shop/jobs/FirstVisit.java": driver(
                "FirstVisit", "System.out.print(shop.util.Days.WEEK)", "package shop.jobs;"
            ),
            "src/shop/util/Days.java": "package shop.util; public class Days { public static int WEEK = 7; }",
            "src/other/FirstVisit.java": driver("FirstVisit", "System.out.print(2)", "package other;"),
            "src/pom.xml": "<project/>",
        }
    )
    assert port("src", "-o", "py").exit_code == 0
    assert listing("py") == ["other/first_visit.py", "shop/days.py", "shop/first_visit.py"]
    assert [output_of(f"py/{folder}/first_visit.py") for folder in ("shop", "other")] == ["7", "2"]


def test_a_resource_that_the_job_names_goes_with_it(port):
    code = 'var conf = new org.apache.hadoop.conf.Configuration(); conf.addResource("shop.xml"); '
    setting = "<configuration><property><name>a</name><value>b</value></property></configuration>"
    save(
        {
            "src/main/java/Shop.java": driver("Shop", code + 'System.out.print(conf.get("a"))'),
            "src/main/resources/shop.xml": setting,
            "src/main/resources/unused.xml": setting,
        }
    )
    assert port("src/main/java/Shop.java", "-o", "py").exit_code == 0
    assert listing("py") == ["shop.py", "shop.xml"]
    assert output_of("py/shop.py") == "b"


@pytest.mark.parametrize(("options", "package"), [([], "mapreduce"), (["--api", "keep"], "mapred")])
def test_old_api_java_comes_out_in_the_new_api_unless_it_is_kept(port, options, package):
    save({"OldApi.java": OLD})
    assert port("OldApi.java", "-o", "py", *options).exit_code == 0
    text = Path("py/old_api.py").read_text()
    assert {line.split()[1] for line in text.splitlines() if line.startswith("from mapred")} == {package}
    assert "How often each word occurs." in text


def test_what_the_rewrite_refuses_is_shown_at_the_java_line(port):
    save({"OldApi.java": OLD.replace("JobClient.runJob(conf);", "System.out.print(Reporter.NULL);")})
    (finding,) = json.loads(port("OldApi.java", "-o", "py", "--json").stdout)["findings"]
    assert (finding["file"], finding["line"]) == ("OldApi.java", OLD[: OLD.index("JobClient.runJob")].count("\n") + 1)
    assert "--api keep" in finding["remedy"]
    assert not Path("py").exists()


def test_one_refusal_stops_a_tree_but_not_another_of_its_drivers(port):
    save({"src/Good.java": driver("Good", ""), "src/Bad.java": driver("Bad", "new Thread().start()")})
    refused = port("src", "-o", "py")
    assert (refused.exit_code, "src/Bad.java:1: " in refused.stdout, Path("py").exists()) == (1, True, False)
    assert port("src", "-o", "py", "--main", "Good").exit_code == 0
    assert listing("py") == ["good.py"]


def test_the_diff_makes_new_files(port):
    save({"FirstVisit.java": driver("FirstVisit", "")})
    assert port("FirstVisit.java", "--diff").stdout.startswith("--- /dev/null\n+++ b/first_visit.py\n")


def test_a_python_file_that_is_there_is_never_overwritten(port):
    save({"FirstVisit.java": driver("FirstVisit", ""), "py/first_visit.py": "mine"})
    assert port("FirstVisit.java", "-o", "py").exit_code == 2
    assert Path("py/first_visit.py").read_text() == "mine"


def test_a_tree_with_python_jobs_says_that_its_java_is_only_copied(port):
    result = port(EXAMPLES / "word_count", "-o", "py")
    assert "copied and not translated" in result.stdout
    assert Path("py/java/OldApi.java").read_text() == OLD
