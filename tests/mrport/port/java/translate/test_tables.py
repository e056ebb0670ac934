"""Every entry of the library's tables must speak of real Java, and of Python that exists."""

import functools
import importlib
import pkgutil
import re
from collections import Counter

import pytest

from mrport.port.java import library as java
from mrport.port.java.model import CONSTRUCTOR, Method
from mrport.port.java.translate import library
from mrport.port.java.translate.bodies.templates import parsed
from mrport.port.java.translate.declarations.symbols import imported
from mrport.port.java.translate.rows import Operand, Refusal, Row, Use

SENTENCE = re.compile(r"([A-Z`]|mrport\b).*[^.]\.")
TABLES = {
    found.name.removeprefix(f"{library.__name__}."): getattr(importlib.import_module(found.name), "ENTRIES", ())
    for found in pkgutil.walk_packages(library.__path__, f"{library.__name__}.")
}


def class_of(entry):
    words = entry.java.split(".")
    names = (".".join(words[:cut]) + "".join(f"${word}" for word in words[cut:]) for cut in range(len(words), 0, -1))
    return next(filter(None, map(java.find, names)), None)


def members_named(cls, key):
    name = key.partition("(")[0]
    if name == "new":
        found = list(cls.own_methods(CONSTRUCTOR))
    else:
        found = [one for owner in cls.lineage for one in (*owner.own_methods(name), owner.own_field(name)) if one]
    found = [one for one in found if key in (name, library.key_of(one))]
    # A key with no parameters is not meant for a method of Object that has the same name.
    return [one for one in found if one.owner.name != "java.lang.Object"] or found


def chosen(cell, member):
    if not callable(cell):
        return cell
    parameters = member.parameters if isinstance(member, Method) else ()
    result = member.result if isinstance(member, Method) else member.type
    return cell(Use(Operand(member.owner.this), [Operand(one) for one in parameters], result))


def messages(cell):
    return [cell.reason, *filter(None, [cell.remedy])] if isinstance(cell, Refusal) else notes(cell)


def notes(cell):
    return [cell.note] if isinstance(cell, Row) and cell.note else []


def templates(cell):
    if isinstance(cell, Refusal):
        return []
    return list(filter(None, (cell.template, cell.statement))) if isinstance(cell, Row) else [cell]


@functools.cache
def resolves(dotted):
    package, first, *rest = dotted.split(".")
    meaning = imported(f"{package}.{first}", "mapreduce")
    found = importlib.import_module(meaning.module)
    for name in filter(None, (meaning.name, *rest)):
        try:
            found = (
                getattr(found, name) if hasattr(found, name) else importlib.import_module(f"{found.__name__}.{name}")
            )
        except (ImportError, AttributeError):
            return False
    return True


@functools.cache
def faults_in(template):
    try:
        parsed(template)
    except SyntaxError:
        return [f"{template} does not parse"]
    return [f"{name} does not exist" for name in re.findall(r"\$\w+(?:\.\w+)+", template) if not resolves(name)]


def faults_of_row(cls, key, cell):
    for member in members_named(cls, key):
        if library.row_of(member, cls) != cell:  # A key with parameters comes first.
            continue
        choice = chosen(cell, member)
        yield from (f"{text!r} is not a sentence" for text in messages(choice) if not SENTENCE.fullmatch(text))
        for template in templates(choice):
            yield from faults_in(template)
            wanted = [int(number) for number in re.findall(r"\{(\d+)(?:![sn])?\}", template)]
            if any(number >= len(getattr(member, "parameters", ())) for number in wanted):
                yield f"{template} asks {library.key_of(member)} for an argument that it lacks"


def faults_of(entry):
    cls = class_of(entry)
    if cls is None:
        yield "the front end does not know it"
        return
    for template in filter(None, (entry.python, entry.annotation, entry.instance_of)):
        yield from faults_in(template)
    for key, cell in entry.rows.items():
        yield from (f"{key}: {fault}" for fault in faults_of_row(cls, key, cell))
    for key in filter(None, (*entry.hooks, entry.function)):
        if not members_named(cls, key):
            yield f"{key}: there is no such method to override"


@pytest.mark.parametrize("table", [name for name, entries in TABLES.items() if entries])
def test_entries_name_real_members_and_real_python(table):
    entries = TABLES[table]
    faults = [f"{entry.java}: {fault}" for entry in entries for fault in faults_of(entry)]
    assert not faults, "\n".join(dict.fromkeys(faults))
    # Kindred classes, such as the four streams, share rows that not all of them need.
    keys = [(entry, key) for entry in entries for key in entry.rows]
    real = {key for entry, key in keys if members_named(class_of(entry), key)}
    unreal = [f"{entry.java} has no {key}" for entry, key in keys if key not in real]
    assert not unreal, "\n".join(unreal)


def test_no_class_has_two_entries():
    names = Counter(entry.java for entries in TABLES.values() for entry in entries)
    assert [name for name, count in names.items() if count > 1] == []
