"""Compiles each module that has a .pxd beside it. MRPORT_PURE=1 compiles nothing."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import setup

HEADERS = ("native", "construction")  # Their functions are inlined into the modules that use them.


def found(pattern: str) -> list[Path]:
    return sorted(path for root in ("core", "mrport/java") for path in Path(root).rglob(pattern))


for binary in found("*.so"):  # A leftover would shadow the edited source.
    binary.unlink()

pure = bool(os.environ.get("MRPORT_PURE"))
extensions = []
if not pure:
    extensions = cythonize(
        [str(pxd.with_suffix(".py")) for pxd in found("*.pxd") if pxd.stem not in HEADERS],
        include_path=["core", "."],
        build_dir="build",
        compiler_directives={
            "annotation_typing": False,
            "auto_pickle": False,
            "nonecheck": True,
            "binding": False,  # CPython specialises calls to plain method descriptors.
            "always_allow_keywords": False,
        },
    )
for extension in extensions:
    extension.optional = True  # cythonize drops this flag if it is set earlier.
    extension.extra_compile_args = ["-g0"]
setup(
    ext_modules=extensions,
    options={"build": {"build_base": "build/pure" if pure else "build"}, "build_ext": {"parallel": True}},
)
