"""Copies the C library out of the package, as ``cmake --install`` lays it out."""

from __future__ import annotations

import importlib.metadata
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ._system import LIBRARY_SUFFIX

_PACKAGE = Path(__file__).parent
_LIBTENSORFLOW_NAMES = ("libtensorflow", "libtensorflow_cc", "libtensorflow_framework")
# capi/cmake/libtensorflow.cmake has the same table.
_LIBTENSORFLOW_LINKS = {"lib/pkgconfig/tensorflow.pc": "../pytensor/tensorflow.pc"}
if sys.platform == "win32":
    _LIBTENSORFLOW_LINKS |= {f"lib/{name}": f"pytensor/{name}" for name in ("tensorflow.dll", "tensorflow.lib")}
elif sys.platform == "darwin":
    _LIBTENSORFLOW_LINKS |= {f"lib/{name}.dylib": "libpytensor.dylib" for name in _LIBTENSORFLOW_NAMES}
    _LIBTENSORFLOW_LINKS |= {f"lib/{name}.2.dylib": "libpytensor.dylib" for name in _LIBTENSORFLOW_NAMES}
else:
    _LIBTENSORFLOW_LINKS |= {f"lib/{name}.so.2": "libpytensor.so" for name in _LIBTENSORFLOW_NAMES}
    # The linker takes these stubs, so that a program records libtensorflow's names.
    _LIBTENSORFLOW_LINKS |= {f"lib/{name}.so": f"pytensor/{name}.so" for name in _LIBTENSORFLOW_NAMES}
_LINKS_ARE_COPIES = sys.platform == "win32"  # where a link takes a privilege


def install_c(prefix: Path, *, libtensorflow: bool = False) -> None:
    """Writes nothing, and raises FileExistsError, if a file of the real libtensorflow is in the way."""
    links = {prefix / name: target for name, target in _LIBTENSORFLOW_LINKS.items() if libtensorflow}
    for path in _foreign_files(prefix, links):
        raise FileExistsError(f"{path} is not pytensor's: remove libtensorflow, or choose another prefix")
    if prefix.resolve().is_relative_to(_PACKAGE.resolve()):
        raise FileExistsError(f"{prefix} is within the package itself: choose another prefix")
    for source, name in _files():
        _copy(source, prefix / name)
    for path, target in links.items():
        if _LINKS_ARE_COPIES:
            _copy(path.parent / target, path)
        elif not path.is_symlink() or os.readlink(path) != target:
            path.unlink(missing_ok=True)
            path.symlink_to(target)


def _foreign_files(prefix: Path, links: dict[Path, str]) -> Iterator[Path]:
    header = prefix / "include/tensorflow/c/c_api.h"
    if header.exists() and b"The TensorFlow Authors" in header.read_bytes():
        yield header
    for path, target in links.items():
        if _LINKS_ARE_COPIES:
            if path.suffix == ".dll" and path.exists() and b"pytensor.TF_" not in path.read_bytes():
                yield path
        elif os.readlink(path) not in (target, "libpytensor.so") if path.is_symlink() else path.exists():
            yield path


def _files() -> Iterator[tuple[Path, Path]]:
    """Each file, and its place under the prefix."""
    for folder in ("include", "lib"):
        yield from ((path, path.relative_to(_PACKAGE)) for path in (_PACKAGE / folder).rglob("*") if path.is_file())
    for file in importlib.metadata.files("scipy-openblas32") or ():
        if file.name == f"scipy_openblas{LIBRARY_SUFFIX}":
            yield Path(file.locate()), Path("lib/pytensor", f"lib{file.name}")
        elif LIBRARY_SUFFIX in file.suffixes:
            yield Path(file.locate()), Path("lib/pytensor", file.name)
        elif file.name == "LICENSE.txt":
            yield Path(file.locate()), Path("lib/pytensor/OpenBLAS-LICENSE.txt")


def _copy(source: Path, destination: Path) -> None:
    """Replaces the file rather than its contents, which a running program may have mapped."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    temporary = destination.with_name(f".{destination.name}.new")
    try:
        shutil.copy(source, temporary)
        temporary.replace(destination)
    finally:
        temporary.unlink(missing_ok=True)
