"""The `java` fixture, which runs the same Java on a real JVM and through the translator."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from types import ModuleType

import pytest

from mrcore.jvm import double_text, to_float
from mrport.verify.errors import UsageError
from mrport.verify.hadoop import install

PACKAGES = "io math net nio.charset text time time.format time.temporal util util.concurrent util.concurrent.atomic"
PACKAGES += " util.function util.regex util.stream"
# Python's own errors, and the ancestor of the Java exceptions that each may stand for.
STAND_INS = {
    IndexError: "IndexOutOfBoundsException",
    ZeroDivisionError: "ArithmeticException",
    AttributeError: "NullPointerException",
    TypeError: "NullPointerException",
    RecursionError: "StackOverflowError",
}
MARKED_BOXES = ("Long", "Float", "Short", "Byte", "Character")


def encode(text):
    return "x" + text.encode("utf-16-be", "surrogatepass").hex()


def decode(word):
    return bytes.fromhex(word[1:]).decode("utf-16-be", "surrogatepass")


def words(value):
    if isinstance(value, bytes | bytearray):
        value = memoryview(value).cast("b").tolist()
    if isinstance(value, list | tuple):
        return [str(len(value)), *(word for item in value for word in words(item))]
    if isinstance(value, float):
        return [double_text(value)]
    return [encode(value) if isinstance(value, str) else "null" if value is None else str(value)]


def as_held(value, declared):
    """An argument as translated code would hold it."""
    from mrport.java import lang

    if value is None:
        return None
    if declared == "byte[]":
        return bytearray(item & 0xFF for item in value)
    if declared.endswith("[]"):
        return [as_held(item, declared[:-2]) for item in value]
    if declared.lower() in ("float", "double"):
        value = to_float(value) if declared.lower() == "float" else float(value)
    return getattr(lang, declared)(value) if declared in MARKED_BOXES else value


def show(value):
    from mrport.java import lang

    if isinstance(value, bytes | bytearray):
        value = memoryview(value).cast("b").tolist()
    return f"[{', '.join(map(show, value))}]" if type(value) is list else lang.to_string(value)


class Cases:
    """A class of static methods, on both sides."""

    def __init__(self, jvm, methods, members, imports):
        self.jvm, self.file = jvm, jvm.folders.mktemp("java") / "Cases.java"
        names = [*(f"java.{name}.*" for name in PACKAGES.split()), *imports.split()]
        lines = [" ".join(f"import {name};" for name in names), "public class Cases {"]
        for number, (parameters, code) in enumerate(methods):
            body = code if code.lstrip().startswith("{") else f"{{ return {code}; }}"
            lines.append(f"public static Object case{number}({parameters}) throws Throwable {body}")
        self.file.write_text("\n".join([*lines, members, "}\n"]), "utf-8")
        if re.search(r"\borg\.(apache|slf4j)\.", self.file.read_text("utf-8")):
            jvm.need_jars()
        errors = decode(jvm.ask("compile", encode(str(self.file))))
        assert not errors, errors

    @cached_property
    def translation(self):
        from mrport.port.java import Tree
        from mrport.port.java.translate import translate

        return translate(Tree(self.file).units, None)

    @cached_property
    def module(self):
        assert not self.translation.findings, "\n".join(map(str, self.translation.findings))
        (translated,) = self.translation.modules
        file = self.file.with_suffix(".py")
        file.write_text(translated.text, "utf-8")
        module = sys.modules[translated.name] = ModuleType(translated.name)
        exec(compile(translated.text, file, "exec", dont_inherit=True), vars(module))
        return module

    def in_java(self, number, arguments=()):
        """What it printed and then returned, and the lineage of what it threw."""
        reply = self.jvm.ask("call", encode(str(self.file)), f"case{number}", *words(arguments)[1:])
        printed, outcome, *thrown = reply.split()
        return decode(printed) + (f"throws {thrown[0]}" if thrown else decode(outcome)), thrown

    def in_python(self, number, arguments, thrown):
        name = f"case{number}"
        function = getattr(self.module, name, None) or getattr(self.module.Cases, name)
        printed = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", newline="", write_through=True)
        failure = None
        with contextlib.redirect_stdout(printed):
            try:
                outcome = show(function(*arguments))
            except Exception as error:
                failure = error
                name = type(error).__name__.removeprefix("Java")
                outcome = f"throws {thrown[0] if STAND_INS.get(type(error)) in thrown else name}"
        return decode(encode(printed.buffer.getvalue().decode() + outcome)), failure

    def disagreement(self, number, arguments=(), held=()):
        expected, thrown = self.in_java(number, arguments)
        actual, failure = self.in_python(number, held, thrown)
        if actual == expected:
            return None
        cause = f" ({failure!r})" if failure else ""
        return f"Java gives {expected!r}, and {self.file.with_suffix('.py')} gives {actual!r}{cause}"


class Function:
    def __init__(self, cases, parameters):
        self.cases = cases
        self.types = [parameter.split()[-2] for parameter in parameters.split(",") if parameter.strip()]

    def agree(self, *arguments):
        held = [as_held(value, declared) for value, declared in zip(arguments, self.types, strict=True)]
        fault = self.cases.disagreement(0, held, held)
        assert not fault, f"{arguments!r}: {fault}"

    def answer(self, *arguments):
        return self.cases.in_java(0, arguments)[0]


class Jvm:
    """Code is an expression or a `{ block }`. `members` go in the same class; spaces separate `imports`."""

    def __init__(self, process, folders):
        self.process, self.folders = process, folders
        self._functions = {}

    def need_jars(self):
        if not class_path():
            pytest.skip("This needs Hadoop's jars and the libraries beside them, which the spark extra has.")

    def ask(self, *request):
        print(*request, file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        assert reply, "The JVM has ended."
        return reply.strip()

    def answers(self, *codes, members="", imports=""):
        cases = Cases(self, [("", code) for code in codes], members, imports)
        return [cases.in_java(number)[0] for number in range(len(codes))]

    def agree(self, *codes, members="", imports=""):
        cases = Cases(self, [("", code) for code in codes], members, imports)
        faults = [f"{code}: {fault}" for number, code in enumerate(codes) if (fault := cases.disagreement(number))]
        assert not faults, "\n".join(faults)

    def refusals(self, *codes, members="", imports=""):
        """Why the translator refuses code that javac accepts."""
        cases = Cases(self, [("", code) for code in codes], members, imports)
        return [finding.reason for finding in cases.translation.findings]

    def function(self, parameters, code, members="", imports=""):
        """It is compiled once, however often a property asks for it."""
        key = parameters, code, members, imports
        if key not in self._functions:
            self._functions[key] = Function(Cases(self, [(parameters, code)], members, imports), parameters)
        return self._functions[key]


def class_path():
    with contextlib.suppress(UsageError):
        return os.pathsep.join(map(str, install.find().jars))
    return ""


@pytest.fixture(scope="session")
def java(tmp_path_factory):
    javac = shutil.which("javac")
    if not javac or subprocess.run([javac, "-version"], capture_output=True, text=True).stdout[:8] != "javac 17":
        pytest.skip("Java's answers are those of JDK 17, which is not on PATH.")
    options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-Dfile.encoding=UTF-8"]
    options += ["-Duser.language=en", "-Duser.country=US", "-cp", class_path()]
    command = [Path(javac).resolve().with_name("java"), *options, Path(__file__).with_name("Oracle.java")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Jvm(process, tmp_path_factory)
        finally:
            process.kill()  # Forks of this process may hold its input open.
