"""Hadoop's `util` package: Tool, ToolRunner and the generic options."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, TextIO, TypeVar

from mrcore import cache, reflection
from mrcore.conf import Configurable, Configuration
from mrcore.errors import ClassMismatchError, FileNotFoundException, IllegalArgumentException
from mrcore.fs import FileSystem, Path, PathLike
from mrcore.io import Writable, WritableUtils
from mrcore.strings import StringUtils

__all__ = ["GenericOptionsParser", "ProgramDriver", "ReflectionUtils", "StringUtils", "Tool", "ToolRunner"]

T = TypeVar("T")
W = TypeVar("W", bound=Writable)

_USAGE = """\
Generic options, which come before the job's own arguments:
  -D key=value       set a property
  -conf FILE         add an XML configuration file
  -fs ADDRESS        set the default file system
  -files A,B#link    put files in the tasks' working folder
  -archives A,B#link unpack archives there
  -libjars, -jt      accepted, and without effect
"""
_PROPERTY_OPTIONS = {
    "fs": "fs.defaultFS",
    "jt": "yarn.resourcemanager.address",
    "libjars": "tmpjars",
    "files": "tmpfiles",
    "archives": "tmparchives",
}
_OPTIONS = ("D", "conf", *_PROPERTY_OPTIONS)


def _taken_apart(words: Sequence[str]) -> list[str]:
    """Hadoop splits `-Dk=v` and `-conf=x` in two up to the first unknown option, even among the job's own words."""
    found: list[str] = []
    for place, word in enumerate(words):
        name = word.removeprefix("-").removeprefix("-") if isinstance(word, str) else word
        if name == word or word == "-" or name in _OPTIONS:
            found.append(word)
        elif name.partition("=")[0] in _OPTIONS:
            found += word.split("=", 1)
        elif word.startswith("-D"):
            found += ["-D", word[2:]]
        else:
            return [*found, *words[place:]]
    return found


def _require_file(path: PathLike, option: str) -> None:
    # One in a store is looked for at submit, when the keys given with -D are known.
    if not (Path(path).is_remote() or FileSystem().exists(path)):
        raise FileNotFoundException(f"File {path}, given with -{option}, does not exist")


class GenericOptionsParser:
    def __init__(self, first: Configuration | Sequence[str], args: Sequence[str] = ()) -> None:
        """GenericOptionsParser(conf, args), or GenericOptionsParser(args). Parsing stops at the first other word."""
        self._conf, words = (first, args) if isinstance(first, Configuration) else (Configuration(), first)
        self._remaining = _taken_apart(words)
        options = list(iter(self._take_option, None))
        self._remaining = [word for word in self._remaining if word != "--"]
        for name, value in sorted(options, key=lambda option: option[0] == "D"):  # -D beats the others.
            self._apply(name, value)

    def _take_option(self) -> tuple[str, str] | None:
        words = self._remaining
        word = words[0] if words and isinstance(words[0], str) else ""
        name = word.removeprefix("-").removeprefix("-")
        if word != name and name in _OPTIONS:
            if len(words) < 2:
                raise IllegalArgumentException(f"Missing argument for option: {word}")
            del words[0]
            return name, words.pop(0)
        return None

    def _apply(self, name: str, value: str) -> None:
        if name == "D":
            key, equals, setting = value.partition("=")
            if equals:
                self._conf.set(key, setting)
        elif name == "conf":
            _require_file(value, name)
            self._conf.add_resource(value)
        else:
            if name in ("files", "archives"):
                for entry in value.split(","):
                    _require_file(cache.address_of(entry), name)
                value = ",".join(filter(None, [self._conf.get(_PROPERTY_OPTIONS[name]), value]))
            self._conf.set(_PROPERTY_OPTIONS[name], value)

    def get_remaining_args(self) -> list[str]:
        return list(self._remaining)

    def get_configuration(self) -> Configuration:
        return self._conf

    def is_parse_successful(self) -> bool:
        return True

    @staticmethod
    def print_generic_command_usage(out: TextIO | None = None) -> None:
        (out or sys.stderr).write(_USAGE)


class Tool(Configurable):
    """A driver that ToolRunner runs. Most are also Configured."""

    def run(self, args: list[str], /) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define run(self, args)")


class ToolRunner:
    @staticmethod
    def run(first: Configuration | Tool | None, second: Any = None, args: Sequence[str] | None = None) -> int:
        """run(tool, args), or run(conf, tool, args). The arguments default to the command line's."""
        conf, tool, words = (
            (first, second, args) if first is None or isinstance(first, Configuration) else (None, first, second)
        )
        if isinstance(tool, type):
            raise IllegalArgumentException(f"ToolRunner.run takes an instance: write {tool.__name__}()")
        conf = conf or tool.get_conf() or Configuration()
        words = words if words is not None else args if args is not None else sys.argv[1:]
        remaining = GenericOptionsParser(conf, words).get_remaining_args()
        tool.set_conf(conf)
        status: int = tool.run(remaining)
        return status

    print_generic_command_usage = staticmethod(GenericOptionsParser.print_generic_command_usage)

    @staticmethod
    def confirm_prompt(prompt: str) -> bool:
        while True:
            print(f"{prompt} (Y or N) ", end="", file=sys.stderr, flush=True)
            if (answer := input().lower()) in ("y", "yes", "n", "no"):
                return answer.startswith("y")
            print(f"Invalid input: {answer}", file=sys.stderr)


class ProgramDriver:
    """Runs one of several programs, chosen by the first argument."""

    def __init__(self) -> None:
        self._programs: dict[str, tuple[Callable[[list[str]], object], str]] = {}

    def add_class(self, name: str, program: Any, description: str) -> None:
        """The program is a class or module with `main(args)`, or that function itself."""
        if not hasattr(program, "main") and (isinstance(program, type) or not callable(program)):
            raise ClassMismatchError(f"The program {name} must have a function main(args)")
        self._programs[name] = getattr(program, "main", program), description

    def run(self, args: Sequence[str]) -> int:
        if args and args[0] in self._programs:
            self._programs[args[0]][0](list(args[1:]))
            return 0
        print(
            f"Unknown program '{args[0]}' chosen."
            if args
            else "An example program must be given as the first argument."
        )
        print("Valid program names are:")
        for name in sorted(self._programs):
            print(f"  {name}: {self._programs[name][1]}")
        return -1

    def driver(self, args: Sequence[str]) -> None:
        if self.run(args) == -1:
            sys.exit(-1)


class ReflectionUtils:
    @staticmethod
    def new_instance(cls: Callable[[], T], conf: Configuration | None = None) -> T:
        return reflection.new_instance(cls, conf)

    set_conf = staticmethod(reflection.configure)
    clone_writable_into = staticmethod(WritableUtils.clone_into)

    @staticmethod
    def copy(conf: Configuration | None, source: W, target: W | None) -> W:
        """Fill `target`, or a new object if that is None."""
        if target is None:
            target = reflection.new_instance(type(source), conf)
        WritableUtils.clone_into(target, source)
        return target

    @staticmethod
    def get_class(instance: T) -> type[T]:
        return type(instance)
