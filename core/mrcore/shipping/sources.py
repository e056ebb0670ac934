"""What a snapshot needs on a machine that does not have the job's files.

That is the modules which tasks import only as they run, the names of the libraries that they use, and the text that
tracebacks quote.
"""

from __future__ import annotations

import contextlib
import linecache
import marshal
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

import attrs

from mrcore.errors import OUR_PACKAGES
from mrcore.shipping.imports import imports_in, with_parents
from mrcore.shipping.owners import SPARK_PACKAGES, is_library_file
from mrcore.shipping.snapshot import Contents


@attrs.frozen
class _Module:
    code: bytes | None
    """None for a package with no `__init__.py`."""
    file: str | None
    folders: list[str] | None


@attrs.frozen
class Sources:
    """Once installed, it is the finder and the loader of its modules. They keep their file names."""

    modules: dict[str, _Module] = attrs.Factory(dict)
    texts: dict[str, list[str]] = attrs.Factory(dict)
    libraries: set[str] = attrs.Factory(set)
    """The top-level names of third-party modules."""

    @classmethod
    def gather(cls, contents: Contents) -> Sources:
        sources = cls()
        files = contents.files | sources._follow(contents.imports, contents.modules)
        sources.texts.update({file: linecache.getlines(file) for file in files})
        return sources

    def _follow(self, imports: Iterable[str], sent: Sequence[str]) -> set[str]:
        """Take in these modules and all that they import. Gives their files."""
        waiting, seen, files = list(imports), set(sent), set()
        while waiting:
            for name in with_parents(waiting.pop()):
                if name not in seen:
                    seen.add(name)
                    if found := self._take(name, sent):
                        spec, code = found
                        waiting += imports_in(code, spec.parent)
                        files.add(code.co_filename)
        return files

    def _take(self, name: str, sent: Sequence[str]) -> tuple[ModuleSpec, CodeType] | None:
        top = name.partition(".")[0]
        if top in OUR_PACKAGES | SPARK_PACKAGES | self.libraries or not (spec := self._locate(name)):
            return None
        folders = None if spec.submodule_search_locations is None else list(spec.submodule_search_locations)
        places = [spec.origin] if spec.has_location and spec.origin else folders or []
        if top not in sent and all(map(is_library_file, places)):
            self.libraries.update({top} - sys.stdlib_module_names)
            return None
        code = _code_of(spec)
        if code or not spec.has_location:
            self.modules[name] = _Module(code and marshal.dumps(code), spec.origin, folders)
        return (spec, code) if code else None

    def _locate(self, name: str) -> ModuleSpec | None:
        """As an import would, but without running a parent package."""
        parent, folders = name.rpartition(".")[0], None
        if parent:
            known = self.modules.get(parent)
            folders = known.folders if known else getattr(sys.modules.get(parent), "__path__", None)
            if folders is None:
                return None
        for finder in sys.meta_path:
            try:
                if spec := finder.find_spec(name, folders):
                    return spec
            except KeyError:  # The spec of a package with no `__init__.py` asks sys.modules for its parent.
                spec = ModuleSpec(name, None, is_package=True)
                spec.submodule_search_locations = [f"{folder}/{name.rpartition('.')[2]}" for folder in folders or ()]
                return spec
        return None

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for file, lines in self.texts.items():
            linecache.cache[file] = sum(map(len, lines)), None, lines, file  # With no time, it is never dropped.

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        module = self.modules[name]
        spec = ModuleSpec(name, self, origin=module.file)  # type: ignore[arg-type]
        spec.has_location, spec.submodule_search_locations = bool(module.file), module.folders
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if code := self.modules[module.__name__].code:
            exec(marshal.loads(code), vars(module))


def _code_of(spec: ModuleSpec) -> CodeType | None:
    """None for an extension module, and for one with a fault, which is the business of a task that imports it."""
    with contextlib.suppress(AttributeError, ImportError, OSError, SyntaxError):
        return spec.loader.get_code(spec.name)  # type: ignore[union-attr, no-any-return]
    return None
