"""XML configuration. What loads was observed on Hadoop 3.5.0; what is refused, Hadoop may load."""

import codecs
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrcore.conf import Configuration, configuration
from mrcore.conf.values import TimeUnit
from mrcore.errors import IOException
from mrcore.io import DataInputBuffer, DataOutputBuffer

XI = "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'>{}</configuration>"


def document(body, name="a"):
    return f"<configuration><property><name>{name}</name>{body}</property></configuration>"


def loaded(*resources):
    conf = Configuration(False)
    for resource in resources:
        conf.add_resource(io.StringIO(resource) if isinstance(resource, str) else resource)
    return conf


ONE, TWO = document("<value>1</value>"), document("<value>2</value>")


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        ([ONE, TWO], "2"),
        ([ONE, document("<value></value>")], "1"),
        ([document("<value> 1\n</value>", name=" a\n")], " 1\n"),
        ([document("<value>1</value><final> true </final>"), TWO], "2"),
        ([document("<final>true</final>"), TWO], None),
        (["<configuration><property name='a' value='1' final='true'/></configuration>", TWO], "1"),
        ([f"<configuration>{document('<value>1<!--c-->2<![CDATA[<]]></value>')}</configuration>"], "12<"),
        (["<!DOCTYPE configuration [<!ENTITY e 'E'>]>" + document("<value>&e;</value>")], "E"),
    ],
)
def test_what_resources_give(texts, value):
    assert loaded(*texts).get("a") == value


@pytest.mark.parametrize("encode", [lambda text: codecs.BOM_UTF8 + text.encode(), lambda text: text.encode("utf-16")])
def test_a_file_saved_on_windows(tmp_path, encode):
    (tmp_path / "my conf.xml").write_bytes(encode(document("\r\n<value>é</value>\r\n")))
    assert loaded(tmp_path / "my conf.xml").get("a") == "é"


LAUGHS = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))


@pytest.mark.parametrize(
    ("declarations", "value", "message"),
    [
        ("[<!ENTITY e SYSTEM 'SECRET'>]", "&e;", "outside of the file"),
        ("[<!ENTITY % e SYSTEM 'SECRET'> %e;]", "x", "outside of the file"),
        ("SYSTEM 'SECRET'", "&e;", "outside of the file"),
        (f"[<!ENTITY e0 'ha'>{LAUGHS}]", "&e9;", "built from other entities"),
        ("[<!ENTITY e0 'ha'><!ENTITY e '&#38;e0;'>]", "&e;", "built from other entities"),
        (f"[<!ENTITY e '{'x' * 50_000}'>]", "&e;" * 50_000, "its text would be over"),
        ("", "<", "line 1, column"),
    ],
    ids=range(7),
)
def test_what_is_refused(tmp_path, declarations, value, message):
    (secret := tmp_path / "secret").write_text("<!ENTITY e 'secret'>")
    doctype = f"<!DOCTYPE configuration {declarations}>".replace("SECRET", secret.as_uri())
    (tmp_path / "bad.xml").write_text(doctype + document(f"<value>{value}</value>"))
    with pytest.raises(IOException, match=f"bad.xml is not a usable .*{message}"):
        loaded(tmp_path / "bad.xml")


def test_includes_within_the_folder_are_followed(tmp_path):
    (tmp_path / "one.xml").write_text(ONE)
    fallback = f"<xi:include href='no.xml'><xi:fallback>{document('<value>2</value>', 'b')}</xi:fallback></xi:include>"
    (tmp_path / "main.xml").write_text(XI.format(f"<xi:include href='one.xml'/>{fallback}"))
    assert dict(loaded(tmp_path / "main.xml")) == {"a": "1", "b": "2"}


@pytest.mark.parametrize(
    ("target", "message"), [("../one.xml", "own folder"), ("no.xml", "does not exist"), ("main.xml", "includes itself")]
)
def test_other_includes_are_refused(tmp_path, target, message):
    (tmp_path / "one.xml").write_text(ONE)
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/main.xml").write_text(XI.format(f"<xi:include href='{target}'/>"))
    with pytest.raises(IOException, match=message):
        loaded(tmp_path / "conf/main.xml")


def test_a_default_resource_lies_below_all_else(tmp_path, monkeypatch):
    monkeypatch.setattr(configuration, "_default_resources", {})
    monkeypatch.setattr(configuration, "_with_defaults", set())
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "site.xml").write_text(ONE)
    earlier, with_own, with_set = Configuration(), Configuration(), Configuration()
    with_own.add_resource(io.StringIO(TWO))
    with_set.set("a", "3")
    Configuration.add_default_resource("site.xml")
    confs = earlier, Configuration(), with_own, with_set, Configuration(False)
    assert [conf.get("a") for conf in confs] == ["1", "1", "2", "3", None]
    assert earlier.get_property_sources("a") == [str(tmp_path / "site.xml")]


def test_reloading(tmp_path):
    (tmp_path / "c.xml").write_text(ONE)
    conf = loaded(tmp_path / "c.xml")
    (tmp_path / "c.xml").write_text(TWO)
    conf.reload_configuration()
    assert conf.get("a") == "2"


def test_what_is_written():
    conf = Configuration(False)
    conf.add_resource(io.StringIO(document("<value>1&amp;</value><final>true</final>")), "first")
    conf.set("b", "${a}\r")
    conf.write_xml(xml := io.StringIO())
    assert xml.getvalue().split("\n")[1:] == [
        "<property><name>a</name><value>1&amp;</value><final>true</final><source>first</source></property>",
        "<property><name>b</name><value>${a}&#13;</value><final>false</final><source>programmatically</source></property>",
        "</configuration>",
    ]
    Configuration.dump_configuration(conf, dump := io.StringIO())
    expected = {"key": "b", "value": "1&\r", "isFinal": False, "resource": "programmatically"}
    assert json.loads(dump.getvalue())["properties"][1] == expected


@given(st.text(min_size=1))
def test_what_is_written_is_read_back_or_refused(value):
    conf = Configuration(False)
    conf.set("a", value)
    try:
        conf.write_xml(xml := io.BytesIO())
    except IOException:
        assert not value.isprintable()
    else:
        assert loaded(io.BytesIO(xml.getvalue())).get_raw("a") == value


@given(st.integers(0, len(ONE)), st.integers(0, 9), st.binary(max_size=4))
def test_damage_raises_only_an_io_exception(at, length, noise):
    try:
        conf = loaded(io.BytesIO(ONE.encode()[:at] + noise + ONE.encode()[at + length :]))
    except IOException as error:
        assert "is not a usable configuration file" in str(error)
    else:
        assert conf.size() <= 1


def test_as_a_writable():
    from_hadoop = bytes.fromhex(
        "010161016200000001000000241f8b08000000000000ff2b28ca4f2f4acccd4d2cc94c4eccc9a904000b83193310000000"
    )
    (conf := Configuration()).read_fields(DataInputBuffer(from_hadoop))
    conf.write(out := DataOutputBuffer())
    (again := Configuration()).read_fields(DataInputBuffer(out.get_data()))
    assert dict(conf) == dict(again) == {"a": "b"}


def test_durations_and_ranges():
    conf = Configuration()
    conf.set("t", "90s")
    conf.set_time_duration("v", 3, TimeUnit.MINUTES)
    assert (conf.get_time_duration("t", 0, TimeUnit.MINUTES), conf.get("v")) == (1, "3m")
    assert conf.get_time_duration("unset", 1500, TimeUnit.MILLISECONDS, TimeUnit.SECONDS) == 1
    assert str(conf.get_range("unset", "2-3,5,7-")) == "2-3,5-5,7-2147483647"


def test_a_classpath_address_names_nothing():
    conf = Configuration(False)
    conf.add_resource("classpath:/hadoop/core-site.xml")
    assert not list(conf)
